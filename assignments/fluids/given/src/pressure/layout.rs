//! Sorts the cells of a matrix by colour and by row, and finds the runs of open fluid among them.

use std::ops::Range;

use super::matrix::{Matrix, ROUNDING};
use super::order::place;

/// The cells of one colour along part of a row, where all have the stencil of open fluid. These need no stored coefficients.
pub struct Strip {
    pub first: usize,
    pub count: usize,
    /// The cell to the left of the first. The cell to its right comes next, and is to the left of the second.
    pub left: usize,
    /// The coarse cells that hold the first two. The parent of each later cell follows that of the last but one.
    pub parents: [usize; 2],
}

/// A cell beside a wall or a surface.
pub struct Irregular {
    pub at: usize,
    /// The cell to its left. The one to its right comes next.
    pub left: usize,
    pub parent: usize,
    pub centre: f64,
    pub links: [f64; 4],
}

pub const RED: usize = 0;
pub const BLACK: usize = 1;

/// The cells of each colour.
pub struct Layout([Cells; 2]);

#[derive(Default)]
struct Cells {
    strips: Vec<Strip>,
    irregulars: Vec<Irregular>,
    /// How many strips and irregular cells there are up to the end of each row.
    ends: Vec<[usize; 2]>,
}

impl Layout {
    /// `link` is the strength of a link in open fluid.
    pub fn of(matrix: &Matrix, link: f64, bands: &[Range<usize>]) -> Self {
        let parts = parallel::map(bands, |rows| Self::of_rows(matrix, link, rows.clone()));
        parts.into_iter().reduce(Self::followed_by).expect("a grid has at least one band")
    }

    /// The cells of one colour in some `rows`.
    #[inline]
    pub fn cells(&self, colour: usize, rows: Range<usize>) -> (&[Strip], &[Irregular]) {
        let Cells { strips, irregulars, ends } = &self.0[colour];
        let before = |j: usize| j.checked_sub(1).map_or([0; 2], |last| ends[last]);
        let (from, to) = (before(rows.start), before(rows.end));
        (&strips[from[0]..to[0]], &irregulars[from[1]..to[1]])
    }

    fn of_rows(matrix: &Matrix, link: f64, rows: Range<usize>) -> Self {
        let mut colours: [Cells; 2] = Default::default();
        let columns = matrix.columns;
        let is_near = |value: f64, usual: f64| (value - usual).abs() <= ROUNDING * usual;
        for j in rows {
            for i in matrix.footprint.span(j).filter(|i| matrix.centre[j * columns + i] > 0.0) {
                let (centre, links) = (matrix.centre[j * columns + i], matrix.links(j * columns + i));
                let (at, cells) = (place(i, j, columns), &mut colours[(i + j) % 2]);
                let is_open = is_near(centre, 4.0 * link) && links.iter().all(|&own| is_near(own, link));
                match cells.strips.last_mut() {
                    Some(strip) if is_open && strip.first + strip.count == at => strip.count += 1,
                    _ => {
                        let (left, parents) = (place(i - 1, j, columns), [i, i + 2].map(|i| matrix.parent(i, j)));
                        if is_open {
                            cells.strips.push(Strip { first: at, count: 1, left, parents });
                        } else {
                            cells.irregulars.push(Irregular { at, left, parent: parents[0], centre, links });
                        }
                    }
                }
            }
            colours.iter_mut().for_each(|cells| cells.ends.push([cells.strips.len(), cells.irregulars.len()]));
        }
        Self(colours)
    }

    fn followed_by(mut self, next: Self) -> Self {
        for (cells, next) in self.0.iter_mut().zip(next.0) {
            let before = [cells.strips.len(), cells.irregulars.len()];
            cells.ends.extend(next.ends.iter().map(|end| [before[0] + end[0], before[1] + end[1]]));
            cells.strips.extend(next.strips);
            cells.irregulars.extend(next.irregulars);
        }
        self
    }
}
