//! How a tank of water is drawn.

use authoring::prelude::*;
use authoring::{ColorMap, ColorScale, Raster};

use super::surface;
use crate::scenes::{WALL, draw_legend, inner_raster, on_grid, warn};
use crate::water::{DENSITY, SURFACE, Water};

authoring::choice! {
    pub enum View {
        Surface = "surface",
        Particles = "particles",
        Pressure = "pressure",
    }
}

/// The colour of the empty tank.
pub const INSIDE: Color = Color::hex(0x0c1019);

/// What the colours are scaled to.
pub struct Scales {
    pub gravity: f64,
    /// The water's depth at the start (m).
    pub depth: f64,
    /// The speed at the top of the particles' scale, as a multiple of a long wave's at that depth.
    pub fastest: f64,
}

/// Draws a tank whose inside begins at `corner`.
pub fn draw(canvas: &mut Canvas, water: &Water, corner: Vector2<f64>, view: View, scales: Scales) {
    let (size, gravity, depth) = (water.size(), scales.gravity.max(1.0), scales.depth);
    let wave_speed = (gravity * depth).sqrt();
    // The backdrop grows lighter towards the floor.
    let corners = [[0.0, 0.0], [size.x, 0.0], [size.x, size.y], [0.0, size.y], [0.0, 0.0]];
    let corners = corners.map(|offset| corner + Vector2::from(offset));
    let backdrop = |vertex| if vertex < 2 { Color::hex(0x18233a) } else { INSIDE };
    canvas.painted_mesh(&corners[..4], &[[0, 1, 2], [0, 2, 3]], Surface::Unlit, backdrop);

    let mut legend = None;
    on_grid(canvas, corner, water.dx(), |canvas| {
        match view {
            View::Surface => surface::draw(canvas, water, wave_speed),
            View::Particles => {
                let scale = ColorScale::new(ColorMap::Viridis, 0.0, scales.fastest * wave_speed);
                // Slow particles are dark, so they get something pale to stand on.
                canvas.image(inner_raster(&water.pressure), |i, j| {
                    Color::hex(0x6f8fc4).faded(0.7 * water.fill.shares[(i + 1, j + 1)].min(1.0))
                });
                let diameter = (0.55 * water.dx() / canvas.pixel_at(corner)).max(2.0);
                for particle in &water.particles {
                    canvas.dot(particle.position, diameter, scale.color_of(particle.velocity.norm()));
                }
                legend = Some((scale, "Speed (m/s)"));
            }
            View::Pressure => {
                let scale = ColorScale::new(ColorMap::Viridis, 0.0, 1.2e-3 * DENSITY * gravity * depth);
                canvas.image(Raster { smooth: false, ..inner_raster(&water.pressure) }, |i, j| {
                    let is_water = water.fill.shares[(i + 1, j + 1)] > SURFACE;
                    scale.color_of(1e-3 * water.pressure[(i + 1, j + 1)]).faded(f64::from(is_water))
                });
                legend = Some((scale, "Pressure (kPa)"));
            }
        }
        water.obstacle.iter().for_each(|obstacle| obstacle.draw(canvas));
    });
    canvas.polyline(corners, WALL, 3.0);
    legend.into_iter().for_each(|legend| draw_legend(canvas, legend));
    warn(canvas, &water.report, corner + Vector2::new(size.x / 2.0, size.y));
}
