//! Figures of matrices and grids.

use authoring::{Color, ColorMap, ColorScale};
use numerics::nalgebra::Vector3;

use super::{Figure, Form, View};

/// A matrix with more rows or columns than this has no room for its numbers, and is shown by colour.
const MAX_NUMBERED: usize = 12;

impl Figure {
    /// A figure of matrices, one below another.
    pub fn table(caption: impl Into<String>) -> Self {
        Self { view: View::Table, ..Self::space(caption) }
    }

    /// Adds a matrix, given row by row. Columns with no `headings` are numbered. Wrong entries are marked.
    pub fn matrix(&mut self, name: &str, rows: &[Vec<f64>], headings: &[&str]) {
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        let longest_side = rows.len().max(columns);
        let (is_numbered, stride) = (longest_side <= MAX_NUMBERED, longest_side.div_ceil(MAX_NUMBERED).max(1));
        let margin = stride as f64;
        let top = self.marks.iter().map(|mark| mark.points[0].y - 2.2 * margin).fold(0.0, f64::min);

        self.text([-margin, top + 0.8 * margin], name, Color::INK);
        for column in (0..columns).step_by(stride) {
            let heading = headings.get(column).map_or(column.to_string(), ToString::to_string);
            self.text([column as f64, top + 0.8 * margin], &heading, Color::MUTED);
        }
        let size = rows.iter().flatten().fold(1e-12, |size: f64, value| size.max(value.abs()));
        let scale = ColorScale::new(ColorMap::Diverging, -size, size);
        for (row, values) in rows.iter().enumerate() {
            let y = top - row as f64;
            if rows.len() > 1 && row.is_multiple_of(stride) {
                self.text([-margin, y], &format!("row {row}"), Color::MUTED);
            }
            for (column, &value) in values.iter().enumerate() {
                let color = if is_numbered { Color::INK } else { scale.color_of(value) };
                self.add(Form::Cell { value, is_numbered }, vec![Vector3::new(column as f64, y, 0.0)], "", color);
            }
        }
    }
}
