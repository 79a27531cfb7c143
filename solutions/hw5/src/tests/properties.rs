//! Laws that the rules obey for any body in any state.

use given::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::kinetic_energy;
use crate::rules::{collision, friction, mass, motion};

fn vector(range: std::ops::Range<f64>) -> impl Strategy<Value = Vector3<f64>> {
    prop::array::uniform3(range).prop_map(Vector3::from)
}

prop_compose! {
    fn body()(size in vector(0.5..5.0), density in 0.1..10.0, axes in vector(-3.0..3.0)) -> Body {
        let (block, axes) = (mass::block(size, density), UnitQuaternion::new(axes).to_rotation_matrix());
        let inertia = axes * block.inertia * axes.inverse();
        Body { mass: block.mass, inertia, inverse_inertia: inertia.try_inverse().unwrap() }
    }
}

prop_compose! {
    fn state()(parts in prop::array::uniform4(vector(-3.0..3.0))) -> State {
        let [position, turn, momentum, angular_momentum] = parts;
        State { position, orientation: UnitQuaternion::new(turn), momentum, angular_momentum }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn momenta_undoes_rate(body in body(), state in state()) {
        let pose = Coordinates { position: state.position, orientation: *state.orientation };
        let back = motion::momenta(pose, motion::rate(state, &body), &body);
        prop_assert!((back.momentum - state.momentum).norm() < 1e-12);
        prop_assert!((back.angular_momentum - state.angular_momentum).norm() < 1e-11);
    }

    #[test]
    fn an_impulse_adds_no_energy_and_no_angular_momentum_about_its_point(
        body in body(), state in state(), point in vector(-3.0..3.0), restitution in 0.0..=1.0
    ) {
        let after = collision::impulse(state, &body, point, restitution);
        let about_point = |state: State| state.angular_momentum + (state.position - point).cross(&state.momentum);
        prop_assert!(kinetic_energy(after, &body) <= kinetic_energy(state, &body) * (1.0 + 1e-12));
        prop_assert!((about_point(after) - about_point(state)).norm() < 1e-10);
    }

    #[test]
    fn friction_is_level_limited_and_adds_no_energy(
        body in body(), state in state(), point in vector(-3.0..3.0), limit in 0.0..5.0
    ) {
        let push = friction::impulse(state, &body, point, Vector3::zeros(), limit);
        let angular_momentum = state.angular_momentum + (point - state.position).cross(&push);
        let after = State { momentum: state.momentum + push, angular_momentum, ..state };
        prop_assert!(push.y == 0.0 && push.norm() <= limit * (1.0 + 1e-12));
        prop_assert!(kinetic_energy(after, &body) <= kinetic_energy(state, &body) * (1.0 + 1e-12));
    }

    #[test]
    fn a_tetrahedron_carries_its_centre_and_tensor_with_it(size in vector(0.5..3.0), place in state()) {
        let faces = |[o, x, y, z]: [Vector3<f64>; 4]| [[x, y, z], [o, y, x], [o, z, y], [o, x, z]];
        let corners = [Vector3::zeros(), Vector3::x(), Vector3::y(), Vector3::z()].map(|unit| unit.component_mul(&size));
        let (carry, turn) = (|point| place.position + place.orientation * point, place.orientation.to_rotation_matrix());
        let (here, there) = (mass::mesh(&faces(corners), 2.0), mass::mesh(&faces(corners.map(carry)), 2.0));
        prop_assert!((there.mass - size.product() / 3.0).abs() < 1e-12);
        prop_assert!((there.centre - carry(size / 4.0)).norm() < 1e-10);
        prop_assert!((there.inertia - turn * here.inertia * turn.inverse()).norm() < 1e-10);
    }
}
