//! Tasks 3 and 4: any number of particles and constraints. See "Assembly" and "The right side".

use given::*;

/// Adds one constraint to the global C, J and J̇, which start as zeros.
///
/// Its `rows` go into consecutive rows from `first_row`. It ties `particles`: block `k` of each row belongs to particle
/// `particles[k]`. Set an entry of C with `system.c[i] = …`, and add to a matrix with `system.j.add(i, column, value)`.
pub fn assemble(system: &mut System, first_row: usize, particles: &[usize], rows: &[Row]) {
    // TODO(assemble): put each row's C, and each of its blocks, in its place.
    todo!("assemble")
}

/// The vector b in J W Jᵀ λ = b, for which the constraint forces Jᵀλ give C̈ = −k_s C − k_d Ċ in every row.
///
/// `&system.j * &v` is a matrix times a vector, and `a.component_mul(&b)` multiplies two vectors entry by entry.
pub fn right_side(system: &System, particles: &Particles, feedback: Feedback) -> DVector<f64> {
    // TODO(right-side): repeat the bead's derivation with matrices.
    todo!("right-side")
}
