//! Holds the chain to the theory of a hanging one.

use std::f64::consts::PI;

use super::*;

/// Bessel's integral. The midpoint rule converges very fast on it.
fn bessel(order: f64, x: f64) -> f64 {
    (0..400).map(|k| (f64::from(k) + 0.5) * PI / 400.0).map(|t| (order * t - x * t.sin()).cos()).sum::<f64>() / 400.0
}

/// Where the tip of a continuous chain is, as a share of where it began, after a small straight release.
fn exact_tip(length: f64, time: f64) -> f64 {
    let mode = |n: i32| {
        let zero = (0..5).fold((f64::from(n) - 0.25) * PI, |z, _| z + bessel(0.0, z) / bessel(1.0, z));
        8.0 / (zero.powi(3) * bessel(1.0, zero)) * (zero / 2.0 * (GRAVITY / length).sqrt() * time).cos()
    };
    (1..=60).map(mode).sum()
}

#[test]
fn a_small_swing_follows_the_hanging_chains_bessel_series() {
    let mut run = SOLUTION.open::<Chain>(&["angle=0.5", "dt=0.005"]);
    let start = run.readout("x");
    for frame in [200, 300, 500, 700, 1000] {
        run.advance_to(frame).unwrap();
        assert_near(run.readout("x") / start, exact_tip(10.0, run.cx.time), 0.01);
    }
}

#[test]
fn a_step_too_long_for_the_links_is_taken_in_parts() {
    let mut run = SOLUTION.open::<Chain>(&["links=1000", "dt=0.01"]);
    let [violation, drift] = worst_errors(&mut run, 50);
    assert!(run.readout("parts") >= 7.0);
    assert!(violation < 1e-5 && drift < 1e-3, "{violation} {drift}");
}

#[test]
fn a_chain_that_cannot_be_followed_says_so() {
    let mut run = SOLUTION.open::<Chain>(&["links=5000", "length=1", "gravity=50", "dt=0.01"]);
    assert!(run.advance_to(1).unwrap_err().to_string().contains("lower `dt`"));
}
