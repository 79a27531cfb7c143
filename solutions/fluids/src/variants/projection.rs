use authoring::{Variant, variants};
use given::*;

use super::shared::NO_CELL_SIZE;
use crate::rules::pressure::{divergence, stencil, subtract_gradient};

const WALL_AS_AIR: (&str, &str) =
    ("a wall treated as air", "Pressure drives nothing through a wall, and a wall's pressure is not zero.");
const AIR_AS_WALL: (&str, &str) =
    ("air treated as a wall", "The surface is free to move, and the pressure on it is zero.");
const NO_FRACTION: (&str, &str) =
    ("the fraction left out", "The pressure reaches zero at the surface, which is nearer than the air's centre.");
const TIMES_FRACTION: (&str, &str) =
    ("multiplying by the fraction", "The nearer the surface is, the more steeply the pressure falls to it.");
const STILL_SOLID: (&str, &str) =
    ("every solid taken to be still", "An obstacle that moves carries its faces with it.");

const WALL: Cell = Cell::Solid { velocity: 0.0 };
const AIR: Cell = Cell::Air { fraction: 1.0 };

/// Puts another cell in place of a solid.
fn solid_as(other: Cell) -> impl Fn(Cell) -> Cell {
    move |cell| if matches!(cell, Cell::Solid { .. }) { other } else { cell }
}

/// Puts another cell in place of air.
fn air_as(other: Cell) -> impl Fn(Cell) -> Cell {
    move |cell| if matches!(cell, Cell::Air { .. }) { other } else { cell }
}

/// Changes the distance to a surface.
fn fraction_as(change: fn(f64) -> f64) -> impl Fn(Cell) -> Cell {
    move |cell| if let Cell::Air { fraction } = cell { Cell::Air { fraction: change(fraction) } } else { cell }
}

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "divergence", divergence:
        (NO_CELL_SIZE.0, NO_CELL_SIZE.1) => |velocity, i, j, around| divergence(velocity, i, j, around) * velocity.u.dx;
        ("inflow for outflow", "The divergence is positive where fluid leaves.") =>
            |velocity, i, j, around| -divergence(velocity, i, j, around);
        ("dividing by two cells", "The left and right faces are only one cell apart. That is the point of staggering.") =>
            |velocity, i, j, around| divergence(velocity, i, j, around) / 2.0;
        ("velocity taken from solid cells", "The grid holds leftovers on a solid's faces. Only the solid's own velocity crosses them.") =>
            |velocity, i, j, around| divergence(velocity, i, j, &around.map(solid_as(Cell::Fluid)));
        (STILL_SOLID.0, STILL_SOLID.1) => |velocity, i, j, around| divergence(velocity, i, j, &around.map(solid_as(WALL)));
        (AIR_AS_WALL.0, AIR_AS_WALL.1) => |velocity, i, j, around| divergence(velocity, i, j, &around.map(air_as(WALL)));
        ("as a flux over an area") => |Velocity { u, v }, i, j, around| {
            let faces = [(-1.0, u[(i, j)]), (1.0, u[(i + 1, j)]), (-1.0, v[(i, j)]), (1.0, v[(i, j + 1)])];
            let flux = |((outwards, stored), cell): ((f64, f64), Cell)| {
                outwards * u.dx * if let Cell::Solid { velocity } = cell { velocity } else { stored }
            };
            faces.into_iter().zip(around.to_array()).map(flux).sum::<f64>() / u.dx.powi(2)
        };
    };
    all.extend(variants! { "stencil", stencil:
        (NO_CELL_SIZE.0, NO_CELL_SIZE.1) => |around, _| stencil(around, 1.0);
        ("dividing by dx only once", "The gradient divides by dx, and so does its divergence.") => |around, dx| stencil(around, dx.sqrt());
        ("dividing by twice dx", "The gradient divides by dx, and its divergence divides by dx again.") =>
            |around, dx| stencil(around, (2.0 * dx).sqrt());
        ("the Laplacian without its minus sign", "The stencil stands for −∇²p, so its centre is positive.") =>
            |around, dx| scaled(stencil(around, dx), -1.0);
        ("each row divided by its centre", "Leave that to the solver. The right side is not divided, and the matrix must stay symmetric.") =>
            |around, dx| scaled(stencil(around, dx), stencil(around, dx).centre.recip());
        (WALL_AS_AIR.0, WALL_AS_AIR.1) => |around, dx| stencil(&around.map(solid_as(AIR)), dx);
        (AIR_AS_WALL.0, AIR_AS_WALL.1) => |around, dx| stencil(&around.map(air_as(WALL)), dx);
        (NO_FRACTION.0, NO_FRACTION.1) => |around, dx| stencil(&around.map(air_as(AIR)), dx);
        (TIMES_FRACTION.0, TIMES_FRACTION.1) => |around, dx| stencil(&around.map(fraction_as(f64::recip)), dx);
        ("dividing by the fraction twice", "It shortens the gradient's distance. The divergence is still taken over a whole cell.") =>
            |around, dx| stencil(&around.map(fraction_as(|fraction| fraction * fraction)), dx);
        ("with ghost pressures") => |around, dx| {
            // A ghost's pressure is this multiple of the cell's own.
            let ghost = |cell| match cell {
                Cell::Fluid => 0.0,
                Cell::Solid { .. } => 1.0,
                Cell::Air { fraction } => 1.0 - 1.0 / fraction,
            };
            let sides = around.map(|cell| -f64::from(cell == Cell::Fluid));
            scaled(Stencil { centre: 4.0 - around.to_array().map(ghost).iter().sum::<f64>(), sides }, dx.powi(-2))
        };
    });
    all.extend(variants! { "subtract-gradient", subtract_gradient:
        ("the gradient added", "Fluid is pushed from high pressure towards low.") =>
            |face, density, dx, dt| subtract_gradient(face, density, dx, -dt);
        (NO_CELL_SIZE.0, NO_CELL_SIZE.1) => |face, density, _, dt| subtract_gradient(face, density, 1.0, dt);
        ("the density left out", "The same push moves water a thousand times less than air.") =>
            |face, _, dx, dt| subtract_gradient(face, 1.0, dx, dt);
        ("the time step left out", "The gradient gives an acceleration. How long does it act?") =>
            |face, density, dx, _| subtract_gradient(face, density, dx, 1.0);
        (WALL_AS_AIR.0, WALL_AS_AIR.1) => |face, density, dx, dt| {
            let pressures = [0, 1].map(|side| if face.cells[side] == Cell::Fluid { face.pressures[side] } else { 0.0 });
            subtract_gradient(&Face { pressures, ..with_cells(face, solid_as(AIR)) }, density, dx, dt)
        };
        ("pressure taken from solid cells", "A solid has no pressure to read. What velocity must its face have?") =>
            |face, density, dx, dt| subtract_gradient(&with_cells(face, solid_as(Cell::Fluid)), density, dx, dt);
        (STILL_SOLID.0, STILL_SOLID.1) => |face, density, dx, dt| subtract_gradient(&with_cells(face, solid_as(WALL)), density, dx, dt);
        (AIR_AS_WALL.0, AIR_AS_WALL.1) => |face, density, dx, dt| subtract_gradient(&with_cells(face, air_as(WALL)), density, dx, dt);
        (NO_FRACTION.0, NO_FRACTION.1) => |face, density, dx, dt| subtract_gradient(&with_cells(face, air_as(AIR)), density, dx, dt);
        (TIMES_FRACTION.0, TIMES_FRACTION.1) =>
            |face, density, dx, dt| subtract_gradient(&with_cells(face, fraction_as(f64::recip)), density, dx, dt);
        ("the fraction used only when the second cell is air", "The air may be on the left or below, too.") =>
            |face, density, dx, dt| subtract_gradient(&with_first_cell(face, air_as(AIR)), density, dx, dt);
        ("the fraction measured from the first cell", "It is measured from the fluid's centre, whichever side that is on.") =>
            |face, density, dx, dt| subtract_gradient(&with_first_cell(face, fraction_as(|fraction| 1.0 - fraction)), density, dx, dt);
        ("with a ghost pressure") => |face, density, dx, dt| {
            let mut pressures = face.pressures;
            for side in 0..2 {
                match face.cells[side] {
                    Cell::Solid { velocity } => return velocity,
                    Cell::Air { fraction } => pressures[side] = pressures[1 - side] * (fraction - 1.0) / fraction,
                    Cell::Fluid => {}
                }
            }
            face.velocity + (pressures[0] - pressures[1]) / dx / density * dt
        };
        ("the air's share taken for the fluid's",
            "`fraction` is how far the surface is from the fluid cell's centre.") =>
            |face, density, dx, dt| {
                let other_part = |cell| {
                    if let Cell::Air { fraction } = cell { Cell::Air { fraction: 1.0 - fraction } } else { cell }
                };
                crate::rules::pressure::subtract_gradient(
                    &Face { cells: face.cells.map(other_part), ..*face },
                    density,
                    dx,
                    dt,
                )
            };
    });
    all
}

fn scaled(stencil: Stencil, factor: f64) -> Stencil {
    Stencil { centre: factor * stencil.centre, sides: stencil.sides.map(|side| factor * side) }
}

fn with_first_cell(face: &Face, change: impl Fn(Cell) -> Cell) -> Face {
    Face { cells: [change(face.cells[0]), face.cells[1]], ..*face }
}

fn with_cells(face: &Face, change: impl Fn(Cell) -> Cell) -> Face {
    Face { cells: face.cells.map(change), ..*face }
}
