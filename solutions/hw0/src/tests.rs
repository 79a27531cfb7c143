//! Holds the solution to closed forms and laws, and records its snapshots.

use std::f64::consts::{PI, TAU};
use std::path::Path;

use given::{Bounce, Homework, Hop, Matrix3, Vector3};
use proptest::prelude::*;
use testing::Open;

use crate::rules::hops::{arc, hang_time, next_hop};
use crate::rules::lists::{nearest_cone, path_length, squash};
use crate::{rules, variants};

fn point() -> impl Strategy<Value = Vector3<f64>> {
    prop::array::uniform3(-5.0..5.0).prop_map(Vector3::from)
}

fn hop() -> impl Strategy<Value = Hop> {
    let on_ground = || point().prop_map(|point| Vector3::new(point.x, 0.0, point.z));
    (on_ground(), on_ground(), 0.1..5.0).prop_map(|(start, end, height)| Hop { start, end, height })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(0),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_hop_is_a_free_fall_between_its_ends(hop in hop(), gravity in 1.0..20.0, u in 0.1..0.9) {
        let dt = 0.1 * hang_time(hop.height, gravity);
        let acceleration = (arc(hop, u + 0.1) - 2.0 * arc(hop, u) + arc(hop, u - 0.1)) / (dt * dt);
        prop_assert!((acceleration + gravity * Vector3::y()).norm() < 1e-9);
        prop_assert!((arc(hop, 0.0) - hop.start).norm() + (arc(hop, 1.0) - hop.end).norm() < 1e-12);
    }

    #[test]
    fn a_bounce_scales_only_the_vertical_speed(hop in hop(), restitution in 0.1..1.0) {
        // A central difference is exact on a parabola.
        let velocity = |hop: Hop, u: f64| (arc(hop, u + 0.5) - arc(hop, u - 0.5)) / hang_time(hop.height, 9.8);
        let (before, after) = (velocity(hop, 1.0), velocity(next_hop(hop, restitution, 0.0).unwrap(), 0.0));
        prop_assert!((after - Vector3::new(before.x, -restitution * before.y, before.z)).norm() < 1e-9);
    }

    #[test]
    fn no_cone_ahead_is_nearer_than_the_one_chosen(
        (position, heading) in (point(), point()),
        cones in prop::collection::vec(point(), 0..6),
    ) {
        let mut ahead: Vec<_> = (0..cones.len()).filter(|&i| heading.angle(&(cones[i] - position)) < PI / 2.0).collect();
        ahead.sort_by(|&a, &b| position.metric_distance(&cones[a]).total_cmp(&position.metric_distance(&cones[b])));
        prop_assert_eq!(nearest_cone(position, heading, &cones), ahead.first().copied());
    }

    #[test]
    fn a_squashed_tetrahedron_keeps_its_volume(before in prop::array::uniform4(point()), factor in 0.2..3.0) {
        let volume = |p: [Vector3<f64>; 4]| Matrix3::from_columns(&[1, 2, 3].map(|i| p[i] - p[0])).determinant();
        let mut after = before;
        squash(&mut after, before[0], factor);
        prop_assert_eq!(after[0], before[0]);
        prop_assert!((volume(after) - volume(before)).abs() < 1e-9);
        prop_assert!((after[1].y - after[2].y - factor * (before[1].y - before[2].y)).abs() < 1e-9);
    }

    #[test]
    fn a_circle_is_measured_as_its_inscribed_polygon(sides in 1..200usize) {
        let length = path_length(&|u| Vector3::new((TAU * u).cos(), (TAU * u).sin(), 0.0), sides);
        prop_assert!((length - 2.0 * sides as f64 * (PI / sides as f64).sin()).abs() < 1e-12);
    }
}

#[test]
fn the_ball_stops_where_the_geometric_series_says() {
    let mut run = given::rule_table!().open::<Bounce>(&["height=2", "length=4", "restitution=0.5"]);
    let start = run.readout("x");
    run.advance_to(1000).unwrap();
    // The heights are 2, 1/2, 1/8 and 1/32 m. The next would be under a centimetre.
    assert_eq!(run.readout("hops"), 4.0);
    assert!((run.readout("x") - start - 4.0 * (1.0 - 0.5f64.powi(4)) / (1.0 - 0.5)).abs() < 1e-12);
}

#[test]
fn the_ball_bounces_before_the_last_three_rules_are_written() {
    let rules = given::Rules { nearest_cone: None, squash: None, path_length: None, ..given::rule_table!() };
    let [mut early, mut solved] = [rules, given::rule_table!()].map(|rules| rules.open::<Bounce>(&[]));
    early.advance_to(300).unwrap();
    solved.advance_to(300).unwrap();
    assert!(early.readout("hops") > 1.0);
    assert_eq!(early.readout("x"), solved.readout("x"));
}

#[test]
fn snapshots() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    testing::assert_snapshots::<Homework>(&root, given::rule_table!(), variants::all());
}
