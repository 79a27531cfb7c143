//! One grid of the multigrid hierarchy, laid out for speed.
//!
//! Cells are coloured like a chessboard. Those of one colour depend only on the other's, so their order changes nothing.

use std::ops::Range;

use super::layout::{BLACK, Irregular, Layout, RED, Strip};
use super::matrix::Matrix;
use super::order;
use crate::grid::{Band, Footprint, MIN_BAND_ROWS, largest, split};

/// About how many cells a band has. Its unknowns and right side should fit in a core's own cache.
const BAND_CELLS: usize = 20_000;

/// The most passes that [`Level::in_passes`] has room for in every band.
pub const MAX_PASSES: usize = MIN_BAND_ROWS / 2;

pub struct Level {
    columns: usize,
    /// The strength of a link in open fluid.
    link: f64,
    pub footprint: Footprint,
    layout: Layout,
    bands: Vec<Range<usize>>,
    /// The rows around each edge at which two bands meet.
    seams: Vec<Range<usize>>,
    /// For each band, ranges of indices that cover its fluid.
    stretches: Vec<Vec<Range<usize>>>,
}

impl Level {
    pub fn new(matrix: &Matrix) -> Self {
        let (columns, footprint) = (matrix.columns, matrix.footprint.clone());
        let bands = footprint.bands(BAND_CELLS);
        let stretches = bands.iter().map(|rows| order::stretches(&footprint, rows.clone(), columns)).collect();
        let links_in = |j: usize| &matrix.right[j * columns..][footprint.span(j)];
        let link = (0..footprint.height()).map(|j| largest(links_in(j))).fold(0.0, f64::max);
        let seams = bands[1..].iter().map(|band| band.start - MAX_PASSES..band.start + MAX_PASSES).collect();
        Self { columns, link, footprint, layout: Layout::of(matrix, link, &bands), bands, seams, stretches }
    }

    /// A zero for each cell, up to the row above the fluid.
    pub fn zeros(&self) -> Vec<f64> {
        vec![0.0; self.footprint.height() * self.columns]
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
            let (below, above) = (usize::from(start > 0), usize::from(end < self.footprint.height()));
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
        for &Strip { first, count, left, .. } in strips {
            let (before, rest) = x.values.split_at_mut(first - x.first);
            let (own, after) = rest.split_at_mut(count);
            let beside = if left < first { &before[left - x.first..] } else { &after[left - first - count..] };
            let (below, above) = (&before[before.len() - self.columns..], &after[self.columns - count..]);
            relax_strip(own, scale, &b[first..], beside, below, above);
        }
        for cell in irregulars {
            x.values[cell.at - x.first] = (b[cell.at] + self.pull(cell, x.values, x.first)) / cell.centre;
        }
    }

    /// Relaxes the red cells as though the black ones were all zero.
    pub fn begin(&self, x: &mut Band, b: &[f64]) {
        let (scale, (strips, irregulars)) = (0.25 / self.link, self.layout.cells(RED, x.rows.clone()));
        for &Strip { first, count, .. } in strips {
            x.part(&(first..first + count)).iter_mut().zip(&b[first..]).for_each(|(x, b)| *x = scale * b);
        }
        for cell in irregulars {
            x.values[cell.at - x.first] = b[cell.at] / cell.centre;
        }
    }

    /// Writes the matrix times `x` into a band of the `product`.
    pub fn multiply(&self, x: &[f64], product: &mut Band) {
        for (strips, irregulars) in [RED, BLACK].map(|colour| self.layout.cells(colour, product.rows.clone())) {
            for strip in strips {
                let outputs = product.values[strip.first - product.first..].iter_mut();
                outputs.zip(self.products(strip, x)).for_each(|(output, value)| *output = value);
            }
            for cell in irregulars {
                product.values[cell.at - product.first] = cell.centre * x[cell.at] - self.pull(cell, x, 0);
            }
        }
    }

    /// Adds the residual to each cell of a `coarse` band. The black cells have just been relaxed, so they have none.
    pub fn restrict(&self, x: &[f64], b: &[f64], coarse: &mut Band) {
        let fine_row = |j: usize| (2 * j).saturating_sub(1).min(self.footprint.height());
        let (strips, irregulars) = self.layout.cells(RED, fine_row(coarse.rows.start)..fine_row(coarse.rows.end));
        let mut room = vec![0.0; self.columns / 2];
        for strip in strips {
            let (residuals, parts) = (&mut room[..strip.count], b[strip.first..].iter().zip(self.products(strip, x)));
            residuals.iter_mut().zip(parts).for_each(|(residual, (b, product))| *residual = b - product);
            let (twos, last) = residuals.as_chunks::<2>();
            for (which, parent) in strip.parents.into_iter().enumerate().take(strip.count) {
                let sums = &mut coarse.values[parent - coarse.first..];
                sums.iter_mut().zip(twos).for_each(|(sum, two)| *sum += two[which]);
                last.get(which).into_iter().for_each(|residual| sums[twos.len()] += residual);
            }
        }
        for cell in irregulars {
            coarse.values[cell.parent - coarse.first] += b[cell.at] + self.pull(cell, x, 0) - cell.centre * x[cell.at];
        }
    }

    /// Adds each coarse cell's correction to its red cells. The black ones are about to be relaxed.
    pub fn prolong(&self, coarse: &[f64], x: &mut Band) {
        let (strips, irregulars) = self.layout.cells(RED, x.rows.clone());
        for &Strip { first, count, parents, .. } in strips {
            let (twos, last) = x.part(&(first..first + count)).as_chunks_mut::<2>();
            for (two, changes) in twos.iter_mut().zip(coarse[parents[0]..].iter().zip(&coarse[parents[1]..])) {
                (two[0], two[1]) = (two[0] + changes.0, two[1] + changes.1);
            }
            last.iter_mut().for_each(|x| *x += coarse[parents[0] + count / 2]);
        }
        for cell in irregulars {
            x.values[cell.at - x.first] += coarse[cell.parent];
        }
    }

    #[inline(always)]
    fn products(&self, &Strip { first, count, left, .. }: &Strip, x: &[f64]) -> impl Iterator<Item = f64> {
        let (from, link) = (|at: usize| x[at..][..count].iter(), self.link);
        let (beside, upright) =
            (from(left).zip(from(left + 1)), from(first - self.columns).zip(from(first + self.columns)));
        let around = from(first).zip(beside.zip(upright));
        around.map(move |(own, ((left, right), (below, above)))| link * (4.0 * own - (left + right) - (below + above)))
    }

    /// The neighbours' values, each times its link. `x` begins at the index `first`.
    #[inline(always)]
    fn pull(&self, cell: &Irregular, x: &[f64], first: usize) -> f64 {
        let (at, left, links) = (cell.at - first, cell.left - first, &cell.links);
        links[0] * x[left] + links[1] * x[left + 1] + links[2] * x[at - self.columns] + links[3] * x[at + self.columns]
    }
}

/// As a function's arguments, the slices are known not to overlap, which lets the compiler do several cells at once.
#[inline]
fn relax_strip(own: &mut [f64], scale: f64, b: &[f64], beside: &[f64], below: &[f64], above: &[f64]) {
    let around = beside.iter().zip(&beside[1..]).zip(below.iter().zip(above));
    for ((own, b), ((left, right), (below, above))) in own.iter_mut().zip(b).zip(around) {
        *own = scale * b + 0.25 * ((left + right) + (below + above));
    }
}
