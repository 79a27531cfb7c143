//! One grid of the multigrid hierarchy, laid out for speed.
//!
//! Cells are coloured like a chessboard. Those of one colour depend only on the other's, so their order changes nothing.

use std::ops::Range;

use super::layout::{BOTH, Irregular, Layout, RED, Strip};
use super::matrix::Matrix;
use crate::grid::{Band, MIN_BAND_ROWS, largest, split};

/// About how many cells a band has. Its unknowns and right side should fit in a core's own cache.
const BAND_CELLS: usize = 20_000;

/// The most passes that [`Level::in_passes`] has room for in every band.
pub const MAX_PASSES: usize = MIN_BAND_ROWS / 2;

pub struct Level {
    columns: usize,
    /// The strength of a link in open fluid.
    link: f64,
    layout: Layout,
    bands: Vec<Range<usize>>,
    /// The rows around each edge at which two bands meet.
    seams: Vec<Range<usize>>,
    /// For each band, ranges of indices that cover its fluid.
    stretches: Vec<Vec<Range<usize>>>,
}

impl Level {
    pub fn new(matrix: &Matrix) -> Self {
        let (columns, bands) = (matrix.columns, matrix.footprint.bands(BAND_CELLS));
        let stretches: Vec<_> = bands.iter().map(|rows| matrix.footprint.stretches(rows.clone(), columns)).collect();
        let link = stretches.iter().flatten().map(|cells| largest(&matrix.right[cells.clone()])).fold(0.0, f64::max);
        let seams = bands[1..].iter().map(|band| band.start - MAX_PASSES..band.start + MAX_PASSES).collect();
        Self { columns, link, layout: Layout::of(matrix, link, &bands), bands, seams, stretches }
    }

    /// A zero for each cell, up to the row above the fluid.
    pub fn zeros(&self) -> Vec<f64> {
        vec![0.0; self.height() * self.columns]
    }

    /// Does `work` on each band of some `vectors`, on all threads. It also gets the stretches of fluid in that band.
    pub fn map_bands<const N: usize, R: Send>(
        &self,
        vectors: [&mut [f64]; N],
        work: impl Fn([Band; N], &[Range<usize>]) -> R + Sync,
    ) -> Vec<R> {
        let mut vectors = vectors.map(|vector| split(vector, self.columns, &self.bands));
        let mut next = || vectors.each_mut().map(|bands| bands.next().expect("each band has its stretches"));
        parallel::map(self.stretches.iter().map(|stretches| (next(), stretches)), |(bands, own)| work(bands, own))
    }

    /// Gives `x` the result of making each of so many `passes` over all its rows in turn, but lets bands run ahead.
    ///
    /// `pass` gets its number and the rows to do. After the first, each reads the rows beside those, so a band keeps
    /// one more row away from its neighbours at each pass. The wedges that this leaves at the seams are done last.
    pub fn in_passes(&self, x: &mut [f64], passes: usize, pass: impl Fn(usize, Range<usize>, &mut Band) + Sync) {
        parallel::for_each(split(x, self.columns, &self.bands), |mut band| {
            let Range { start, end } = band.rows;
            let (below, above) = (usize::from(start > 0), usize::from(end < self.height()));
            (0..passes).for_each(|number| pass(number, start + below * number..end - above * number, &mut band));
        });
        parallel::for_each(split(x, self.columns, &self.seams), |mut seam| {
            let edge = seam.rows.start + MAX_PASSES;
            (1..passes).for_each(|number| pass(number, edge - number..edge + number, &mut seam));
        });
    }

    /// Solves the equation of each cell of one colour in some `rows`, with its neighbours held still.
    pub fn relax(&self, colour: usize, rows: Range<usize>, x: &mut Band, b: &[f64]) {
        let (scale, (strips, irregulars)) = (0.25 / self.link, self.layout.cells(colour, rows));
        for &Strip { first, count, .. } in strips {
            let (before, rest) = x.values.split_at_mut(first - x.first);
            let (row, after) = rest.split_at_mut(self.columns);
            let beside = pairs(before, before.len() - self.columns, count).iter().zip(pairs(after, 0, count));
            let mut left = before[before.len() - 1];
            for ((own, b), (below, above)) in
                pairs_mut(row, 0, count).iter_mut().zip(pairs(b, first, count)).zip(beside)
            {
                own[0] = scale * b[0] + 0.25 * ((left + own[1]) + (below[0] + above[0]));
                left = own[1];
            }
        }
        for cell in irregulars {
            let at = cell.at - x.first;
            x.values[at] = (b[cell.at] + self.pull(cell, x.values, at)) / cell.centre;
        }
    }

    /// Relaxes the red cells as though the black ones were all zero.
    pub fn begin(&self, x: &mut Band, b: &[f64]) {
        let (scale, (strips, irregulars)) = (0.25 / self.link, self.layout.cells(RED, x.rows.clone()));
        for &Strip { first, count, .. } in strips {
            let own = pairs_mut(x.values, first - x.first, count);
            own.iter_mut().zip(pairs(b, first, count)).for_each(|(x, b)| x[0] = scale * b[0]);
        }
        for cell in irregulars {
            x.values[cell.at - x.first] = b[cell.at] / cell.centre;
        }
    }

    /// Writes the matrix times `x` into a band of the `product`.
    pub fn multiply(&self, x: &[f64], product: &mut Band) {
        let (strips, irregulars) = self.layout.cells(BOTH, product.rows.clone());
        for &Strip { first, count, .. } in strips {
            let [own, left, right, below, above] =
                [first, first - 1, first + 1, first - self.columns, first + self.columns].map(|at| &x[at..][..count]);
            let (outputs, link) = (&mut product.values[first - product.first..][..count], self.link);
            for at in 0..count {
                outputs[at] = link * (4.0 * own[at] - (left[at] + right[at]) - (below[at] + above[at]));
            }
        }
        for cell in irregulars {
            product.values[cell.at - product.first] = cell.centre * x[cell.at] - self.pull(cell, x, cell.at);
        }
    }

    /// Adds the residual to each cell of a `coarse` band. The black cells have just been relaxed, so they have none.
    pub fn restrict(&self, x: &[f64], b: &[f64], coarse: &mut Band) {
        let fine_row = |j: usize| (2 * j).saturating_sub(1).min(self.height());
        let (strips, irregulars) = self.layout.cells(RED, fine_row(coarse.rows.start)..fine_row(coarse.rows.end));
        for strip in strips {
            let sums = coarse.values[strip.parent - coarse.first..][..strip.count].iter_mut();
            let residuals = pairs(b, strip.first, strip.count).iter().zip(self.products(strip, x));
            sums.zip(residuals).for_each(|(sum, (b, product))| *sum += b[0] - product);
        }
        for cell in irregulars {
            coarse.values[cell.parent - coarse.first] +=
                b[cell.at] + self.pull(cell, x, cell.at) - cell.centre * x[cell.at];
        }
    }

    /// Adds each coarse cell's correction to its red cells. The black ones are about to be relaxed.
    pub fn prolong(&self, coarse: &[f64], x: &mut Band) {
        let (strips, irregulars) = self.layout.cells(RED, x.rows.clone());
        for &Strip { first, count, parent } in strips {
            let own = pairs_mut(x.values, first - x.first, count);
            own.iter_mut().zip(&coarse[parent..]).for_each(|(x, change)| x[0] += change);
        }
        for cell in irregulars {
            x.values[cell.at - x.first] += coarse[cell.parent];
        }
    }

    fn height(&self) -> usize {
        self.bands[self.bands.len() - 1].end
    }

    #[inline(always)]
    fn products(&self, strip: &Strip, x: &[f64]) -> impl Iterator<Item = f64> {
        let (first, count, link) = (strip.first, strip.count, self.link);
        let row = pairs(x, first - 1, count).iter().zip(pairs(x, first, count));
        let beside = pairs(x, first - self.columns, count).iter().zip(pairs(x, first + self.columns, count));
        row.zip(beside).map(move |((left, own), (below, above))| {
            link * (4.0 * own[0] - (left[0] + own[1]) - (below[0] + above[0]))
        })
    }

    /// The values around `x[at]`, each times its link.
    #[inline(always)]
    fn pull(&self, Irregular { links, .. }: &Irregular, x: &[f64], at: usize) -> f64 {
        links[0] * x[at - 1] + links[1] * x[at + 1] + links[2] * x[at - self.columns] + links[3] * x[at + self.columns]
    }
}

/// Every second value from `first` on, each with the one after it.
#[inline]
fn pairs(values: &[f64], first: usize, count: usize) -> &[[f64; 2]] {
    &values[first..].as_chunks().0[..count]
}

#[inline]
fn pairs_mut(values: &mut [f64], first: usize, count: usize) -> &mut [[f64; 2]] {
    &mut values[first..].as_chunks_mut().0[..count]
}
