//! Task 2: projection, which finds the pressure that keeps the fluid's volume and lets it push.

use given::*;

/// The divergence of `velocity` in the fluid cell (`i`, `j`): the net outflow for each unit of area (1/s).
///
/// Where a neighbour is solid, the shared face moves with that solid, whatever the grid holds there. The cell's side is
/// `velocity.u.dx`. See "Divergence".
pub fn divergence(velocity: &Velocity, i: usize, j: usize, neighbours: &Sides<Cell>) -> f64 {
    // SOLUTION(divergence): add up what leaves through the four faces.
    let through = |neighbour: Cell, stored: f64| match neighbour {
        Cell::Solid { velocity: own } => own,
        Cell::Fluid | Cell::Air { .. } => stored,
    };
    let Velocity { u, v } = velocity;
    let along_x = through(neighbours.right, u[(i + 1, j)]) - through(neighbours.left, u[(i, j)]);
    let along_y = through(neighbours.above, v[(i, j + 1)]) - through(neighbours.below, v[(i, j)]);
    (along_x + along_y) / u.dx
    // END SOLUTION
}

/// The coefficients of −∇²p in a fluid cell that has these `neighbours`, and a side of `dx`.
///
/// Only fluid has a pressure to solve for, so the coefficient of any other neighbour is zero. See "The pressure equation".
pub fn stencil(neighbours: &Sides<Cell>, dx: f64) -> Stencil {
    // SOLUTION(stencil): work out what each of the four faces adds.
    let link = 1.0 / (dx * dx);
    let own_part = |neighbour: Cell| match neighbour {
        Cell::Fluid => link,
        Cell::Solid { .. } => 0.0,
        Cell::Air { fraction } => link / fraction,
    };
    Stencil {
        centre: neighbours.map(own_part).to_array().iter().sum(),
        sides: neighbours.map(|neighbour| if neighbour == Cell::Fluid { -link } else { 0.0 }),
    }
    // END SOLUTION
}

/// The pressure after one Gauss-Seidel sweep, a row at a time from the bottom, and from left to right in each row.
///
/// A cell whose stencil is `None` is not fluid, and keeps its value. No cell on the grid's edge is fluid. A stencil may
/// have any coefficients, with a positive centre. See "Gauss-Seidel".
pub fn sweep(mut pressure: Field, stencils: &Field<Option<Stencil>>, right_side: &Field) -> Field {
    // SOLUTION(sweep): solve each cell's equation in turn for its own pressure.
    for j in 0..pressure.rows {
        for i in 0..pressure.columns {
            let Some(Stencil { centre, sides }) = stencils[(i, j)] else { continue };
            let beside = sides.left * pressure[(i - 1, j)] + sides.right * pressure[(i + 1, j)];
            let upright = sides.below * pressure[(i, j - 1)] + sides.above * pressure[(i, j + 1)];
            pressure[(i, j)] = (right_side[(i, j)] - upright - beside) / centre;
        }
    }
    pressure
    // END SOLUTION
}

/// The velocity through a `face` after the pressure has pushed for `dt` on fluid of this `density` (kg/m³).
///
/// One of its cells is fluid, and the other, on either side, may be anything. See "Subtracting the gradient".
pub fn subtract_gradient(face: &Face, density: f64, dx: f64, dt: f64) -> f64 {
    // SOLUTION(subtract-gradient): accelerate the fluid from high pressure towards low.
    let distance = match face.cells {
        [Cell::Solid { velocity }, _] | [_, Cell::Solid { velocity }] => return velocity,
        [Cell::Air { fraction }, _] | [_, Cell::Air { fraction }] => fraction * dx,
        [Cell::Fluid, Cell::Fluid] => dx,
    };
    face.velocity - dt * (face.pressures[1] - face.pressures[0]) / (density * distance)
    // END SOLUTION
}
