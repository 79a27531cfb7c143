//! The part of a grid that holds fluid. Water leaves most of its tank empty, and loops skip the rest.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::bands;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Footprint {
    /// For each row, the columns from its first cell of fluid to its last. Only one row follows the last that has any.
    spans: Vec<Range<usize>>,
}

impl Footprint {
    /// The last of the `spans` is empty, as the top row of a grid is never fluid.
    pub fn new(mut spans: Vec<Range<usize>>) -> Self {
        spans.truncate(spans.iter().rposition(|span| !span.is_empty()).unwrap_or(0) + 2);
        Self { spans }
    }

    /// The number of rows up to the one above the fluid.
    pub fn height(&self) -> usize {
        self.spans.len()
    }

    #[inline]
    pub fn span(&self, j: usize) -> Range<usize> {
        self.spans.get(j).cloned().unwrap_or_default()
    }

    /// The columns that cover the spans of row `j` and of the row below it.
    #[inline]
    pub fn span_with_lower(&self, j: usize) -> Range<usize> {
        match [self.span(j.saturating_sub(1)), self.span(j)] {
            [empty, span] | [span, empty] if empty.is_empty() => span,
            [lower, upper] => lower.start.min(upper.start)..lower.end.max(upper.end),
        }
    }

    /// The columns of the faces across an `axis` in row `j` that may touch fluid.
    #[inline]
    pub fn faces(&self, axis: usize, j: usize) -> Range<usize> {
        let span = self.span(j);
        if axis == 0 { span.start..span.end + usize::from(!span.is_empty()) } else { self.span_with_lower(j) }
    }

    /// Bands of rows with about `size` cells of the footprint in each.
    pub fn bands(&self, size: usize) -> Vec<Range<usize>> {
        bands::cut(self.spans.iter().map(Range::len), size)
    }

    /// The footprint on a grid whose inner cells are blocks of two by two of this one's.
    pub fn coarser(&self) -> Self {
        let halved = |span: Range<usize>| if span.is_empty() { span } else { span.start.div_ceil(2)..span.end / 2 + 1 };
        Self::new((0..self.height() / 2 + 2).map(|j| halved(self.span_with_lower(2 * j))).collect())
    }
}
