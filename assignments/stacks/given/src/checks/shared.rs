//! What several files of checks need: random cases, and ways to draw them.

use std::ops::Range;

use authoring::Align;
use grading::prelude::*;

use crate::{Arms, Body, Cuboid, Matrix3, UnitQuaternion};

pub const X: Vector3<f64> = Vector3::new(1.0, 0.0, 0.0);
pub const Y: Vector3<f64> = Vector3::new(0.0, 1.0, 0.0);
pub const Z: Vector3<f64> = Vector3::new(0.0, 0.0, 1.0);
/// Axes that can be worked by hand: turned about z by the angle of a 3-4-5 triangle.
pub const TILTED: [Vector3<f64>; 3] = [Vector3::new(0.8, 0.6, 0.0), Vector3::new(-0.6, 0.8, 0.0), Z];

/// A vector with no component near zero.
pub fn random_vector(random: &mut Random, sizes: Range<f64>) -> Vector3<f64> {
    Vector3::from_fn(|_, _| random.signed(sizes.clone()))
}

pub fn random_rotation(random: &mut Random) -> UnitQuaternion<f64> {
    UnitQuaternion::new(random_vector(random, 0.4..1.0).normalize() * random.range(0.7..2.4))
}

/// A unit vector at right angles to the unit vector `normal`.
pub fn random_tangent(random: &mut Random, normal: Vector3<f64>) -> Vector3<f64> {
    loop {
        if let Some(tangent) = normal.cross(&random.direction()).try_normalize(0.3) {
            return tangent;
        }
    }
}

pub fn axes_of(rotation: UnitQuaternion<f64>) -> [Vector3<f64>; 3] {
    [X, Y, Z].map(|axis| rotation * axis)
}

pub fn random_cuboid(random: &mut Random) -> Cuboid {
    let axes = axes_of(random_rotation(random));
    Cuboid { centre: random_vector(random, 1.2..3.0), axes, half_size: random.vector(1.1..2.0) }
}

/// Two bodies that meet at a point.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Meeting {
    pub a: Body,
    pub b: Body,
    pub arms: Arms,
}

impl Meeting {
    pub fn random(random: &mut Random) -> Self {
        let [a, b] = [(); 2].map(|()| {
            let mixing = Matrix3::from_fn(|_, _| random.signed(0.1..0.4));
            Body {
                velocity: random_vector(random, 0.5..2.0),
                angular_velocity: random_vector(random, 0.5..1.5),
                inverse_mass: random.range(0.2..0.7),
                inverse_inertia: mixing * mixing.transpose() + Matrix3::identity() * random.range(0.2..0.4),
            }
        });
        let arms = Arms { a: random_vector(random, 0.5..1.5).abs(), b: -random_vector(random, 0.5..1.5).abs() };
        Self { a, b, arms }
    }

    /// A case that can be worked by hand: b is above a, and both are at rest.
    pub fn example() -> Self {
        let body = |inverse_mass, moments: [f64; 3]| Body {
            inverse_mass,
            inverse_inertia: Matrix3::from_diagonal(&moments.into()),
            ..Body::default()
        };
        Self { a: body(0.25, [0.5, 0.5, 0.25]), b: body(0.5, [1.0, 2.0, 1.0]), arms: Arms { a: 2.0 * X + Y, b: X - Y } }
    }

    pub fn with_a_fixed(self) -> Self {
        Self { a: Body::default(), ..self }
    }

    /// The centres of mass, if the point is at the origin.
    pub fn centres(&self) -> [Vector3<f64>; 2] {
        [-self.arms.a, -self.arms.b]
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        for ((centre, name), color) in self.centres().into_iter().zip(["a", "b"]).zip([Color::SKY, Color::ORANGE]) {
            canvas.ball(centre, 0.14, color);
            canvas.line(centre, Vector3::zeros(), color, 2.0);
            canvas.label(centre / 2.0, format!("arms.{name}"), color, Align::Left);
        }
        canvas.dot(Vector3::zeros(), 9.0, Color::INK);
    }
}

pub fn around_the_origin<T>(_: &T) -> Camera {
    Camera::orbit([0.0; 3], 10.0).seen_from(20.0, 15.0)
}

/// Draws an arrow with its name at the tip, and returns the tip.
pub fn named_arrow(
    canvas: &mut Canvas,
    from: Vector3<f64>,
    vector: Vector3<f64>,
    name: &str,
    color: Color,
) -> Vector3<f64> {
    canvas.arrow(from, vector, color);
    canvas.label(from + vector, name, color, if vector.y < 0.0 { Align::Below } else { Align::Above });
    from + vector
}

/// Draws a box as its edges, so that what lies inside can be seen.
pub fn draw_cuboid(cuboid: &Cuboid, name: &str, color: Color, canvas: &mut Canvas) {
    let corners = cuboid.corners();
    for (corner, bit) in (0..8).flat_map(|corner| [1, 2, 4].map(|bit| (corner, bit))) {
        if corner & bit == 0 {
            canvas.line(corners[corner], corners[corner | bit], color, 2.0);
        }
    }
    canvas.label(cuboid.centre, name, color, Align::Centre);
}
