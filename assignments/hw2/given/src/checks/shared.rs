//! What several files of checks need.

use grading::prelude::*;

use crate::Particle;

/// No component is near zero, where a missing term would not show. The scenes are flat, but the checks are not.
pub fn vector(random: &mut Random) -> Vector3<f64> {
    Vector3::from_fn(|_, _| random.signed(0.3..2.0))
}

pub fn particle(random: &mut Random) -> Particle {
    Particle { position: vector(random), velocity: vector(random) }
}

pub fn camera<I>(_: &I) -> Camera {
    Camera::flat([0.0, 0.0], 9.0)
}

/// Draws a particle with an arrow, and returns the arrow's tip.
pub fn draw_arrow(canvas: &mut Canvas, from: Vector3<f64>, arrow: Vector3<f64>) -> Vector3<f64> {
    canvas.arrow(from, arrow, Color::ORANGE);
    canvas.ball(from, 0.1, Color::SKY);
    from + arrow
}
