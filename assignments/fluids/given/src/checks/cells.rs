//! The neighbours that the checks of projection give a cell.

use grading::prelude::*;

pub(super) use crate::grid::OPEN;
use crate::{Cell, Sides};

pub const WALL: Cell = Cell::Solid { velocity: 0.0 };
pub const AIR: Cell = Cell::Air { fraction: 1.0 };

pub fn moving_solid(random: &mut Random) -> Cell {
    Cell::Solid { velocity: random.signed(1.0..3.0) }
}

pub fn near_surface(random: &mut Random) -> Cell {
    Cell::Air { fraction: random.range(0.15..0.7) }
}

/// Fluid with a `special` cell on each side in turn, and then on two sides and on three.
pub fn on_each_side(random: &mut Random, special: fn(&mut Random) -> Cell) -> Vec<Sides<Cell>> {
    let chosen = [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1], [1, 0, 1, 0], [1, 1, 0, 1]];
    let sides = |marks: [u8; 4]| {
        let [left, right, below, above] = marks.map(|mark| if mark == 1 { special(random) } else { Cell::Fluid });
        Sides { left, right, below, above }
    };
    chosen.map(sides).into()
}
