//! Large toys with many loops.

use net::net;
use numerics::Random;

use super::*;

#[path = "../../../../tests/src/net.rs"]
mod net;

#[test]
fn a_net_of_3600_particles_hangs_still() {
    let mut run = toy(&net(60, 0.0), &[]);
    run.advance_to(5).unwrap();
    // In free fall it would have 108 J by now.
    assert!(run.readout("kinetic") < 1e-12 && run.readout("violation") < 1e-9);
    assert_eq!(run.readout("faults"), 0.0);
}

#[test]
fn the_largest_net_that_a_file_may_hold_is_solved() {
    let mut run = toy(&net(100, 20.0), &[]);
    run.advance_to(2).unwrap();
    assert!(run.readout("kinetic") > 1.0 && run.readout("violation") < 1e-9);
}

#[test]
fn a_net_swings_as_each_of_its_columns_would_alone() {
    let (sin, cos) = 20f64.to_radians().sin_cos();
    let link = |row: usize| {
        let down = 0.1 * row as f64;
        let tie = if row == 0 { "pin 0 2.3 0".into() } else { format!("rod {} {row} 0.1", row - 1) };
        format!("particle {row} {} {} 1;{tie};", 2.3 + down * sin, -down * cos)
    };
    let (mut whole, mut column) = (toy(&net(24, 20.0), &[]), toy(&(0..24).map(link).collect::<String>(), &[]));
    let [violation, drift] = worst_errors(&mut whole, 200);
    column.advance_to(200).unwrap();
    assert!(violation < 1e-7 && drift < 1e-3, "{violation} {drift}");
    assert_near((place(&whole) - place(&column)).norm(), 0.0, 1e-9);
}

#[test]
fn looking_at_a_net_changes_none_of_its_bits() {
    let (mut watched, mut unwatched) = (toy(&net(12, 20.0), &[]), toy(&net(12, 20.0), &[]));
    for frame in 1..=50 {
        assert_eq!(watched.readout("faults"), 0.0);
        watched.advance_to(frame).unwrap();
    }
    unwatched.advance_to(50).unwrap();
    assert_eq!(watched.state().ghost(&watched.cx), unwatched.state().ghost(&unwatched.cx));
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
