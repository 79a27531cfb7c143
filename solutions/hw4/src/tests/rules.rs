//! Holds each rule to a closed form or a law.

use given::nalgebra::{DMatrix, Matrix3};
use given::*;
use numerics::Random;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use testing::assert_near;

use crate::rules::{embers, flight, fountain, jelly, steering};

#[test]
fn a_cones_mean_velocity_is_the_centroid_of_its_cap() {
    let mut random = Random::new(1);
    for half_angle in [0.0, 0.4, 2.0, PI] {
        let cone = Cone { axis: random.direction(), half_angle, slowest: 1.0, fastest: 3.0 };
        let sum: Vector3<f64> = (0..100_000).map(|_| fountain::cone(&cone, random.vector::<3>(0.0..1.0).into())).sum();
        assert_near((sum / 1e5 - cone.axis * (1.0 + half_angle.cos())).norm(), 0.0, 0.02);
    }
}

#[test]
fn a_vortex_has_rankines_circulation_round_any_loop() {
    let vortex = Vortex { centre: Vector3::new(1.0, 5.0, 0.0), axis: Vector3::z(), core: 2.0, strength: 3.0 };
    let circulation = |x: f64, radius: f64| {
        let work = |step| {
            let (sin, cos) = (TAU * f64::from(step) / 500.0).sin_cos();
            let force = fountain::vortex(Vector3::new(x + radius * cos, 5.0 + radius * sin, 7.0), 0.5, &vortex);
            force.dot(&Vector3::new(-sin, cos, 0.0)) * radius * TAU / 500.0
        };
        (0..500).map(work).sum::<f64>() / 0.5
    };
    assert_near(circulation(2.0, 6.0), TAU * 2.0 * 3.0, 1e-9);
    assert_near(circulation(9.0, 3.0), 0.0, 1e-9);
    // The curl is uniform in the core.
    assert_near(circulation(1.5, 1.0), PI * 2.0 * 3.0 / 2.0, 1e-9);
}

#[test]
fn a_tail_is_the_previous_position_or_trails_by_speed_times_lag() {
    let length = |lag: f64, dt: f64| {
        let start = Streak { head: Vector3::zeros(), tail: Vector3::zeros() };
        let end =
            (1..=9000).fold(start, |streak, n| embers::tail(streak, Vector3::x() * 3.0 * dt * f64::from(n), lag, dt));
        (end.head - end.tail).x
    };
    assert_near(length(0.0, 0.1), 3.0 * 0.1, 1e-9);
    assert_near(length(0.2, 0.001), 3.0 * (0.2 + 0.001 / 2.0), 1e-5);
}

#[test]
fn colours_and_pushes_take_the_handouts_values() {
    let palette = [Vector3::x(), Vector3::y(), Vector3::z()];
    assert_eq!([0.0, 2.0, 4.0].map(|age| embers::color(age, 4.0 - age, &palette)), palette);
    assert_eq!(embers::color(3.5, 0.5, &palette), Vector3::new(0.0, 0.25, 0.75));
    let boid = Motion { position: Vector3::zeros(), velocity: Vector3::y() };
    let push = |x: f64| steering::avoidance(boid, &[Vector3::x() * x], 6.0).x;
    assert_eq!([9.0, 6.0, 3.0, 2.0, -3.0].map(push), [0.0, 0.0, -1.0, -2.0, 1.0]);
}

#[test]
fn a_view_holds_the_volume_of_a_spherical_sector() {
    let (mut random, boid) = (Random::new(2), Motion { position: Vector3::x(), velocity: Vector3::new(1.0, 2.0, 3.0) });
    for angle in [0.0, 1.5, 4.5, TAU] {
        let view = View { radius: 2.0, angle };
        let seen = (0..100_000).filter(|_| steering::sees(boid, boid.position + random.vector(-2.0..2.0), &view));
        assert_near(seen.count() as f64 / 1e5 * 64.0, TAU / 3.0 * 8.0 * (1.0 - (angle / 2.0).cos()), 0.4);
    }
}

#[test]
fn a_jelly_is_rigid() {
    let positions = (0..24).map(|n| Vector3::new(n % 2, n / 2 % 3, n / 6).cast()).collect();
    let lattice = Lattice { counts: [2, 3, 4], positions };
    let links = jelly::jelly(&lattice);
    let mut stretches = DMatrix::zeros(links.len(), 3 * 24);
    for (row, &Link { ends: [a, b], rest_length }) in links.iter().enumerate() {
        let along = (lattice.positions[a] - lattice.positions[b]).transpose() / rest_length;
        assert_near(along.norm(), 1.0, 1e-15);
        stretches.fixed_view_mut::<1, 3>(row, 3 * a).copy_from(&along);
        stretches.fixed_view_mut::<1, 3>(row, 3 * b).copy_from(&-along);
    }
    // Only three translations and three rotations stretch no spring.
    assert_eq!(stretches.rank(1e-9), 3 * 24 - 6);
    assert_eq!(links.len(), (4 * 7 * 10 - 24) / 2);
}

fn vector() -> impl Strategy<Value = Vector3<f64>> {
    prop::array::uniform3(-10.0..10.0).prop_map(Vector3::from)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn matching_and_centring_leave_no_net_difference(own in vector(), others in prop::collection::vec(vector(), 0..9)) {
        let motion = |position: Vector3<f64>| Motion { position, velocity: position.zxy() };
        let (boid, others) = (motion(own), others.into_iter().map(motion).collect::<Vec<_>>());
        let moved = boid.position + steering::centring(boid, &others);
        let matched = boid.velocity + steering::matching(boid, &others);
        prop_assert!(others.iter().map(|other| other.position - moved).sum::<Vector3<f64>>().norm() < 1e-12);
        prop_assert!(others.iter().map(|other| other.velocity - matched).sum::<Vector3<f64>>().norm() < 1e-12);
    }

    #[test]
    fn grants_follow_their_requests_and_spend_the_budget_in_order(
        requests in prop::collection::vec(vector(), 0..5), budget in 0.0..40.0f64,
    ) {
        let (mut wanted, mut spent) = (0.0, 0.0);
        for (count, request) in requests.iter().enumerate() {
            let grant = steering::cutoff(&requests[..=count], budget) - steering::cutoff(&requests[..count], budget);
            (wanted, spent) = (wanted + request.norm(), spent + grant.dot(&request.normalize()));
            prop_assert!(grant.cross(request).norm() < 1e-11 && (spent - budget.min(wanted)).abs() < 1e-12);
        }
    }

    #[test]
    fn a_frame_is_a_rotation_that_dips_the_right_wing(velocity in vector(), roll in -1.5..1.5f64) {
        let Frame { forward, up, right } = flight::frame(velocity, roll);
        prop_assert!(Matrix3::from_columns(&[forward, up, right]).is_special_orthogonal(1e-12));
        prop_assert!((forward * velocity.norm() - velocity).norm() < 1e-12 && up.y > 0.0);
        prop_assert!((right.y + roll.sin() * forward.xz().norm()).abs() < 1e-12);
    }

    #[test]
    fn in_a_level_turn_the_lift_has_no_part_along_the_wings([velocity, turn] in [vector(), vector()], g in 1.0..20.0) {
        let [velocity, turn] = [velocity, turn].map(|v| Vector3::new(v.x, 0.0, v.z));
        let wing = flight::frame(velocity, flight::roll(velocity, turn, g)).right;
        prop_assert!(wing.dot(&(turn + Vector3::y() * g)).abs() < 1e-11);
    }
}
