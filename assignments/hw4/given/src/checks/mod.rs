//! The checks that `grade` runs, and the hints that `hint` gives.

mod cone;
mod cutoff;
mod embers;
mod flight;
mod jelly;
mod urges;
mod view;
mod vortex;

use grading::prelude::*;

use crate::{Motion, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![
        cone::task(),
        vortex::task(),
        embers::tail(),
        embers::color(),
        view::task(),
        urges::avoidance(),
        urges::matching(),
        urges::centring(),
        cutoff::task(),
        flight::frame(),
        flight::roll(),
        jelly::task(),
    ]
}

/// A random unit vector at `angle` from the unit vector `axis`.
fn tilted(axis: Vector3<f64>, angle: f64, random: &mut Random) -> Vector3<f64> {
    axis * angle.cos() + axis.cross(&random.direction()).normalize() * angle.sin()
}

/// Well away from the origin, and not at unit speed.
fn any_boid(random: &mut Random) -> Motion {
    let position = random.direction() * random.range(6.0..9.0);
    Motion { position, velocity: random.direction() * random.range(2.0..5.0) }
}

fn draw_boid(canvas: &mut Canvas, boid: &Motion, color: Color) {
    canvas.cone(boid.position, boid.position + boid.velocity * 0.12, 0.12, color);
}
