//! The scenes of water, and what they share.

mod dam_break;
mod experiment;
mod look;
mod surface;
mod tank;

use authoring::prelude::*;
pub use dam_break::DamBreak;
pub use tank::Tank;

use crate::water::{GOLDEN_SHARE, Water};

/// The ghost has about this many particles.
const GHOST_PARTICLES: usize = 200;

const VOLUME: (&str, &str) = ("volume", "Volume (m³ per m of depth)");
const SPEED: (&str, &str) = ("speed", "Greatest speed (m/s)");
const TOTAL: (&str, &str) = ("total", "Total energy (J/m)");

/// Adds the readouts that both scenes have.
fn add_readouts(water: &Water, gravity: f64, out: &mut Readouts) {
    out.add("volume", water.fill.volume(water.obstacle.as_ref()));
    out.add("total", water.energy(gravity));
    out.add("outside", water.count_outside() as f64);
    water.report.add_readouts(out);
}

/// The coordinates of some of the particles, for a tank whose inside begins at `corner`.
fn ghost_of(water: &Water, corner: Vector2<f64>) -> Vec<f64> {
    // Steps of the golden ratio pick particles that are spread evenly over the lattice they began on.
    let picks = (0..GHOST_PARTICLES).map(|pick| (pick as f64 * GOLDEN_SHARE).fract() * water.particles.len() as f64);
    let points = picks.map(|index| water.particles[index as usize].position.add_scalar(-water.dx()) + corner);
    points.flat_map(|point| [point.x, point.y]).collect()
}

fn draw_ghost(ghost: &[f64], canvas: &mut Canvas) {
    ghost.as_chunks::<2>().0.iter().for_each(|&point| canvas.dot(point, 8.0, Color::INK));
}
