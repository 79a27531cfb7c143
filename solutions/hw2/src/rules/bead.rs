//! Tasks 1 and 2: one bead on a circular wire. See "The circle" and "The multiplier".
//!
//! The wire lies in the xy plane, and `bead.position` is measured from its centre. It says nothing about z.

use given::*;

/// The circle's constraint function C, which is zero on a wire of this `radius`.
pub fn circle_value(bead: Particle, radius: f64) -> f64 {
    // SOLUTION(circle-value): return C as the handout defines it.
    bead.position.x.powi(2) + bead.position.y.powi(2) - radius.powi(2)
    // END SOLUTION
}

/// The circle's row of J: the partial derivatives of C with respect to x, y and z.
pub fn circle_jacobian(bead: Particle) -> Vector3<f64> {
    // SOLUTION(circle-jacobian): differentiate C with respect to the position.
    Vector3::new(2.0 * bead.position.x, 2.0 * bead.position.y, 0.0)
    // END SOLUTION
}

/// The circle's row of J̇: how fast each entry of J changes as the bead moves.
pub fn circle_jacobian_dot(bead: Particle) -> Vector3<f64> {
    // SOLUTION(circle-jacobian-dot): differentiate J with respect to time.
    Vector3::new(2.0 * bead.velocity.x, 2.0 * bead.velocity.y, 0.0)
    // END SOLUTION
}

/// The multiplier λ for which the constraint force Jᵀλ gives C̈ = −k_s C − k_d Ċ.
///
/// The wire may have any shape: use only `row.c`, `row.j[0]` (which is never zero) and `row.j_dot[0]`. `force` is Q,
/// the sum of the other forces on the bead.
pub fn multiplier(row: &Row, velocity: Vector3<f64>, force: Vector3<f64>, mass: f64, feedback: Feedback) -> f64 {
    // SOLUTION(multiplier): put Newton's second law into C̈, and solve for λ.
    let (j, j_dot) = (row.j[0], row.j_dot[0]);
    let c_dot = j.dot(&velocity);
    let right_side = -j_dot.dot(&velocity) - j.dot(&force) / mass - feedback.k_s * row.c - feedback.k_d * c_dot;
    right_side * mass / j.norm_squared()
    // END SOLUTION
}
