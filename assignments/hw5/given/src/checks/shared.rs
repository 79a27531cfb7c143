//! What several files of checks need.

use authoring::Shape;
use grading::prelude::*;

use crate::nalgebra::Isometry3;
use crate::{Body, Matrix3, State, UnitQuaternion};

/// A vector with no component near zero.
pub fn random_vector(random: &mut Random, sizes: std::ops::Range<f64>) -> Vector3<f64> {
    Vector3::from_fn(|_, _| random.signed(sizes.clone()))
}

pub fn random_rotation(random: &mut Random) -> UnitQuaternion<f64> {
    UnitQuaternion::new(random.direction() * random.range(0.6..2.6))
}

/// A body with three different moments, about axes that are not the body's own.
pub fn random_body(random: &mut Random) -> Body {
    let moments = Vector3::new(random.range(3.0..4.0), random.range(5.0..6.0), random.range(7.0..8.0));
    let axes = random_rotation(random).to_rotation_matrix().into_inner();
    Body::new(random.range(2.0..5.0), axes * Matrix3::from_diagonal(&moments) * axes.transpose())
        .expect("the moments are positive")
}

pub fn random_state(random: &mut Random) -> State {
    State {
        position: random_vector(random, 1.2..2.5),
        orientation: random_rotation(random),
        momentum: random_vector(random, 2.0..8.0),
        angular_momentum: random_vector(random, 2.0..8.0),
    }
}

/// A body that can be worked by hand.
pub fn simple_body() -> Body {
    let moments = Vector3::new(2.0, 4.0, 5.0);
    Body {
        mass: 2.0,
        inertia: Matrix3::from_diagonal(&moments),
        inverse_inertia: Matrix3::from_diagonal(&moments.map(f64::recip)),
    }
}

/// A state that can be worked by hand: the body is not rotated.
pub fn simple_state(momentum: Vector3<f64>, angular_momentum: Vector3<f64>) -> State {
    State { position: Vector3::new(0.0, 1.0, 0.0), orientation: UnitQuaternion::identity(), momentum, angular_momentum }
}

/// A translucent block of this `size` that stands for a body, with a dot at its centre.
pub fn draw_body(figure: &mut Figure, centre: Vector3<f64>, turn: UnitQuaternion<f64>, size: Vector3<f64>) {
    let placed = Isometry3::from_parts(centre.into(), turn).to_homogeneous();
    figure.solid(Shape::Cube, placed.prepend_nonuniform_scaling(&(size / 2.0)), Color::ORANGE.faded(0.3));
    figure.dot(centre, "centre", Color::ORANGE);
}
