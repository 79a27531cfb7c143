//! Backward Euler, as a minimisation. `trial` is a guess at where the vertices end the step. See "5. Backward Euler".

use given::*;

/// The objective Φ (J), which is least where `trial` solves the step.
///
/// `potential` is the potential energy U at `trial`, with gravity in it. Φ is U plus a term for inertia, so do not
/// multiply it through by dt². A constant that does not depend on `trial` makes no difference.
pub fn objective(step: &Step, trial: &[Vector3<f64>], potential: f64) -> f64 {
    // TODO(objective): add to U a term that grows as each vertex leaves the path on which it would coast.
    todo!("objective")
}

/// The gradient of Φ with respect to each vertex of `trial` (N). It points UPHILL.
///
/// `forces` are the forces at `trial`, with gravity among them. They are MINUS the gradient of U.
pub fn gradient(step: &Step, trial: &[Vector3<f64>], forces: &[Vector3<f64>]) -> Vec<Vector3<f64>> {
    // TODO(gradient): differentiate your objective, and mind the sign of the forces.
    todo!("gradient")
}

/// The second derivative of Φ (N/m), which is the matrix of Newton's method.
///
/// `stiffness` is K, the second derivative of U. That is MINUS the derivative of the forces.
pub fn matrix(step: &Step, stiffness: BlockMatrix) -> BlockMatrix {
    let mut matrix = stiffness;
    // TODO(matrix): add the inertia's part, with `matrix.add(row, column, block)`.
    todo!("matrix");
    matrix
}
