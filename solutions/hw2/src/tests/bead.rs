//! Holds the bead to the pendulum's closed forms.

use std::f64::consts::TAU;

use super::*;

/// A pendulum's period at any amplitude, by the arithmetic-geometric mean.
fn exact_period(radius: f64, degrees: f64) -> f64 {
    let start = (1.0, (degrees.to_radians() / 2.0).cos());
    let (mean, _) = (0..8).fold(start, |(a, b): (f64, f64), _| ((a + b) / 2.0, (a * b).sqrt()));
    TAU * (radius / GRAVITY).sqrt() / mean
}

/// Measures the period from the first crossing of the bottom to the eleventh.
fn measured_period(settings: &[&str]) -> f64 {
    let (mut run, mut crossings) = (SOLUTION.open::<Bead>(settings), Vec::new());
    while crossings.len() < 11 {
        let before = run.readout("x");
        run.advance_to(run.cx.frame + 1).unwrap();
        let after = run.readout("x");
        crossings.extend((before * after < 0.0).then(|| run.cx.time - run.cx.params.dt * after / (after - before)));
    }
    (crossings[10] - crossings[0]) / 5.0
}

#[test]
fn the_period_is_the_elliptic_integrals() {
    assert_near(measured_period(&[]), 2.36905, 5e-6);
    assert_near(measured_period(&[]), exact_period(1.0, 90.0), 1e-6);
    assert_near(measured_period(&["radius=2.5", "angle=-150", "mass=7"]), exact_period(2.5, 150.0), 1e-6);
}

#[test]
fn ten_minutes_leave_it_on_the_wire_with_its_energy() {
    let [violation, drift] = worst_errors(&mut SOLUTION.open::<Bead>(&[]), 120_000);
    println!("violation {violation:e}, drift {drift:e}");
    assert!(violation < 1e-6 && drift < 1e-3 * GRAVITY);
}

#[test]
fn without_feedback_it_drifts() {
    let [held, _] = worst_errors(&mut SOLUTION.open::<Bead>(&[]), 12_000);
    let [free, _] = worst_errors(&mut SOLUTION.open::<Bead>(&["feedback=false"]), 12_000);
    println!("held {held:e}, free {free:e}");
    assert!(free > 100.0 * held);
}

#[test]
fn the_wire_pushes_with_three_times_the_weights_radial_part() {
    let mut run = SOLUTION.open::<Bead>(&["mass=2", "radius=3", "dt=0.001"]);
    for frame in [200, 650, 1025] {
        run.advance_to(frame).unwrap();
        assert_near(run.readout("force"), 3.0 * 2.0 * GRAVITY * -run.readout("y") / 3.0, 1e-6);
    }
}

#[test]
fn a_bead_that_is_lost_stops_the_scene_with_advice() {
    let error = SOLUTION.open::<Bead>(&["method=euler", "dt=0.1", "k_s=10000"]).advance_to(1000).unwrap_err();
    assert!(error.to_string().contains("has left the wire"));
}
