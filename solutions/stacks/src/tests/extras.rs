//! Warm starting, joints and sleeping.

use std::f64::consts::TAU;

use given::Vector3;
use given::engine::{Settings, Solid, World};
use given::scenes::{Joints, Tower};
use testing::{Open, assert_near};

use super::{ON_EARTH, SECOND, SOLUTION, peaks};

#[test]
fn a_warm_start_is_worth_many_sweeps() {
    let drift = |settings: &[&str]| {
        let mut run = SOLUTION.open::<Tower>(&[&["build=tower", "sleeping=false"], settings].concat());
        run.advance_to(3 * SECOND).unwrap();
        run.readout("drift")
    };
    let [one, four, sixteen] = ["sweeps=1", "sweeps=4", "sweeps=16"].map(|sweeps| drift(&["warm_start=false", sweeps]));
    assert!(one > 3.0 * four && four > 3.0 * sixteen && drift(&[]) < sixteen);
}

/// A bar of length 2 that hangs by its end from the origin, and starts with the given spin.
fn hanging_bar(axis: Option<Vector3<f64>>, spin: Vector3<f64>) -> World {
    let mut world = World::default();
    world.add(Solid::sphere(Vector3::zeros(), 0.1, f64::INFINITY), Vector3::zeros());
    world.add(Solid::cuboid(-Vector3::y(), Vector3::new(0.2, 2.0, 0.2), 1.0), spin.cross(&-Vector3::y()));
    world.bodies[1].angular_velocity = spin;
    world.join([0, 1], Vector3::zeros(), axis);
    world
}

const JOINTED: Settings = Settings { sweeps: 6, ..ON_EARTH };

#[test]
fn a_jointed_bar_swings_with_the_period_of_a_physical_pendulum() {
    let period = TAU * ((1.0 + 4.04 / 12.0) / 9.8f64).sqrt();
    for axis in [None, Some(Vector3::z())] {
        let (mut world, mut before, mut crossings) = (hanging_bar(axis, 0.1 * Vector3::z()), 0.0, Vec::new());
        for step in 1..=10 * SECOND {
            world.step(&SOLUTION, &JOINTED);
            let x = world.solids[1].centre().x;
            if before < 0.0 && x >= 0.0 {
                crossings.push((step as f64 - x / (x - before)) / SECOND as f64);
            }
            before = x;
        }
        assert_near(crossings[3] / 4.0, period, 1e-3 * period);
    }
}

#[test]
fn a_hinge_keeps_its_plane_where_a_ball_joint_leaves_it() {
    let furthest = |axis| {
        let mut world = hanging_bar(axis, 2.0 * Vector3::z());
        let sideways = Settings { gravity: Vector3::new(0.0, -9.8, 4.0), ..JOINTED };
        (0..3 * SECOND).fold(0.0f64, |most, _| {
            world.step(&SOLUTION, &sideways);
            most.max(world.solids[1].centre().z.abs())
        })
    };
    assert!(furthest(Some(Vector3::z())) < 1e-3 && furthest(None) > 0.3);
}

#[test]
fn the_wrecking_ball_wakes_the_stacks_that_it_hits_and_no_other() {
    for density in ["ball_density=2500", "ball_density=8000"] {
        let mut run = SOLUTION.open::<Joints>(&[density]);
        run.advance_to(40).unwrap();
        assert_eq!(run.readout("asleep"), 16.0);
        let [separation, misalignment] = peaks(&mut run, 50, ["separation", "misalignment"]);
        assert!(separation < 0.01 && misalignment < 1.0, "{separation} m, {misalignment}°");
        assert_eq!(run.readout("asleep"), 4.0);
        assert!(peaks(&mut run, 15 * SECOND, ["separation"])[0] < 0.01);
    }
}

#[test]
fn a_change_of_settings_wakes_everything() {
    let mut run = SOLUTION.open::<Tower>(&["levels=4"]);
    run.advance_to(2 * SECOND).unwrap();
    assert_eq!(run.readout("asleep"), 28.0);
    run.cx.params.gravity = 20.0;
    run.advance_to(2 * SECOND + 1).unwrap();
    assert_eq!(run.readout("asleep"), 0.0);
}
