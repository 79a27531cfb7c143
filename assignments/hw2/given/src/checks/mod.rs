//! The checks that `grade` runs, and the hints that `hint` gives.

mod assembly;
mod circle;
mod constraints;
mod forces;

use grading::prelude::*;

use crate::{Particle, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![
        circle::value(),
        circle::jacobian(),
        circle::jacobian_dot(),
        forces::multiplier(),
        assembly::task(),
        forces::right_side(),
        constraints::rod(),
        constraints::slider(),
        constraints::pin(),
        constraints::rivet(),
        forces::mouse_spring(),
    ]
}

/// No component is near zero, where a missing term would not show. The scenes are flat, but the checks are not.
fn vector(random: &mut Random) -> Vector3<f64> {
    Vector3::from_fn(|_, _| random.signed(0.3..2.0))
}

fn particle(random: &mut Random) -> Particle {
    Particle { position: vector(random), velocity: vector(random) }
}

fn camera<I>(_: &I) -> Camera {
    Camera::flat([0.0, 0.0], 9.0)
}

/// Draws a particle with an arrow, and returns the arrow's tip.
fn draw_arrow(canvas: &mut Canvas, from: Vector3<f64>, arrow: Vector3<f64>) -> Vector3<f64> {
    canvas.arrow(from, arrow, Color::ORANGE);
    canvas.ball(from, 0.1, Color::SKY);
    from + arrow
}
