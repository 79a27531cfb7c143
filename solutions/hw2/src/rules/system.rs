//! Tasks 3 and 4: any number of particles and constraints. See "Assembly" and "The right side".

use given::*;

/// Adds one constraint to the global C, J and J̇, which start as zeros.
///
/// Its `rows` go into consecutive rows from `first_row`. It ties `particles`: block `k` of each row belongs to particle
/// `particles[k]`. Set an entry of C with `system.c[i] = …`, and add to a matrix with `system.j.add(i, column, value)`.
pub fn assemble(system: &mut System, first_row: usize, particles: &[usize], rows: &[Row]) {
    // SOLUTION(assemble): put each row's C, and each of its blocks, in its place.
    for (offset, row) in rows.iter().enumerate() {
        let i = first_row + offset;
        system.c[i] = row.c;
        for (k, &particle) in particles.iter().enumerate() {
            for axis in 0..3 {
                system.j.add(i, 3 * particle + axis, row.j[k][axis]);
                system.j_dot.add(i, 3 * particle + axis, row.j_dot[k][axis]);
            }
        }
    }
    // END SOLUTION
}

/// The vector b in J W Jᵀ λ = b, for which the constraint forces Jᵀλ give C̈ = −k_s C − k_d Ċ in every row.
///
/// `&system.j * &v` is a matrix times a vector, and `a.component_mul(&b)` multiplies two vectors entry by entry.
pub fn right_side(system: &System, particles: &Particles, feedback: Feedback) -> DVector<f64> {
    // SOLUTION(right-side): repeat the bead's derivation with matrices.
    let System { c, j, j_dot } = system;
    let Particles { velocities, forces, inverse_masses } = particles;
    let c_dot = j * velocities;
    -(j_dot * velocities) - j * inverse_masses.component_mul(forces) - feedback.k_s * c - feedback.k_d * c_dot
    // END SOLUTION
}
