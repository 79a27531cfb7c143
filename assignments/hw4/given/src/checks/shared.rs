//! What several files of checks need.

use grading::prelude::*;

use crate::Motion;

/// A random unit vector at `angle` from the unit vector `axis`.
pub fn tilted(axis: Vector3<f64>, angle: f64, random: &mut Random) -> Vector3<f64> {
    axis * angle.cos() + axis.cross(&random.direction()).normalize() * angle.sin()
}

/// A boid that is well away from the origin, and not at unit speed.
pub fn random_boid(random: &mut Random) -> Motion {
    let position = random.direction() * random.range(6.0..9.0);
    Motion { position, velocity: random.direction() * random.range(2.0..5.0) }
}

/// A boid as a dot, with its velocity as an arrow.
pub fn draw_boid(figure: &mut Figure, boid: &Motion, name: &str, color: Color) {
    figure.dot(boid.position, name, color);
    figure.arrow(boid.position, boid.velocity / 3.0, "", color);
}
