//! The scenes. Each is a state type, some forces and an update hook on the particle library.

mod bulk;
mod flock;
mod fountain;
mod springs;
mod volcano;

use authoring::prelude::*;
pub use flock::Flock;
pub use fountain::Fountain;
use numerics::Random;
use particles::{Environment, Shape, System};
pub use springs::Springs;
pub use volcano::Volcano;

use crate::{Cone, Rules};

/// How many particles a ghost follows.
const GHOST_PARTICLES: usize = 38;
/// A thread steps this many drops or embers at a time. Up to three such pieces stay on one thread.
const PIECE: usize = 2560;
const STONE: Color = Color::hex(0x8b94a6);

/// A velocity from the student's cone, pointing up, whose least speed is the share `slowest` of `speed`.
fn upward(rules: &Rules, spread: f64, speed: f64, slowest: f64, random: &mut Random) -> Vector3<f64> {
    let cone = Cone { axis: Vector3::y(), half_angle: spread.to_radians(), slowest: slowest * speed, fastest: speed };
    rules.cone(&cone, [random.unit(), random.unit(), random.unit()])
}

/// Draws one obstacle. A scene draws its own ground.
fn draw_shape(canvas: &mut Canvas, shape: &Shape, color: Color) {
    match shape {
        Shape::Plane { .. } => {}
        Shape::Box { centre, half_size } => canvas.cuboid(*centre, half_size * 2.0, color),
        Shape::Sphere { centre, radius } => canvas.ball(*centre, *radius, color),
        Shape::Triangle(corners) => canvas.mesh(corners, &[[0, 1, 2]], Surface::Faceted, color),
        Shape::Mesh(indexed) => {
            canvas.mesh(&indexed.mesh().vertices, &indexed.mesh().triangles, Surface::Faceted, color)
        }
    }
}

fn draw_obstacles(canvas: &mut Canvas, environment: &Environment) {
    for obstacle in environment.obstacles.iter() {
        draw_shape(canvas, &obstacle.shape, STONE);
    }
}

/// The positions of the first few elements.
fn ghost_of<X>(system: &System<X>) -> Vec<f64> {
    system.positions().take(GHOST_PARTICLES).flat_map(<[f64; 3]>::from).collect()
}

fn draw_ghost_dots(ghost: &[f64], canvas: &mut Canvas) {
    for position in ghost.chunks_exact(3) {
        canvas.dot(Vector3::from_column_slice(position), 8.0, Color::ORANGE);
    }
}
