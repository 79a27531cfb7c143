//! What the rule `stencil` gives for each cell of fluid.

use crate::grid::{BAND_CELLS, Domain};
use crate::{Field, Rules, Stencil};

/// For each row of a footprint, its first column and the stencils from there on.
pub struct Stencils(Vec<(usize, Vec<Option<Stencil>>)>);

impl Stencils {
    pub fn of(rules: &Rules, domain: &Domain) -> Self {
        let row = |j: usize| {
            let span = domain.footprint().span(j);
            let mut stencils = vec![None; span.len()];
            domain.for_each_fluid_cell(j, |i, neighbours| {
                stencils[i - span.start] = Some(rules.stencil(neighbours, domain.materials().dx));
            });
            (span.start, stencils)
        };
        let bands = parallel::map(domain.footprint().bands(BAND_CELLS), |rows| rows.map(row).collect::<Vec<_>>());
        Self(bands.into_iter().flatten().collect())
    }

    #[inline]
    pub fn get(&self, i: usize, j: usize) -> Option<&Stencil> {
        let (first, stencils) = self.0.get(j)?;
        stencils.get(i.checked_sub(*first)?)?.as_ref()
    }

    /// The stencils in the form that the rule `sweep` takes.
    pub fn on(&self, cells: &Field) -> Field<Option<Stencil>> {
        cells.with_values(|i, j| self.get(i, j).copied())
    }
}
