//! A symmetric five-point matrix, and the same equations on a grid of half as many cells a side.

use authoring::{Result, ensure};

use crate::{Field, Stencil};

/// Two coefficients are taken to be the same if they differ by less than this share.
pub const ROUNDING: f64 = 1e-12;

/// A coarse cell has two fine links on each side, and they span twice the distance.
const COARSE_LINK: f64 = 0.5;

/// A free surface does not move away when the cells grow, so the links to it weaken less.
const COARSE_LEAK: f64 = 0.7;

/// Each list has an entry for every cell, a row at a time. The outermost cells have no equation.
pub struct Matrix {
    pub columns: usize,
    pub rows: usize,
    /// The diagonal. It is zero where a cell has no equation.
    pub centre: Vec<f64>,
    /// The strength of the link to the cell on the right, which is minus the matrix's entry.
    pub right: Vec<f64>,
    /// The strength of the link to the cell above.
    pub above: Vec<f64>,
}

impl Matrix {
    fn zeros(columns: usize, rows: usize) -> Self {
        let zeros = vec![0.0; columns * rows];
        Self { columns, rows, centre: zeros.clone(), right: zeros.clone(), above: zeros }
    }

    /// Gathers the stencils, and says why if they cannot be a pressure equation.
    pub fn of(stencils: &Field<Option<Stencil>>) -> Result<Self> {
        let mut matrix = Self::zeros(stencils.columns, stencils.rows);
        let link = |there: f64, back: f64| {
            ensure!(
                (there - back).abs() <= 1e-6 * there.abs(),
                "the pressure cannot be solved for, because `stencil` is not symmetric: a cell gives its neighbour \
                 {there:.6}, and gets {back:.6} in return"
            );
            Ok(-there)
        };
        for (at, stencil) in stencils.values.iter().enumerate() {
            let Some(Stencil { centre, sides }) = stencil else { continue };
            ensure!(
                *centre >= 0.0,
                "the pressure cannot be solved for, because `stencil` gives a negative centre. It stands for minus the Laplacian"
            );
            matrix.centre[at] = *centre;
            if let Some(next) = &stencils.values[at + 1] {
                matrix.right[at] = link(sides.right, next.sides.left)?;
            }
            if let Some(next) = &stencils.values[at + stencils.columns] {
                matrix.above[at] = link(sides.above, next.sides.below)?;
            }
        }
        Ok(matrix)
    }

    /// The links of a cell: left, right, below and above.
    #[inline]
    pub fn links(&self, at: usize) -> [f64; 4] {
        [self.right[at - 1], self.right[at], self.above[at - self.columns], self.above[at]]
    }

    /// The index of the coarse cell that holds cell (`i`, `j`).
    #[inline]
    pub fn parent(&self, i: usize, j: usize) -> usize {
        j.div_ceil(2) * coarse_count(self.columns) + i.div_ceil(2)
    }

    /// Joins the cells in blocks of two by two. This needs no geometry, so it serves for any stencil and any surface.
    pub fn coarser(&self) -> Self {
        let mut coarse = Self::zeros(coarse_count(self.columns), coarse_count(self.rows));
        for j in 1..self.rows - 1 {
            for i in 1..self.columns - 1 {
                let at = j * self.columns + i;
                if self.centre[at] == 0.0 {
                    continue;
                }
                let (parent, links) = (self.parent(i, j), self.links(at));
                let leak = self.centre[at] - links.iter().sum::<f64>();
                if leak > 1e-6 * self.centre[at] {
                    coarse.centre[parent] += COARSE_LEAK * leak;
                }
                // Of each pair of opposite links, one stays within the block.
                let (across, up) = (links[usize::from(i % 2 == 0)], links[2 + usize::from(j % 2 == 0)]);
                coarse.centre[parent] += COARSE_LINK * (across + up);
                if i % 2 == 0 {
                    coarse.right[parent] += COARSE_LINK * across;
                }
                if j % 2 == 0 {
                    coarse.above[parent] += COARSE_LINK * up;
                }
            }
        }
        coarse
    }
}

/// Half as many inner cells, rounded up, and the two outermost.
fn coarse_count(count: usize) -> usize {
    (count - 2).div_ceil(2) + 2
}
