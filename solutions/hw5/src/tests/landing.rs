//! Drops bodies on the floor.

use authoring::Run;
use given::scenes::Fall;
use given::*;
use testing::{Open, assert_readouts};

use super::{METHODS, SOLUTION, asset, kinetic_energy};
use crate::rules::collision;

const FLAT: [&str; 2] = ["tilt=0", "tilt_x=0"];
const EDGE: [&str; 2] = ["tilt=30", "tilt_x=0"];
const CORNER: [&str; 2] = ["tilt=25", "tilt_x=15"];

/// The solution, but any impulse that adds energy fails the test.
fn watched() -> Rules {
    let impulse = |state, body: &Body, point, restitution| {
        let after = collision::impulse(state, body, point, restitution);
        assert!(kinetic_energy(after, body) <= kinetic_energy(state, body) * (1.0 + 1e-12));
        after
    };
    Rules { impulse: Some(impulse), ..SOLUTION }
}

/// Runs to `last`, holding every step to the floor. Energy may rise only by the solver's error in flight.
fn land(run: &mut Run<Fall>, last: u64, name: &str) {
    let start = run.readout("total");
    let mut before = start;
    for frame in 1..=last {
        run.advance_to(frame).unwrap();
        let (lowest, total) = (run.readout("lowest"), run.readout("total"));
        assert!(lowest > -1e-3, "{name}: {lowest} at step {frame}");
        assert!(total < before + 2e-5 * start, "{name}: from {before} to {total} at step {frame}");
        before = total;
    }
}

#[test]
fn every_landing_comes_to_rest_on_the_floor_within_a_minute() {
    for (method, [tilt, tilt_x]) in METHODS.into_iter().flat_map(|method| [FLAT, EDGE, CORNER].map(|way| (method, way)))
    {
        let mut run = watched().open::<Fall>(&[method, tilt, tilt_x]);
        land(&mut run, 1000, &format!("{method} {tilt}"));
        let bounces = run.readout("bounces");
        for frame in 1001..=6000 {
            run.advance_to(frame).unwrap();
            assert_readouts(&run, "lowest lx lz", &[0.0; 3], 1e-7);
        }
        // A smooth floor cannot stop a turn about y, so what the solver's error left of one in flight is all that moves.
        assert_readouts(&run, "ly", &[0.0], 0.01);
        assert_readouts(&run, "kinetic", &[run.readout("ly").powi(2) / 50.0], 1e-10);
        // With no friction the centre cannot have moved sideways, and it rests at half of some side.
        assert_readouts(&run, "x z bounces next_e", &[0.0, 0.0, bounces, 0.0], 1e-12);
        assert!([0.5, 1.5, 2.0].iter().any(|half| (run.readout("y") - half).abs() < 1e-6));
    }
}

#[test]
fn the_block_falls_freely_until_the_closed_form_time() {
    for method in METHODS {
        let mut run = SOLUTION.open::<Fall>(&[method]);
        assert_readouts(&run, "mass i1 i2 i3 lowest next_e", &[12.0, 10.0, 17.0, 25.0, 5.0, 0.75], 1e-12);
        run.advance_to(101).unwrap();
        assert_readouts(&run, "lowest bounces", &[5.0 - 4.9 * 1.01 * 1.01, 0.0], 1e-10);
        run.advance_to(102).unwrap();
        assert_readouts(&run, "bounces next_e", &[1.0, 0.65], 1e-12);
    }
}

#[test]
fn a_corner_under_the_centre_rebounds_like_a_ball() {
    // These turns stand the block on its diagonal.
    let (tilt, tilt_x) = (4f64.atan2(1.0).to_degrees(), -3f64.atan2(17f64.sqrt()).to_degrees());
    let mut run = SOLUTION.open::<Fall>(&[&format!("tilt={tilt}"), &format!("tilt_x={tilt_x}")]);
    let standing = 26f64.sqrt() / 2.0;
    for (frame, height) in [(150, 5.0 * 0.75f64.powi(2)), (300, 5.0 * (0.75f64 * 0.65).powi(2))] {
        run.advance_to(frame).unwrap();
        assert_readouts(&run, "total", &[12.0 * 9.8 * (standing + height)], 1e-5);
    }
}

#[test]
fn an_impulse_on_the_end_of_a_rod_matches_the_textbook() {
    // A level rod of length 2 that lands dead on one end keeps three quarters of its speed.
    let inertia = Matrix3::from_diagonal(&Vector3::new(1e-3, 1.0, 1.0));
    let body = Body { mass: 3.0, inertia, inverse_inertia: inertia.try_inverse().unwrap() };
    let (zero, orientation) = (Vector3::zeros(), UnitQuaternion::identity());
    let falling = State { position: zero, orientation, momentum: -12.0 * Vector3::y(), angular_momentum: zero };
    let after = collision::impulse(falling, &body, Vector3::x(), 0.0);
    assert_eq!((after.momentum, after.angular_momentum), (-9.0 * Vector3::y(), 3.0 * Vector3::z()));
}

#[test]
fn a_flat_landing_picks_up_spin_from_the_order_of_its_vertices() {
    let mut run = SOLUTION.open::<Fall>(&FLAT);
    run.advance_to(105).unwrap();
    assert!(run.readout("lx").hypot(run.readout("lz")) > 1.0);
}

#[test]
fn perfect_bounces_keep_the_energy() {
    let mut run = SOLUTION.open::<Fall>(&["restitution=1", "decay=0", "method=newmark", "dt=0.002"]);
    let start = run.readout("total");
    run.advance_to(4000).unwrap();
    assert!(run.readout("bounces") > 3.0);
    assert_readouts(&run, "total", &[start], 1e-3 * start);
}

#[test]
fn meshes_and_rough_floors_come_to_rest_too() {
    for (files, friction) in
        [(&asset("ring")[..], "friction=0"), (&asset("t-handle"), "friction=0.4"), (&[], "friction=0.8")]
    {
        let mut run = watched().open_files(files, &[friction]);
        land(&mut run, 1200, &format!("{files:?} {friction}"));
        assert_readouts(&run, "lowest kinetic", &[0.0, 0.0], 1e-6);
    }
}

#[test]
fn a_sliding_block_stops_where_coulomb_says() {
    let settings = ["height=0", "tilt=0", "tilt_x=0", "throw=4", "friction=0.3", "dt=0.002"];
    let mut run = SOLUTION.open::<Fall>(&settings);
    run.advance_to(1000).unwrap();
    assert_readouts(&run, "x z", &[16.0 / (2.0 * 0.3 * 9.8), 0.0], 0.01);
    assert_readouts(&run, "kinetic", &[0.0], 1e-9);

    let mut unwritten = Rules { friction: None, ..SOLUTION }.open::<Fall>(&settings);
    unwritten.advance_to(50).unwrap();
    assert_readouts(&unwritten, "x", &[0.4], 1e-12);
}
