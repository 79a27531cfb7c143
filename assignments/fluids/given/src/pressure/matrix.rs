//! A symmetric five-point matrix, and the same equations on a grid of half as many cells a side.

use authoring::{Result, ensure};

use super::order::place;
use super::stencils::Stencils;
use crate::Stencil;
use crate::grid::{BAND_CELLS, Domain, Footprint, split};

/// Two coefficients are taken to be the same if they differ by less than this share.
pub const ROUNDING: f64 = 1e-12;

/// A coarse cell has two fine links on each side, and they span twice the distance.
const COARSE_LINK: f64 = 0.5;

/// A free surface does not move away when the cells grow, so the links to it weaken less.
const COARSE_LEAK: f64 = 0.7;

/// Each list has an entry for every cell, a row at a time, as high as the footprint. The outermost cells have no equation.
pub struct Matrix {
    pub columns: usize,
    pub rows: usize,
    pub footprint: Footprint,
    /// The diagonal. It is zero where a cell has no equation.
    pub centre: Vec<f64>,
    /// The strength of the link to the cell on the right, which is minus the matrix's entry.
    pub right: Vec<f64>,
    /// The strength of the link to the cell above.
    pub above: Vec<f64>,
}

impl Matrix {
    /// Lets `fill` write each row of `centre`, `right` and `above`, on all threads. They begin as zeros.
    fn by_rows(
        [columns, rows]: [usize; 2],
        footprint: Footprint,
        fill: impl Fn(usize, [&mut [f64]; 3]) -> Result<()> + Sync,
    ) -> Result<Self> {
        let bands = footprint.bands(BAND_CELLS);
        let [mut centre, mut right, mut above] = [(); 3].map(|()| vec![0.0; columns * footprint.height()]);
        let [centres, rights, aboves] = [&mut centre, &mut right, &mut above].map(|list| split(list, columns, &bands));
        let results = parallel::map(centres.zip(rights).zip(aboves), |((mut centres, mut rights), mut aboves)| {
            let mut rows = centres.each_row().zip(rights.each_row()).zip(aboves.each_row());
            rows.try_for_each(|(((j, centre), (_, right)), (_, above))| fill(j, [centre, right, above]))
        });
        results.into_iter().collect::<Result<()>>()?;
        Ok(Self { columns, rows, footprint, centre, right, above })
    }

    /// Gathers the stencils, and says why if they cannot be a pressure equation.
    pub fn of(stencils: &Stencils, domain: &Domain) -> Result<Self> {
        let link = |there: f64, back: f64| {
            ensure!(
                (there - back).abs() <= 1e-6 * there.abs(),
                "the pressure cannot be solved for, because `stencil` is not symmetric: a cell gives its neighbour \
                 {there:.6}, and gets {back:.6} in return"
            );
            Ok(-there)
        };
        Self::by_rows(domain.cells(), domain.footprint().clone(), |j, [centres, rights, aboves]| {
            for i in domain.footprint().span(j) {
                let Some(Stencil { centre, sides }) = stencils.get(i, j) else { continue };
                ensure!(
                    *centre >= 0.0,
                    "the pressure cannot be solved for, because `stencil` gives a negative centre. It stands for minus the Laplacian"
                );
                centres[i] = *centre;
                if let Some(next) = stencils.get(i + 1, j) {
                    rights[i] = link(sides.right, next.sides.left)?;
                }
                if let Some(next) = stencils.get(i, j + 1) {
                    aboves[i] = link(sides.above, next.sides.below)?;
                }
            }
            Ok(())
        })
    }

    /// The links of a cell: left, right, below and above.
    #[inline]
    pub fn links(&self, at: usize) -> [f64; 4] {
        [self.right[at - 1], self.right[at], self.above[at - self.columns], self.above[at]]
    }

    /// Where multigrid stores the coarse cell that holds cell (`i`, `j`).
    #[inline]
    pub fn parent(&self, i: usize, j: usize) -> usize {
        place(i.div_ceil(2), j.div_ceil(2), coarse_count(self.columns))
    }

    /// Joins the cells in blocks of two by two. This needs no geometry, so it serves for any stencil and any surface.
    pub fn coarser(&self) -> Self {
        let cells = [self.columns, self.rows].map(coarse_count);
        let coarse = Self::by_rows(cells, self.footprint.coarser(), |coarse_row, mut lists| {
            ((2 * coarse_row).saturating_sub(1)..=2 * coarse_row).for_each(|j| self.add_row_to(j, &mut lists));
            Ok(())
        });
        coarse.expect("joining cells cannot fail")
    }

    /// Adds row `j` to the coarse row that holds it.
    fn add_row_to(&self, j: usize, [centre, right, above]: &mut [&mut [f64]; 3]) {
        for i in self.footprint.span(j) {
            let at = j * self.columns + i;
            if self.centre[at] == 0.0 {
                continue;
            }
            let (parent, links) = (i.div_ceil(2), self.links(at));
            let leak = self.centre[at] - links.iter().sum::<f64>();
            if leak > 1e-6 * self.centre[at] {
                centre[parent] += COARSE_LEAK * leak;
            }
            // One link of each opposite pair stays within the block.
            let (is_right, is_upper) = (i.is_multiple_of(2), j.is_multiple_of(2));
            let (across, up) = (links[usize::from(is_right)], links[2 + usize::from(is_upper)]);
            centre[parent] += COARSE_LINK * (across + up);
            if is_right {
                right[parent] += COARSE_LINK * across;
            }
            if is_upper {
                above[parent] += COARSE_LINK * up;
            }
        }
    }
}

/// Half as many inner cells, rounded up, and the two outermost.
fn coarse_count(count: usize) -> usize {
    (count - 2).div_ceil(2) + 2
}
