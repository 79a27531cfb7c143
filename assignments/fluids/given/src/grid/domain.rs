//! Which cells are fluid, solid or air.

use serde::{Deserialize, Serialize};

use super::Footprint;
use crate::{Cell, Field, Sides, Stagger, Vector2};

/// A surface is kept this far from a cell's centre, in cells, so that the pressure equation stays well scaled.
const MIN_FRACTION: f64 = 0.02;

/// The neighbours of a cell with fluid all round it.
pub const OPEN: Sides<Cell> = Sides { left: Cell::Fluid, right: Cell::Fluid, below: Cell::Fluid, above: Cell::Fluid };

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Material {
    Fluid,
    Air,
    Wall,
    /// A wall through which wind blows in.
    Inlet,
    Obstacle,
}

/// The cells of a grid. The outermost ring of them is never fluid, so every cell of fluid has four neighbours.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Domain {
    materials: Field<Material>,
    footprint: Footprint,
    /// The speed of the wind through an inlet (m/s).
    pub wind: f64,
    pub obstacle_velocity: Vector2<f64>,
    /// How far each centre is beneath a free surface, in cells. Without it, the surface is at the centres of air.
    pub depths: Option<Field>,
}

impl Domain {
    /// Cells of these `materials`, with every solid at rest.
    pub fn new(materials: Field<Material>) -> Self {
        let span = |row: &[Material]| {
            let is_fluid = |material: &Material| *material == Material::Fluid;
            let Some(first) = row.iter().position(is_fluid) else { return 0..0 };
            first..row.iter().rposition(is_fluid).unwrap_or(first) + 1
        };
        let footprint = Footprint::new(materials.values.chunks_exact(materials.columns).map(span).collect());
        Self { materials, footprint, wind: 0.0, obstacle_velocity: Vector2::zeros(), depths: None }
    }

    /// A box of fluid with so many `inner` cells, and a ring of wall around them.
    pub fn closed_box(inner: [usize; 2], dx: f64) -> Self {
        let cells = Field::filled(Stagger::Centre, inner.map(|count| count + 2), dx, ());
        Self::new(cells.with_values(|i, j| if cells.is_inner(i, j) { Material::Fluid } else { Material::Wall }))
    }

    #[inline]
    pub fn materials(&self) -> &Field<Material> {
        &self.materials
    }

    #[inline]
    pub fn footprint(&self) -> &Footprint {
        &self.footprint
    }

    /// The number of cells along x and y, with the ring.
    pub fn cells(&self) -> [usize; 2] {
        [self.materials.columns, self.materials.rows]
    }

    #[inline]
    pub fn is_fluid(&self, cell: (usize, usize)) -> bool {
        self.materials[cell] == Material::Fluid
    }

    /// What `cell` holds, as the cell of fluid at `from` sees it along an `axis`.
    #[inline]
    pub fn seen(&self, cell: (usize, usize), from: (usize, usize), axis: usize) -> Cell {
        if self.is_fluid(cell) { Cell::Fluid } else { self.boundary(cell, from, axis) }
    }

    /// Gives `visit` the column and the neighbours of each cell of fluid in row `j`.
    #[inline]
    pub fn for_each_fluid_cell(&self, j: usize, mut visit: impl FnMut(usize, &Sides<Cell>)) {
        let (materials, span) = (&self.materials, self.footprint.span(j));
        if span.is_empty() {
            return;
        }
        let upright = materials.row(j - 1)[span.clone()].iter().zip(&materials.row(j + 1)[span.clone()]);
        for ((across, i), (&below, &above)) in materials.row(j)[span.start - 1..].windows(3).zip(span).zip(upright) {
            if across[1] == Material::Fluid {
                let is_open = [across[0], across[2], below, above] == [Material::Fluid; 4];
                if is_open { visit(i, &OPEN) } else { visit(i, &self.neighbours(i, j)) }
            }
        }
    }

    fn neighbours(&self, i: usize, j: usize) -> Sides<Cell> {
        Sides {
            left: self.seen((i - 1, j), (i, j), 0),
            right: self.seen((i + 1, j), (i, j), 0),
            below: self.seen((i, j - 1), (i, j), 1),
            above: self.seen((i, j + 1), (i, j), 1),
        }
    }

    /// The velocity of a solid along an `axis`, or `None` for fluid and air.
    pub fn solid_velocity(&self, cell: (usize, usize), axis: usize) -> Option<f64> {
        match self.materials[cell] {
            Material::Fluid | Material::Air => None,
            Material::Wall => Some(0.0),
            Material::Inlet => Some(self.wind),
            Material::Obstacle => Some(self.obstacle_velocity[axis]),
        }
    }

    fn boundary(&self, cell: (usize, usize), from: (usize, usize), axis: usize) -> Cell {
        if let Some(velocity) = self.solid_velocity(cell, axis) {
            return Cell::Solid { velocity };
        }
        let Some(depths) = &self.depths else { return Cell::Air { fraction: 1.0 } };
        Cell::Air { fraction: (depths[from] / (depths[from] - depths[cell])).clamp(MIN_FRACTION, 1.0) }
    }
}
