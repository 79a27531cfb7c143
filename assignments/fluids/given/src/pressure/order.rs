//! The order in which multigrid stores a grid: each row has its even columns first, and then its odd ones.
//!
//! The cells of one colour in a row then lie together, as do their neighbours, so the processor can do several at once.

use std::ops::Range;

use crate::grid::{Band, Footprint};

/// A gap of fewer cells than this is quicker to work through than to skip.
const MIN_GAP: usize = 48;

/// The index of cell (`i`, `j`) in a grid with so many `columns`.
#[inline]
pub fn place(i: usize, j: usize, columns: usize) -> usize {
    j * columns + i % 2 * columns.div_ceil(2) + i / 2
}

/// Ranges of indices that cover the `footprint` in some `rows`.
pub fn stretches(footprint: &Footprint, rows: Range<usize>, columns: usize) -> Vec<Range<usize>> {
    let mut stretches: Vec<Range<usize>> = Vec::new();
    for (j, pairs) in rows.map(|j| (j, pairs(footprint, j))).filter(|(_, pairs)| !pairs.is_empty()) {
        for first in [0, 1].map(|parity| place(2 * pairs.start + parity, j, columns)) {
            match stretches.last_mut() {
                Some(last) if first - last.end < MIN_GAP => last.end = first + pairs.len(),
                _ => stretches.push(first..first + pairs.len()),
            }
        }
    }
    stretches
}

/// Copies the `footprint` of a `field`, whose columns are in their own order, into a band that is in this one.
pub fn gather(footprint: &Footprint, field: &[f64], sorted: &mut Band) {
    for (j, row) in sorted.each_row() {
        let (pairs, columns) = (pairs(footprint, j), row.len());
        let (evens, odds) = row.split_at_mut(columns.div_ceil(2));
        let sources = &field[j * columns..].as_chunks::<2>().0[pairs.clone()];
        for ((even, odd), source) in evens[pairs.clone()].iter_mut().zip(&mut odds[pairs]).zip(sources) {
            (*even, *odd) = (source[0], source[1]);
        }
    }
}

/// The reverse of [`gather`].
pub fn scatter(footprint: &Footprint, sorted: &[f64], field: &mut Band) {
    for (j, row) in field.each_row() {
        let (pairs, columns) = (pairs(footprint, j), row.len());
        let (evens, odds) = sorted[j * columns..].split_at(columns.div_ceil(2));
        let targets = &mut row.as_chunks_mut::<2>().0[pairs.clone()];
        for ((even, odd), target) in evens[pairs.clone()].iter().zip(&odds[pairs]).zip(targets) {
            (target[0], target[1]) = (*even, *odd);
        }
    }
}

/// The pairs of an even and an odd column that cover the footprint in row `j`.
fn pairs(footprint: &Footprint, j: usize) -> Range<usize> {
    let span = footprint.span(j);
    span.start / 2..span.end.div_ceil(2)
}
