//! Task 2: projection, which finds the pressure that keeps the fluid's volume and lets it push.

use given::*;

/// The divergence of `velocity` in the fluid cell (`i`, `j`): the net outflow for each unit of area (1/s).
///
/// Where a neighbour is solid, the shared face moves with that solid, whatever the grid holds there. The cell's side is
/// `velocity.u.dx`. See "Divergence".
pub fn divergence(velocity: &Velocity, i: usize, j: usize, neighbours: &Sides<Cell>) -> f64 {
    // TODO(divergence): add up what leaves through the four faces.
    todo!("divergence")
}

/// The coefficients of −∇²p in a fluid cell that has these `neighbours`, and a side of `dx`.
///
/// Only fluid has a pressure to solve for, so the coefficient of any other neighbour is zero. See "The pressure equation".
pub fn stencil(neighbours: &Sides<Cell>, dx: f64) -> Stencil {
    // TODO(stencil): work out what each of the four faces adds.
    todo!("stencil")
}

/// The pressure after one Gauss-Seidel sweep, a row at a time from the bottom, and from left to right in each row.
///
/// A cell whose stencil is `None` is not fluid, and keeps its value. No cell on the grid's edge is fluid. A stencil may
/// have any coefficients, with a positive centre. See "Gauss-Seidel".
pub fn sweep(mut pressure: Field, stencils: &Field<Option<Stencil>>, right_side: &Field) -> Field {
    // TODO(sweep): solve each cell's equation in turn for its own pressure.
    todo!("sweep")
}

/// The velocity through a `face` after the pressure has pushed for `dt` on fluid of this `density` (kg/m³).
///
/// One of its cells is fluid, and the other, on either side, may be anything. See "Subtracting the gradient".
pub fn subtract_gradient(face: &Face, density: f64, dx: f64, dt: f64) -> f64 {
    // TODO(subtract-gradient): accelerate the fluid from high pressure towards low.
    todo!("subtract-gradient")
}
