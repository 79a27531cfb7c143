//! Extra credit: an implicit variational integrator.

use given::*;

/// Advances every vertex by one step of `dt`, by the DEL equations of the midpoint discrete Lagrangian.
///
/// `potential.energy(&q)` is U, which may be infinite, and `potential.forces(&q)` is −∇U. `potential.solve(&q, s, &b)`
/// returns the d for which (s + ∇²U) d = b. Stop when Newton's step is below 1e-8 or no halving of it helps, and limit
/// your iterations so that they always end. See "An implicit step".
pub fn step(vertices: &Vertices, mass: f64, potential: &dyn Potential, dt: f64) -> Vertices {
    // TODO(implicit): find the midpoint by Newton's method with a line search, and then the end of the step.
    todo!("implicit")
}
