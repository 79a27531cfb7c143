//! Labels that keep out of each other's way, wherever the camera is.

use authoring::prelude::*;

/// A generous size for a letter, in pixels, since only the window knows its font.
const LETTER: Vector2<f64> = Vector2::new(10.0, 20.0);
const GAP: f64 = 7.0;
const SIDES: [(Align, [f64; 2]); 4] =
    [(Align::Above, [0.0, -1.0]), (Align::Below, [0.0, 1.0]), (Align::Right, [1.0, 0.0]), (Align::Left, [-1.0, 0.0])];

/// Puts each label on the first side of its point that is free. One with no free side is left out.
pub fn draw_apart(canvas: &mut Canvas, labels: impl Iterator<Item = (Vector3<f64>, String)>, color: Color) {
    let (camera, size) = (canvas.camera(), canvas.size());
    // The middle and half the size of each label so far.
    let mut taken: Vec<(Vector2<f64>, Vector2<f64>)> = Vec::new();
    for (point, text) in labels {
        let Some(at) = camera.project(point, size).filter(|at| *at >= Vector2::zeros() && *at <= size) else {
            continue;
        };
        let half = Vector2::new(LETTER.x * text.len() as f64, LETTER.y) / 2.0;
        let is_free = |middle: &Vector2<f64>| {
            taken.iter().all(|(other, reach)| ((middle - other).abs() - half - reach).max() >= 0.0)
        };
        let places = SIDES.map(|(side, way)| (side, at + half.add_scalar(GAP).component_mul(&Vector2::from(way))));
        if let Some((side, middle)) = places.into_iter().find(|(_, middle)| is_free(middle)) {
            canvas.label(point, text, color, side);
            taken.push((middle, half));
        }
    }
}
