//! The velocity, with each component on the faces that it crosses.

use serde::{Deserialize, Serialize};

use crate::{Field, Stagger, Vector2};

/// A velocity for every face (m/s).
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Velocity {
    /// The velocity along x. `u[(i, j)]` is on the left face of cell (i, j).
    pub u: Field,
    /// The velocity along y. `v[(i, j)]` is on the bottom face of cell (i, j).
    pub v: Field,
}

impl Velocity {
    /// Fluid at rest, on a grid with so many `cells` along x and y.
    pub fn zeros(cells: [usize; 2], dx: f64) -> Self {
        Self { u: Field::filled(Stagger::XFace, cells, dx, 0.0), v: Field::filled(Stagger::YFace, cells, dx, 0.0) }
    }

    pub(crate) fn components_mut(&mut self) -> [&mut Field; 2] {
        [&mut self.u, &mut self.v]
    }

    /// Adds `factor` times another velocity on the same grid.
    pub(crate) fn add_scaled(&mut self, factor: f64, other: &Self) {
        super::add_scaled(&mut self.u.values, factor, &other.u.values);
        super::add_scaled(&mut self.v.values, factor, &other.v.values);
    }

    /// The grid's cells, with nothing in them.
    pub(crate) fn cells(&self) -> Field<()> {
        Field::filled(Stagger::Centre, [self.v.columns, self.u.rows], self.u.dx, ())
    }

    /// The velocity at the centre of a cell, where it is the mean of opposite faces.
    #[inline(always)]
    pub(crate) fn at_centre(&self, i: usize, j: usize) -> Vector2<f64> {
        let Self { u, v } = self;
        Vector2::new(0.5 * (u[(i, j)] + u[(i + 1, j)]), 0.5 * (v[(i, j)] + v[(i, j + 1)]))
    }

    /// The velocity at each centre of row `j`.
    #[inline]
    pub(crate) fn at_centres(&self, j: usize) -> impl Iterator<Item = Vector2<f64>> {
        let (across, upright) =
            (self.u.row(j).iter().zip(&self.u.row(j)[1..]), self.v.row(j).iter().zip(self.v.row(j + 1)));
        across
            .zip(upright)
            .map(|((left, right), (below, above))| Vector2::new(0.5 * (left + right), 0.5 * (below + above)))
    }

    /// How fast the fluid spins at the centre of each cell, anticlockwise (1/s).
    pub(crate) fn vorticity(&self) -> Field {
        let cells = self.cells();
        let mut vorticity = cells.with_all(0.0);
        vorticity.update(|i, j, spin| {
            if cells.is_inner(i, j) {
                let at = |i, j| self.at_centre(i, j);
                *spin = (at(i + 1, j).y - at(i - 1, j).y - at(i, j + 1).x + at(i, j - 1).x) / (2.0 * cells.dx);
            }
        });
        vorticity
    }
}
