//! Holds the pendulums to closed forms and conservation laws.

use given::scenes::{DoublePendulum, DoublePendulum3d, SinglePendulum};
use given::{Bob3d, Link, Vector3};

use super::*;

#[test]
fn a_vertical_bounce_follows_the_discrete_oscillators_closed_form() {
    let (mass, dt) = (2.0, 0.01);
    let mut run = SOLUTION.open::<SinglePendulum>(&["x=0", "y=-2.3", "mass=2"]);
    let rest = -1.0 - mass * 9.8 / 20.0;
    let phase = 2.0 * ((20.0f64 / mass).sqrt() * dt / 2.0).asin();
    run.advance_to(500).unwrap();
    assert_readouts(&run, "x y", &[0.0, rest + (-2.3 - rest) * (500.5 * phase).cos() / (phase / 2.0).cos()], 1e-11);
}

#[test]
fn the_pendulums_reach_the_figures_in_the_handout() {
    let mut single = SOLUTION.open::<SinglePendulum>(&[]);
    assert_readouts(&single, "total", &[100.957281], 1e-6);
    single.advance_to(100).unwrap();
    assert_readouts(&single, "x y", &[-3.296041805, -0.155070384], 1e-9);
    energy_band(&mut single, 10_000);
    assert_readouts(&single, "least greatest", &[96.6, 103.4], 0.1);

    let mut double = SOLUTION.open::<DoublePendulum>(&[]);
    double.advance_to(100).unwrap();
    assert_readouts(&double, "x1 y1 x2 y2", &[-2.878509285, -4.337314263, 0.036948812, -4.120957025], 1e-9);
}

#[test]
fn springs_of_no_length_swing_in_the_golden_ratios_mode_in_any_direction() {
    let (link, dt) = (Link { mass: 2.0, stiffness: 30.0, rest_length: 0.0 }, 0.01);
    let pendulum = given::DoublePendulum { upper: link, lower: link, gravity: 9.8 };
    let (golden, sag, way) = ((1.0 + 5f64.sqrt()) / 2.0, 2.0 * 9.8 / 30.0, Vector3::new(0.3, 0.1, -0.4));
    let place =
        |swing: f64| [(1.0, 2.0), (golden, 3.0)].map(|(share, sags)| swing * share * way - sags * sag * Vector3::y());
    let start = place(1.0).map(|position| Bob3d { position, momentum: Vector3::zeros() });
    let end = (0..500).fold(start, |bobs, _| rules::extra_pendulum::step(bobs, &pendulum, dt));

    let phase = 2.0 * (15f64.sqrt() / golden * dt / 2.0).asin();
    let expected = place((500.5 * phase).cos() / (phase / 2.0).cos());
    assert!(end.iter().zip(expected).all(|(bob, expected)| (bob.position - expected).norm() < 1e-11));
}

#[test]
fn in_space_only_the_vertical_angular_momentum_is_kept() {
    let mut run = SOLUTION.open::<DoublePendulum3d>(&[]);
    let (start, mut widest) = (run.readout("lx"), 0.0f64);
    for frame in (0..=10_000).step_by(50) {
        run.advance_to(frame).unwrap();
        assert_readouts(&run, "ly", &[1.3 * (1.7 * 1.7 + 2.6 * 2.6 + 1.6 * 1.6)], 1e-10);
        widest = widest.max((run.readout("lx") - start).abs());
    }
    assert!(widest > 10.0);
}
