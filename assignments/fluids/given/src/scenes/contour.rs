//! Marching squares: the lines along which a field has one value, and the region in which it has more.

use authoring::prelude::*;

use crate::Field;

/// A corner of the region within one square.
#[derive(Clone, Copy, Default)]
pub struct Corner {
    pub point: Vector2<f64>,
    /// The nearest sample that is inside the region.
    pub sample: (usize, usize),
    is_on_contour: bool,
}

/// Calls `visit` with the part of each square of four samples in which `field` is above `level`. Each is convex.
pub fn for_each_piece(field: &Field, level: f64, mut visit: impl FnMut(&[Corner])) {
    let mut piece = Vec::with_capacity(6);
    for j in 0..field.rows - 1 {
        for i in 0..field.columns - 1 {
            let samples = [(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)];
            let heights = samples.map(|sample| field[sample] - level);
            if heights.iter().all(|&height| height <= 0.0) {
                continue;
            }
            let points = samples.map(|(i, j)| field.position(i, j));
            piece.clear();
            for (here, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
                let is_inside = heights[here] > 0.0;
                if is_inside {
                    piece.push(Corner { point: points[here], sample: samples[here], is_on_contour: false });
                }
                if is_inside != (heights[next] > 0.0) {
                    let point = points[here].lerp(&points[next], heights[here] / (heights[here] - heights[next]));
                    piece.push(Corner {
                        point,
                        sample: samples[if is_inside { here } else { next }],
                        is_on_contour: true,
                    });
                }
            }
            visit(&piece);
        }
    }
}

/// The sides of a piece that lie along the contour.
pub fn edges(piece: &[Corner]) -> impl Iterator<Item = [Corner; 2]> {
    let sides = (0..piece.len()).map(|index| [piece[index], piece[(index + 1) % piece.len()]]);
    sides.filter(|ends| ends.iter().all(|end| end.is_on_contour))
}
