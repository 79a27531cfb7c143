//! The I-shaped bar that the keyframe scene moves.

use authoring::prelude::*;

/// Draws the I-bar under a model matrix.
pub fn draw(canvas: &mut Canvas, model: Matrix4<f64>) {
    const RADIUS: f64 = 0.2;
    let (blue, cyan, magenta, green, yellow) = (0x3468f0, 0x22d6e6, 0xe040d0, 0x2fc84f, 0xf2dc32);
    canvas.transformed(model, |canvas| {
        canvas.tube([0.0, -1.0], [0.0, 1.0], RADIUS, Color::hex(blue));
        for (x, y, color) in [(1.0, 1.0, cyan), (-1.0, 1.0, magenta), (1.0, -1.0, green), (-1.0, -1.0, yellow)] {
            canvas.tube([0.0, y], [x, y], RADIUS, Color::hex(color));
        }
    });
}
