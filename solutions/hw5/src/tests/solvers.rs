//! Holds both solvers to the motion of a free body.

use given::scenes::Spin;
use given::*;
use testing::{Open, assert_readouts};

use super::{METHODS, SOLUTION, asset};
use crate::rules::newmark;

fn orientation_after(seconds: f64, steps: u32, settings: &[&str]) -> Quaternion<f64> {
    let dt = format!("dt={}", seconds / f64::from(steps));
    let mut run = SOLUTION.open::<Spin>(&[settings, &[&dt]].concat());
    run.advance_to(steps.into()).unwrap();
    Quaternion::from(["qx", "qy", "qz", "qw"].map(|name| run.readout(name)))
}

/// The tumbling block by classical Runge-Kutta on q alone, with L held fixed: no rule is involved.
fn true_orientation(seconds: f64, omega: Vector3<f64>) -> Quaternion<f64> {
    let moments = Vector3::new(10.0, 25.0, 17.0);
    let rate = |q: Quaternion<f64>| {
        let own = UnitQuaternion::new_normalize(q).inverse() * omega.component_mul(&moments);
        q * Quaternion::from_imag(own.component_div(&moments) / 2.0)
    };
    let h = seconds / 4000.0;
    (0..4000).fold(Quaternion::identity(), |q, _| {
        let a = rate(q);
        let b = rate(q + a * (h / 2.0));
        let c = rate(q + b * (h / 2.0));
        q + (a + (b + c) * 2.0 + rate(q + c * h)) * (h / 6.0)
    })
}

#[test]
fn both_methods_are_second_order_on_a_tumbling_body_unless_gamma_is_changed() {
    let truth = true_orientation(2.0, Vector3::new(1.0, 2.0, 3.0));
    for (method, gamma, order) in
        [(METHODS[0], "gamma=0.5", 2.0), (METHODS[1], "gamma=0.5", 2.0), (METHODS[1], "gamma=0.9", 1.0)]
    {
        let error = |steps| (orientation_after(2.0, steps, &[method, gamma, "wx=1", "wy=2", "wz=3"]) - truth).norm();
        let observed = (error(200) / error(400)).log2();
        assert!((observed - order).abs() < 0.1, "{method} {gamma}: {observed}");
    }
}

#[test]
fn only_the_middle_axis_flips() {
    let flips_at = |files: &[_], settings: &[&str], axis: &str| {
        let mut run = SOLUTION.open_files::<Spin>(files, settings);
        (1..=500).find(|&frame| run.advance_to(frame).is_ok() && run.readout(axis) < 0.0)
    };
    for method in METHODS {
        // A quarter period of Euler's equations, K(k) / rate, is 5.250 / 2.367 = 2.218 s.
        assert_eq!(flips_at(&[], &[method], "w2"), Some(222));
        assert_eq!(flips_at(&[], &[method, "wx=5", "wz=0.1"], "w1"), None);
        assert_eq!(flips_at(&[], &[method, "wy=5", "wz=0.1"], "w3"), None);
    }
    assert!(flips_at(&asset("t-handle"), &[], "w2").is_some());
}

#[test]
fn a_free_body_nearly_keeps_its_energy_and_angular_momentum() {
    let mut run = SOLUTION.open::<Spin>(&["compare=true"]);
    assert_readouts(&run, "kinetic lx ly lz", &[212.55, 1.0, 0.0, 85.0], 1e-12);
    run.advance_to(1000).unwrap();
    assert_readouts(&run, "e_drift l_drift other_e other_l", &[0.0; 4], 2e-3);

    let mut other = SOLUTION.open::<Spin>(&[METHODS[1]]);
    other.advance_to(1000).unwrap();
    assert_eq!(run.readout("other_l"), other.readout("l_drift"));
}

#[test]
fn newmark_holds_an_oscillator_far_too_stiff_for_an_explicit_step() {
    let spring = |_: f64, position: &DVector<f64>, _: &DVector<f64>| -1e4 * position;
    let start = Motion { position: vec![1.0].into(), velocity: vec![0.0].into() };
    let end = (0..100).fold(start, |now, _| newmark::step(&spring, 0.0, &now, 0.1, 0.25, 0.5));
    // Each step turns the phase by 2 atan(ω dt / 2).
    assert!((end.position[0] - (200.0 * 5f64.atan()).cos()).abs() < 1e-9);
}
