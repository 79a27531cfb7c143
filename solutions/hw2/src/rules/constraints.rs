//! Extra credit: more kinds of constraint. See "Extra credit" for each one's C.
//!
//! `Row::new(c, [j_a, j_b], [j_dot_a, j_dot_b])` takes one block of J and of J̇ for each particle, in the order of the
//! function's arguments.

use given::*;

/// Keeps two particles `length` apart, in three dimensions. They are never at the same point.
pub fn rod(a: Particle, b: Particle, length: f64) -> Row {
    // SOLUTION(rod): return C with its blocks for `a` and `b`.
    let (apart, parting) = (a.position - b.position, a.velocity - b.velocity);
    let distance = apart.norm();
    let direction = apart / distance;
    let turning = (parting - direction * direction.dot(&parting)) / distance;
    Row::new(distance - length, [direction, -direction], [turning, -turning])
    // END SOLUTION
}

/// Keeps a bead on the line in the xy plane through `point`, at `angle` radians anticlockwise from the x axis.
///
/// C is the bead's distance from the line, positive to the left of it. Like the circle, it says nothing about z.
pub fn slider(bead: Particle, point: Vector3<f64>, angle: f64) -> Row {
    // SOLUTION(slider): return C with its one block.
    let normal = Vector3::new(-angle.sin(), angle.cos(), 0.0);
    Row::new(normal.dot(&(bead.position - point)), [normal], [Vector3::zeros()])
    // END SOLUTION
}

/// Holds a particle at `point`. The rows are for x, y and z.
pub fn pin(particle: Particle, point: Vector3<f64>) -> [Row; 3] {
    // SOLUTION(pin): return three rows, each with one block.
    let c = particle.position - point;
    [0, 1, 2].map(|axis| Row::new(c[axis], [Vector3::ith(axis, 1.0)], [Vector3::zeros()]))
    // END SOLUTION
}

/// Holds a particle a `share` of the way from `a` (at 0) to `b` (at 1). The rows are for x, y and z.
pub fn rivet(particle: Particle, a: Particle, b: Particle, share: f64) -> [Row; 3] {
    // SOLUTION(rivet): return three rows, each with blocks for `particle`, `a` and `b`.
    let c = particle.position - (1.0 - share) * a.position - share * b.position;
    let blocks = |axis| [1.0, share - 1.0, -share].map(|weight| Vector3::ith(axis, weight));
    [0, 1, 2].map(|axis| Row::new(c[axis], blocks(axis), [Vector3::zeros(); 3]))
    // END SOLUTION
}
