//! One grid of the multigrid hierarchy, laid out for speed.
//!
//! Cells are coloured like a chessboard. Those of one colour depend only on the other's, so their order changes nothing.

use super::matrix::{Matrix, ROUNDING};

pub const RED: usize = 0;
pub const BLACK: usize = 1;

/// Every second cell along part of a row, where all have the stencil of open fluid. These need no stored coefficients.
struct Strip {
    first: usize,
    count: usize,
    /// The coarse cell that holds the first. The others' follow it.
    parent: usize,
}

/// A cell beside a wall or a surface.
struct Irregular {
    at: usize,
    parent: usize,
    centre: f64,
    links: [f64; 4],
}

pub struct Level {
    columns: usize,
    /// The strength of a link in open fluid.
    link: f64,
    strips: [Vec<Strip>; 2],
    irregulars: [Vec<Irregular>; 2],
}

impl Level {
    pub fn new(matrix: &Matrix) -> Self {
        let link = crate::grid::largest(&matrix.right);
        let mut level =
            Self { columns: matrix.columns, link, strips: Default::default(), irregulars: Default::default() };
        let is_near = |value: f64, usual: f64| (value - usual).abs() <= ROUNDING * usual;
        for j in 1..matrix.rows - 1 {
            for i in (1..matrix.columns - 1).filter(|i| matrix.centre[j * matrix.columns + i] > 0.0) {
                let (at, colour) = (j * matrix.columns + i, (i + j) % 2);
                let (centre, links) = (matrix.centre[at], matrix.links(at));
                if !is_near(centre, 4.0 * link) || !links.iter().all(|&own| is_near(own, link)) {
                    level.irregulars[colour].push(Irregular { at, parent: matrix.parent(i, j), centre, links });
                    continue;
                }
                match level.strips[colour].last_mut() {
                    Some(strip) if strip.first + 2 * strip.count == at => strip.count += 1,
                    _ => level.strips[colour].push(Strip { first: at, count: 1, parent: matrix.parent(i, j) }),
                }
            }
        }
        level
    }

    /// Solves the equation of each cell of one colour, with its neighbours held still.
    pub fn relax(&self, colour: usize, x: &mut [f64], b: &[f64]) {
        let scale = 0.25 / self.link;
        for &Strip { first, count, .. } in &self.strips[colour] {
            let (before, rest) = x.split_at_mut(first);
            let (row, after) = rest.split_at_mut(self.columns);
            let beside = pairs(before, first - self.columns, count).iter().zip(pairs(after, 0, count));
            let mut left = before[first - 1];
            for ((own, b), (below, above)) in
                pairs_mut(row, 0, count).iter_mut().zip(pairs(b, first, count)).zip(beside)
            {
                own[0] = scale * b[0] + 0.25 * ((left + own[1]) + (below[0] + above[0]));
                left = own[1];
            }
        }
        for cell in &self.irregulars[colour] {
            x[cell.at] = (b[cell.at] + self.pull(cell, x)) / cell.centre;
        }
    }

    /// Relaxes the red cells as though the black ones were all zero.
    pub fn begin(&self, x: &mut [f64], b: &[f64]) {
        let scale = 0.25 / self.link;
        for &Strip { first, count, .. } in &self.strips[RED] {
            pairs_mut(x, first, count).iter_mut().zip(pairs(b, first, count)).for_each(|(x, b)| x[0] = scale * b[0]);
        }
        for cell in &self.irregulars[RED] {
            x[cell.at] = b[cell.at] / cell.centre;
        }
    }

    /// Writes the matrix times `x` into the cells of one colour.
    pub fn multiply(&self, colour: usize, x: &[f64], product: &mut [f64]) {
        for strip in &self.strips[colour] {
            let outputs = pairs_mut(product, strip.first, strip.count).iter_mut();
            outputs.zip(self.products(strip, x)).for_each(|(output, value)| output[0] = value);
        }
        for cell in &self.irregulars[colour] {
            product[cell.at] = cell.centre * x[cell.at] - self.pull(cell, x);
        }
    }

    /// Sums the residual over each coarse cell. The black cells have just been relaxed, so they have none.
    pub fn restrict(&self, x: &[f64], b: &[f64], coarse: &mut [f64]) {
        coarse.fill(0.0);
        for strip in &self.strips[RED] {
            let sums = coarse[strip.parent..][..strip.count].iter_mut().zip(pairs(b, strip.first, strip.count));
            sums.zip(self.products(strip, x)).for_each(|((sum, b), product)| *sum += b[0] - product);
        }
        for cell in &self.irregulars[RED] {
            coarse[cell.parent] += b[cell.at] + self.pull(cell, x) - cell.centre * x[cell.at];
        }
    }

    /// Adds each coarse cell's correction to its red cells. The black ones are about to be relaxed.
    pub fn prolong(&self, coarse: &[f64], x: &mut [f64]) {
        for &Strip { first, count, parent } in &self.strips[RED] {
            pairs_mut(x, first, count).iter_mut().zip(&coarse[parent..]).for_each(|(x, change)| x[0] += change);
        }
        for cell in &self.irregulars[RED] {
            x[cell.at] += coarse[cell.parent];
        }
    }

    #[inline]
    fn products(&self, strip: &Strip, x: &[f64]) -> impl Iterator<Item = f64> {
        let (first, count, link) = (strip.first, strip.count, self.link);
        let row = pairs(x, first - 1, count).iter().zip(pairs(x, first, count));
        let beside = pairs(x, first - self.columns, count).iter().zip(pairs(x, first + self.columns, count));
        row.zip(beside).map(move |((left, own), (below, above))| {
            link * (4.0 * own[0] - (left[0] + own[1]) - (below[0] + above[0]))
        })
    }

    /// The neighbours' values, each times its link.
    #[inline(always)]
    fn pull(&self, Irregular { at, links, .. }: &Irregular, x: &[f64]) -> f64 {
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
