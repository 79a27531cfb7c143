//! Draws a case that has no picture of its own: each output's value on a number line, beside the reference's.

use authoring::draw::{tick_label, tick_spacing, ticks};
use authoring::prelude::*;
use serde_json::Value;

use super::leaf;
use crate::compare;

const MAX_LINES: usize = 16;

pub fn draw(canvas: &mut Canvas, reference_rows: &[Value], own_rows: &[Value], row: usize) {
    let [mut reference, own] =
        [reference_rows, own_rows].map(|rows| rows.get(row).map(compare::leaves).unwrap_or_default());
    if reference.len() > MAX_LINES {
        let error = |(name, value): &(String, f64)| (value - leaf(&own, name)).abs();
        reference.sort_by(|a, b| error(b).total_cmp(&error(a)));
        reference.truncate(MAX_LINES);
    }
    let values = reference.iter().flat_map(|(name, value)| [*value, leaf(&own, name)]);
    let (low, high) = values.fold((0.0f64, 1e-12f64), |(low, high), value| (low.min(value), high.max(value)));
    let x_of = |value: f64| -0.45 + 1.3 * (value - low) / (high - low);
    let half_height = 0.05 * (reference.len() + 1) as f64;

    let spacing = tick_spacing((high - low) / 7.0);
    for tick in ticks(low, high, spacing) {
        canvas.line([x_of(tick), -half_height], [x_of(tick), half_height], Color::MUTED.faded(0.3), 1.0);
        canvas.label([x_of(tick), -half_height], tick_label(tick, spacing), Color::MUTED, Align::Below);
    }
    for (index, (name, expected)) in reference.iter().enumerate() {
        let y = half_height - 0.1 * (index + 1) as f64;
        canvas.label([-0.5, y], name, Color::INK, Align::Left);
        canvas.dot([x_of(*expected), y], 20.0, Color::SKY.faded(0.38));
        if own.iter().any(|(known, _)| known == name) {
            let actual = x_of(leaf(&own, name));
            canvas.dot([actual, y], 10.0, Color::SKY);
            canvas.arrow([x_of(*expected), y], [actual - x_of(*expected), 0.0], Color::RED);
        }
    }
}
