//! Holds toys to closed forms and conservation laws.

use authoring::RuleTable;
use given::nalgebra::{Matrix2, Vector4};
use numerics::ode::RUNGE_KUTTA_4;

use super::*;

#[test]
fn the_double_pendulum_follows_lagranges_equations_in_its_angles() {
    let (m1, m2, l1, l2) = (3.0, 0.5, 1.0, 1.3);
    let rates = |_, state: &Vector4<f64>| {
        let [a, b, da, db] = state.data.0[0];
        let (sin, cos) = (a - b).sin_cos();
        let inertia = Matrix2::new((m1 + m2) * l1, m2 * l2 * cos, l1 * cos, l2);
        let pulls = [-m2 * l2 * db * db * sin - (m1 + m2) * GRAVITY * a.sin(), l1 * da * da * sin - GRAVITY * b.sin()];
        let turning = inertia.try_inverse().unwrap() * Vector2::from(pulls);
        Vector4::new(da, db, turning.x, turning.y)
    };
    let start = Vector4::new(0.8f64.atan2(0.6), 1.2f64.atan2(-0.5), 0.0, 0.0);
    let end = (0..20_000).fold(start, |state, _| RUNGE_KUTTA_4.step(state, 0.0, 1e-4, rates));
    let expected = Vector2::new(l1 * end.x.sin() + l2 * end.y.sin(), -l1 * end.x.cos() - l2 * end.y.cos());

    let bobs = "particle 0 0.8 -0.6 3; particle 1 2 -0.1 0.5";
    for support in ["arm 0 0 0 1", "particle 2 0 0 9; pin 2 0 0; rod 2 0 1; particle 3 2 -0.1 1; rivet 3 0 1 1"] {
        // The second toy's last particle is riveted to the lower bob, and shares its mass.
        let bobs = if support.contains("rivet") { bobs.replace("0.5", "0.2") } else { bobs.into() };
        let mut run = toy(&format!("{bobs}; rod 0 1 1.3; {}", support.replace("-0.1 1", "-0.1 0.3")), &["dt=0.001"]);
        run.advance_to(2000).unwrap();
        assert_near((place(&run) - expected).norm(), 0.0, 1e-7);
    }
}

#[test]
fn a_slider_falls_as_on_an_inclined_plane() {
    let mut run = toy("particle 0 1 2 4; slider 0 1 2 30", &[]);
    run.advance_to(200).unwrap();
    let along = Vector2::new(0.75f64.sqrt(), 0.5);
    assert_near((place(&run) - Vector2::new(1.0, 2.0) + along * GRAVITY * 0.5 / 2.0).norm(), 0.0, 1e-10);
}

#[test]
fn a_riveted_weight_balances_by_the_law_of_the_lever() {
    let seesaw = "particle 0 0 0 1; particle 1 -1 0 6; particle 2 3 0 2; rod 1 2 4; rivet 0 1 2 0.25; pin 0 0 0";
    let mut run = toy(seesaw, &[]);
    run.advance_to(400).unwrap();
    assert_near(run.readout("y"), 0.0, 1e-9);
}

#[test]
fn feedback_closes_a_gap_as_a_critically_damped_spring() {
    let mut run = toy("particle 0 0.3 0 2; pin 0 0 0", &[]);
    run.advance_to(60).unwrap();
    assert_near(run.readout("x"), 0.3 * (1.0 + 10.0 * 0.3) * (-10.0 * 0.3f64).exp(), 1e-7);
}

#[test]
fn the_mouse_spring_is_a_damped_oscillator_until_it_is_released() {
    let mut run = toy("particle 0 -9 0 1; particle 1 0 0 2", &["gravity_on=false", "mouse_k_m=20", "mouse_k_d=4"]);
    assert!(run.input(&shifted(Phase::Press, [-3.0, 0.0])) && run.input(&shifted(Phase::Drag, [1.0, 0.0])));
    run.advance_to(100).unwrap();
    // 2ẍ + 4ẋ + 20 (x − 1) = 0 has the roots −1 ± 3i.
    let (decay, (sin, cos)) = ((-0.5f64).exp(), 1.5f64.sin_cos());
    let (x, speed) = (1.0 - decay * (cos + sin / 3.0), decay * sin * 10.0 / 3.0);
    assert_near(run.readout("x"), x, 1e-8);
    assert!(run.input(&shifted(Phase::Release, [1.0, 0.0])));
    run.advance_to(300).unwrap();
    assert_near((place(&run) - Vector2::new(x + speed, 0.0)).norm(), 0.0, 1e-7);
}

#[test]
fn the_presets_move_hold_together_and_keep_their_energy() {
    for name in ["hanging-mass", "double-pendulum", "four-bar", "bridge", "engine"] {
        let mut run = preset(SOLUTION, name, &[]);
        let [violation, drift] = worst_errors(&mut run, 4000);
        println!("{name}: violation {violation:e}, drift {drift:e}");
        assert!(violation < 1e-4 && drift < 0.02, "{name}");
        assert!(run.readout("kinetic") > 0.01 && run.readout("faults") == 0.0, "{name}");
    }
}

#[test]
fn the_required_rules_are_enough_for_rods() {
    let mut required = SOLUTION;
    for rule in ["rod", "slider", "pin", "rivet", "mouse-spring"].iter() {
        required.erase(rule);
    }
    let [mut own, mut full] = [required, SOLUTION].map(|rules| preset(rules, "bridge", &[]));
    authoring::catch(&[], || own.advance_to(400).unwrap()).unwrap();
    full.advance_to(400).unwrap();
    assert_near((place(&own) - place(&full)).norm(), 0.0, 1e-6);
    assert_eq!(authoring::catch(&[], || preset(required, "engine", &[]).readout("faults")), Ok(3.0));
}
