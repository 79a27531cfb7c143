//! The scenes: two of air on the grid alone, and two of water.

mod cavity;
mod contour;
mod smoke;
mod water;

use authoring::prelude::*;
use authoring::{ColorMap, ColorScale, Raster};
pub use cavity::Cavity;
pub use smoke::Smoke;
pub use water::{DamBreak, Tank};

use crate::pressure::Report;
use crate::{Field, Stagger};

/// The colour of a container's walls.
const WALL: Color = Color::hex(0x8792a5);

/// The words for the readouts that tell how the projection went.
const DIVERGENCE: (&str, &str) = ("divergence", "Divergence after (1/s)");
const DIVERGENCE_BEFORE: (&str, &str) = ("divergence_before", "Divergence before (1/s)");
const ITERATIONS: (&str, &str) = ("iterations", "Solver's iterations");

/// Draws in the grid's coordinates, so that the corner of its inner cells lands on `corner`.
fn on_grid(canvas: &mut Canvas, corner: Vector2<f64>, dx: f64, draw: impl FnOnce(&mut Canvas)) {
    canvas.transformed(Matrix4::new_translation(&corner.add_scalar(-dx).push(0.0)), draw);
}

/// The inner cells of a field on the cells' centres. Its cell (0, 0) is the field's (1, 1).
fn inner_raster<T>(cells: &Field<T>) -> Raster {
    debug_assert_eq!(cells.stagger, Stagger::Centre);
    let inner = [cells.columns - 2, cells.rows - 2];
    Raster::new([cells.dx; 2], inner.map(|count| (count + 1) as f64 * cells.dx), inner).smooth()
}

/// Warm colours for a number above zero and cool ones below it, on a scale that ends at `limit`.
fn signed_scale(limit: f64) -> ColorScale {
    ColorScale::new(ColorMap::Diverging, -limit, limit)
}

/// A legend on a dark plate, since a pale field may lie behind it.
fn draw_legend(canvas: &mut Canvas, (scale, title): (ColorScale, &str)) {
    let (size, pixel) = (canvas.size(), canvas.pixel_at([0.0; 2]));
    let at = |x: f64, y: f64| canvas.camera().target.xy() + pixel * Vector2::new(size.x / 2.0 - x, y);
    let half_height = (0.2 * size.y).min(130.0);
    let (low, high) = (at(112.0, -half_height - 14.0), at(0.0, half_height + 38.0));
    canvas.rectangle(low, high, Color::hex(0x1a1d25).faded(0.9));
    canvas.legend(scale, title);
}

/// Says above `top` what went wrong with the projection, if anything did.
fn warn(canvas: &mut Canvas, report: &Report, top: Vector2<f64>) {
    if let Some(warning) = report.warning() {
        canvas.label(top, warning, Color::ORANGE, Align::Above);
    }
}

fn divergence_plot() -> Plot {
    Plot::over_time("Largest divergence (1/s)", &["divergence_before", "divergence"]).logarithmic()
}
