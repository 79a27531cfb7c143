//! Large toys with many loops.

use numerics::Random;

use super::*;

/// A square net of rods 0.1 m long, which hangs from its top row.
fn net(side: usize) -> String {
    let mut lines = Vec::new();
    for index in 0..side * side {
        let (x, y) = (0.1 * (index % side) as f64, -0.1 * (index / side) as f64);
        lines.push(format!("particle {index} {x} {y} 1"));
        if index < side {
            lines.push(format!("pin {index} {x} {y}"));
        } else {
            lines.push(format!("rod {} {index} 0.1", index - side));
            lines.extend((index % side > 0).then(|| format!("rod {} {index} 0.1", index - 1)));
        }
    }
    lines.join(";")
}

#[test]
fn a_net_of_3600_particles_hangs_still() {
    let mut run = toy(&net(60), &[]);
    run.advance_to(5).unwrap();
    // In free fall it would have 108 J by now.
    assert!(run.readout("kinetic") < 1e-12 && run.readout("violation") < 1e-9);
    assert_eq!(run.readout("faults"), 0.0);
}

#[test]
fn a_refusal_names_what_makes_the_toy_dense() {
    let refusal = |lines: &str| toy(lines, &[]).advance_to(1).unwrap_err().to_string();
    let particles: String = (0..2000).map(|index| format!("particle {index} {index} 0 1;")).collect();
    let star: String = (0..2000).filter(|&spoke| spoke != 7).map(|spoke| format!("rod 7 {spoke} 1;")).collect();
    let error = refusal(&format!("{particles}{star}"));
    assert!(error.ends_with("Particle 7 has 1999 constraints: tie fewer to it"), "{error}");

    let mut random = Random::new(1);
    let rod = |index: usize| format!("rod {} {} 1;", index % 2000, (index + random.index(1..2000)) % 2000);
    let error = refusal(&format!("{particles}{}", (0..6000).map(rod).collect::<String>()));
    assert!(error.contains("Its 6000 constraints close too many loops"), "{error}");
}
