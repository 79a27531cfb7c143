//! Cuts a grid into bands of whole rows, which threads can work on at once.

use std::ops::Range;

use crate::Field;

/// Work on fewer cells than this is over too soon to be worth sharing.
pub const MIN_SHARED_CELLS: usize = 6000;
/// About how many cells a band has, in a loop that calls a rule for each.
pub const BAND_CELLS: usize = 2000;
/// No band is thinner. Multigrid needs this much room to work at both of a band's edges.
pub const MIN_BAND_ROWS: usize = 10;

/// Some rows of a grid's values. Rows and indices are still counted from the bottom of the whole grid.
pub struct Band<'a, T = f64> {
    pub rows: Range<usize>,
    /// The index of the first of the `values`.
    pub first: usize,
    pub values: &'a mut [T],
    columns: usize,
}

impl<T> Band<'_, T> {
    /// Each row, after its number.
    #[inline]
    pub fn each_row(&mut self) -> impl Iterator<Item = (usize, &mut [T])> {
        self.rows.clone().zip(self.values.chunks_exact_mut(self.columns))
    }

    #[inline]
    pub fn part(&mut self, indices: &Range<usize>) -> &mut [T] {
        &mut self.values[indices.start - self.first..indices.end - self.first]
    }
}

/// Cuts rows of these `lengths` into bands of about `size` cells. Their number is even, so that two threads end together.
pub fn cut(lengths: impl ExactSizeIterator<Item = usize> + Clone, size: usize) -> Vec<Range<usize>> {
    let (rows, total) = (lengths.len(), lengths.clone().sum::<usize>());
    let wanted = (total / size).min(rows / MIN_BAND_ROWS).max(parallel::MIN_PIECES);
    let count = if total < MIN_SHARED_CELLS { 1 } else { wanted - wanted % 2 };
    let (mut bands, mut start, mut passed) = (Vec::with_capacity(count), 0, 0);
    for (j, length) in lengths.enumerate() {
        let is_full = passed * count >= total * (bands.len() + 1) && bands.len() + 1 < count;
        if is_full && j - start >= MIN_BAND_ROWS && rows - j >= MIN_BAND_ROWS {
            bands.push(start..j);
            start = j;
        }
        passed += length;
    }
    bands.push(start..rows);
    bands
}

/// Lends out the `values` of each of the `bands`, which are in order and do not overlap.
pub fn split<'a, T>(
    mut values: &'a mut [T],
    columns: usize,
    bands: &[Range<usize>],
) -> impl ExactSizeIterator<Item = Band<'a, T>> {
    let mut passed = 0;
    bands.iter().map(move |rows| {
        let (first, end) = (rows.start * columns, rows.end * columns);
        let (own, rest) = std::mem::take(&mut values)[first - passed..].split_at_mut(end - first);
        (values, passed) = (rest, end);
        Band { rows: rows.clone(), first, values: own, columns }
    })
}

impl<T: Send> Field<T> {
    pub(crate) fn bands(&self) -> Vec<Range<usize>> {
        cut(std::iter::repeat_n(self.columns, self.rows), BAND_CELLS)
    }

    /// Does `work` on each band of the field, on all threads.
    pub(crate) fn for_each_band(&mut self, work: impl Fn(Band<T>) + Sync) {
        let bands = self.bands();
        parallel::for_each(split(&mut self.values, self.columns, &bands), work);
    }

    /// Lets `change` alter each sample, given its column and row, on all threads.
    pub(crate) fn update(&mut self, change: impl Fn(usize, usize, &mut T) + Sync) {
        self.for_each_band(|mut band| {
            for (j, row) in band.each_row() {
                row.iter_mut().enumerate().for_each(|(i, value)| change(i, j, value));
            }
        });
    }
}
