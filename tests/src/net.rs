//! A large toy, for hw2's benchmark. The solution's tests include this file too.

/// The lines of a square net of rods 0.1 m long, which hangs from its top row. It is swung aside by so many `degrees`.
pub fn net(side: usize, degrees: f64) -> String {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let mut lines = Vec::new();
    for index in 0..side * side {
        let (along, down) = (0.1 * (index % side) as f64, 0.1 * (index / side) as f64);
        let (x, y) = (along + down * sin, -down * cos);
        lines.push(format!("particle {index} {x} {y} 1"));
        if index < side {
            lines.push(format!("pin {index} {x} {y}"));
        } else {
            lines.push(format!("rod {} {index} 0.1", index - side));
            lines.extend((index % side > 0).then(|| format!("rod {} {index} 0.1", index - 1)));
        }
    }
    lines.join("\n")
}
