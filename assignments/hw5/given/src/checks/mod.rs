//! The checks that `grade` runs, and the hints that `hint` gives.

mod collision;
mod impulses;
mod mass;
mod motion;
mod solvers;

use grading::prelude::*;

use crate::{Body, Matrix3, Rules, State, UnitQuaternion};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![
        mass::block(),
        mass::mesh(),
        motion::rate(),
        motion::momenta(),
        motion::acceleration(),
        solvers::midpoint(),
        collision::contacts(),
        collision::bisection(),
        impulses::normal(),
        solvers::newmark(),
        impulses::friction(),
    ]
}

/// No component is near zero.
fn any_vector(random: &mut Random, sizes: std::ops::Range<f64>) -> Vector3<f64> {
    Vector3::from_fn(|_, _| random.signed(sizes.clone()))
}

fn any_turn(random: &mut Random) -> UnitQuaternion<f64> {
    UnitQuaternion::new(random.direction() * random.range(0.6..2.6))
}

/// Three different moments, about axes that are not the body's own.
fn any_body(random: &mut Random) -> Body {
    let moments = Vector3::new(random.range(3.0..4.0), random.range(5.0..6.0), random.range(7.0..8.0));
    let axes = any_turn(random).to_rotation_matrix().into_inner();
    Body::new(random.range(2.0..5.0), axes * Matrix3::from_diagonal(&moments) * axes.transpose())
        .expect("the moments are positive")
}

fn any_state(random: &mut Random) -> State {
    State {
        position: any_vector(random, 1.2..2.5),
        orientation: any_turn(random),
        momentum: any_vector(random, 2.0..8.0),
        angular_momentum: any_vector(random, 2.0..8.0),
    }
}
