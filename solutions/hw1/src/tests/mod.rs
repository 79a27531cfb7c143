//! Holds the solution to closed forms and conservation laws, and records its snapshots.

mod crowds;

use std::path::Path;

use authoring::Scene;
use given::scenes::{Galileo, Snow, SnowCube, SnowGlobe, Vessel};
use given::{Flake, Hw1, Motion, Rules, Surface, Vector3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use testing::{Mouse, Open, Pixel, WINDOW, assert_near};

use crate::rules::{extra_credit, integrators, walls};
use crate::{rules, variants};

const SOLUTION: Rules = given::rule_table!();

#[test]
fn snapshots() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    testing::assert_snapshots::<Hw1>(&root, SOLUTION, variants::all());
}

#[test]
fn midpoint_falls_exactly_and_euler_lags_by_its_closed_form() {
    let mut run = SOLUTION.open::<Galileo>(&[]);
    for frame in 0..=40 {
        run.advance_to(frame).unwrap();
        let time = 0.1 * frame as f64;
        assert_near(run.readout("y_exact"), 80.0 - 4.9 * time * time, 1e-12);
        assert_near(run.readout("error_midpoint"), 0.0, 1e-12);
        assert_near(run.readout("error_euler"), 4.9 * time * 0.1, 1e-12);
    }
    run.advance_to(60).unwrap();
    assert_near(run.readout("t_exact"), 4.0406, 5e-5);
    assert_near(run.readout("t_midpoint"), run.readout("t_exact"), 1e-12);
    assert_near(run.readout("t_euler"), 4.0 + 3.56 / 39.2, 1e-12);
    assert_eq!(run.readout("y_euler"), 0.0);
}

#[test]
fn each_step_scales_an_oscillators_energy_by_its_known_factor() {
    let start = Motion { position: Vector3::x(), velocity: Vector3::y() };
    let energy = |end: Motion| (end.position.norm_squared() + end.velocity.norm_squared()) / 2.0;
    assert_near(energy(integrators::euler(start, &|at| -at.position, 0.5)), 1.0 + 0.25, 1e-15);
    assert_near(energy(integrators::midpoint(start, &|at| -at.position, 0.5)), 1.0 + 0.0625 / 4.0, 1e-15);
}

fn nothing_escapes<V: Vessel>() {
    for settings in [
        ["shake=10", "restitution=1", "dt=0.05", "collide=true"],
        ["shake=10", "restitution=0", "friction=2", "collide=true"],
        ["shake=0.3", "restitution=1", "drag=0", "method=euler"],
    ] {
        let mut run = SOLUTION.open::<Snow<V>>(&settings);
        for frame in 1..=400 {
            run.advance_to(frame).unwrap();
            assert_eq!(run.readout("outside"), 0.0, "{settings:?}");
        }
    }
}

#[test]
fn no_flake_escapes_the_hardest_shake() {
    nothing_escapes::<given::scenes::Cube>();
    nothing_escapes::<given::Globe>();
}

fn energy_ratio<S: Scene<Rules = Rules>>(settings: &[&str]) -> f64 {
    let mut run = SOLUTION.open::<S>(&[&["restitution=1", "friction=0", "drag=0"], settings].concat());
    let before = run.readout("total");
    run.advance_to(2000).unwrap();
    run.readout("total") / before
}

#[test]
fn elastic_snow_keeps_its_energy() {
    for ratio in [energy_ratio::<SnowCube>, energy_ratio::<SnowGlobe>] {
        assert_near(ratio(&["collide=true", "gravity=0"]), 1.0, 1e-12);
        assert_near(ratio(&[]), 1.0, 1e-5);
        assert_near(ratio(&["collide=true"]), 1.0, 5e-3);
    }
}

#[test]
fn snow_comes_to_rest_and_sinks_at_its_terminal_speed_in_water() {
    let mut air = SOLUTION.open::<SnowCube>(&["restitution=0.5"]);
    air.advance_to(1600).unwrap();
    assert_near(air.readout("kinetic"), 0.0, 1e-9);

    let mut water = SOLUTION.open::<SnowCube>(&["gravity=0.8", "drag=20", "speed=0"]);
    water.advance_to(300).unwrap();
    let highest = water.state().flakes.elements.iter().max_by(|a, b| a.state.position.y.total_cmp(&b.state.position.y));
    assert_near(highest.unwrap().state.velocity.y, -0.8 / 20.0, 1e-9);
}

#[test]
fn a_faster_mouse_shakes_harder() {
    let energy_after_a_drag_of = |frames: u64| {
        let mut run = SOLUTION.open::<SnowCube>(&["gravity=0", "speed=0", "drag=0"]);
        let mut mouse = Mouse::press(&mut run, WINDOW / 2.0);
        for frame in 1..=frames {
            mouse.move_to(&mut run, WINDOW / 2.0 + Pixel::new(150.0 * frame as f64 / frames as f64, 0.0));
            run.advance_to(frame).unwrap();
        }
        run.advance_to(frames + 20).unwrap();
        run.readout("kinetic")
    };
    let (slow, fast) = (energy_after_a_drag_of(200), energy_after_a_drag_of(50));
    assert!(slow > 0.0 && fast > 8.0 * slow, "{slow} and {fast}");
}

fn vector() -> impl Strategy<Value = Vector3<f64>> {
    prop::array::uniform3(-10.0..10.0).prop_map(Vector3::from)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_bounce_agrees_with_the_librarys_impulse(
        [velocity, normal, own] in [vector(), vector(), vector()], restitution in 0.0..1.0, friction in 0.0..2.0,
    ) {
        let normal = normal.normalize();
        let contact = particles::Contact { normal, velocity: own, restitution, friction };
        let after = walls::response(velocity, normal, &Surface { velocity: own, restitution, friction });
        prop_assert!((after - velocity - contact.impulse(velocity, 1.0)).norm() < 1e-12);
        prop_assert!((after - own).norm() <= (velocity - own).norm() + 1e-12);
    }

    #[test]
    fn flakes_keep_their_momentum_and_obey_newtons_law_of_restitution(
        [line, u, v] in [vector(), vector(), vector()], mass in 0.1..10.0, restitution in 0.0..1.0,
    ) {
        let a = Flake { position: Vector3::zeros(), velocity: u, mass };
        let [new_u, new_v] = extra_credit::flake_collision(&a, &Flake { position: line, velocity: v, mass: 2.0 }, restitution);
        prop_assert!(((new_u - u) * mass + (new_v - v) * 2.0).norm() < 1e-11);
        let parting = (v - u).dot(&line);
        prop_assert!(((new_v - new_u).dot(&line) - parting.max(-restitution * parting)).abs() < 1e-10);
    }
}
