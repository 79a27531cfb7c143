//! How the flat pendulums look.

use authoring::prelude::*;

pub fn draw_chain(canvas: &mut Canvas, positions: impl Iterator<Item = Vector2<f64>> + Clone) {
    for (top, bottom) in [Vector2::zeros()].into_iter().chain(positions.clone()).zip(positions.clone()) {
        draw_spring(canvas, top, bottom);
    }
    canvas.ball([0.0, 0.0], 0.14, Color::MUTED);
    for (index, position) in positions.enumerate() {
        canvas.pickable(index, |canvas| canvas.ball(position, 0.34, Color::nth(index)));
    }
}

/// A zigzag, which reads as a spring at any stretch.
fn draw_spring(canvas: &mut Canvas, top: Vector2<f64>, bottom: Vector2<f64>) {
    const CORNERS: u32 = 16;
    let Some(along) = (bottom - top).try_normalize(0.0) else { return };
    // The straight ends clear the bobs.
    let lead = along * (0.25 * (bottom - top).norm()).min(0.45);
    let (first, last, side) = (top + lead, bottom - lead, 0.18 * Vector2::new(-along.y, along.x));
    let corners = (0..CORNERS).map(|corner| {
        first.lerp(&last, (f64::from(corner) + 0.5) / f64::from(CORNERS)) + if corner % 2 == 0 { side } else { -side }
    });
    canvas.polyline([top, first].into_iter().chain(corners).chain([last, bottom]), Color::INK, 2.5);
}
