//! The front of a collapsing column that is twice as high as it is wide, and a chart to compare it in.
//!
//! From J. C. Martin and W. J. Moyce, "An experimental study of the collapse of liquid columns on a rigid horizontal
//! plane", Philosophical Transactions of the Royal Society A 244 (1952), by way of a transcription.

use authoring::prelude::*;

/// Pairs of T = t √(2g / a) and Z = front / a, for a column of width a.
const POINTS: [[f64; 2]; 15] = [
    [0.41, 1.11],
    [0.84, 1.22],
    [1.19, 1.44],
    [1.43, 1.67],
    [1.63, 1.89],
    [1.83, 2.11],
    [1.98, 2.33],
    [2.2, 2.56],
    [2.32, 2.78],
    [2.51, 3.0],
    [2.65, 3.22],
    [2.83, 3.44],
    [2.98, 3.67],
    [3.11, 3.89],
    [3.33, 4.11],
];

/// The greatest T and Z that the chart shows.
pub const LAST_TIME: f64 = 4.0;
const FURTHEST: f64 = 6.0;

/// The measured Z at a scaled `time`, on straight lines between the points. It stays at the last of them.
pub fn front_at(time: f64) -> f64 {
    let mut before = [0.0, 1.0];
    for after in POINTS {
        if time <= after[0] {
            return before[1] + (after[1] - before[1]) * (time - before[0]) / (after[0] - before[0]);
        }
        before = after;
    }
    before[1]
}

/// Charts the measured points and a `history` of T and Z, in a box from `corner` of the given `size`.
pub fn draw_chart(canvas: &mut Canvas, corner: Vector2<f64>, size: Vector2<f64>, history: &[[f64; 2]]) {
    let at = |[t, z]: [f64; 2]| corner + size.component_mul(&Vector2::new(t / LAST_TIME, z / FURTHEST));
    for z in [0.0, 2.0, 4.0, 6.0] {
        canvas.line(at([0.0, z]), at([LAST_TIME, z]), Color::MUTED.faded(if z == 0.0 { 0.8 } else { 0.25 }), 1.0);
        canvas.label(at([0.0, z]), z.to_string(), Color::MUTED, Align::Left);
    }
    for t in [1.0, 2.0, 3.0, 4.0] {
        canvas.line(at([t, 0.0]), at([t, FURTHEST]), Color::MUTED.faded(0.25), 1.0);
        canvas.label(at([t, 0.0]), t.to_string(), Color::MUTED, Align::Below);
    }
    canvas.polyline(history.iter().copied().map(at), Color::SKY, 2.5);
    POINTS.into_iter().for_each(|point| canvas.dot(at(point), 7.0, Color::ORANGE));
    let beside = LAST_TIME + 0.08;
    canvas.label(at([0.0, FURTHEST + 0.7]), "Front, in widths a of the column", Color::INK, Align::Right);
    canvas.label(at([beside, 5.6]), "this run", Color::SKY, Align::Right);
    canvas.label(at([beside, 4.1]), "Martin and Moyce (1952)", Color::ORANGE, Align::Right);
    canvas.label(at([beside, 0.0]), "time t √(2g / a)", Color::MUTED, Align::Right);
}
