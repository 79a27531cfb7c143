//! Extra credit: corotated elasticity. `f` is F, and `r` is its rotation R. See "Corotated elasticity".

use given::*;

/// The rotation R that is nearest to F. It is never a reflection, even where F is inside out.
///
/// You may use nalgebra's `svd`. The report notes a use of its `try_polar` or `from_matrix`, which skip the lesson.
pub fn polar(f: &Matrix3<f64>) -> Matrix3<f64> {
    // SOLUTION(polar): drop the singular values from F's decomposition, and mend a reflection where it costs least.
    let decomposition = f.svd(true, true);
    let (mut left, right) = (decomposition.u.unwrap_or_default(), decomposition.v_t.unwrap_or_default());
    if (left * right).determinant().is_sign_negative() {
        left.column_mut(2).neg_mut();
    }
    left * right
    // END SOLUTION
}

/// The corotated energy Ψ (J/m³). It uses Lamé's μ and λ, and not κ.
pub fn energy(f: &Matrix3<f64>, r: &Matrix3<f64>, material: Material) -> f64 {
    // SOLUTION(corotated-energy): take the rotation out of F, and apply linear elasticity to what is left.
    let strain = r.transpose() * f - Matrix3::identity();
    material.mu * strain.norm_squared() + material.lambda * strain.trace().powi(2) / 2.0
    // END SOLUTION
}

/// The stress P = ∂Ψ/∂F of the corotated energy (Pa).
pub fn stress(f: &Matrix3<f64>, r: &Matrix3<f64>, material: Material) -> Matrix3<f64> {
    // SOLUTION(corotated-stress): differentiate the energy. The terms in which R changes cancel.
    2.0 * material.mu * (f - r) + material.lambda * (r.dot(f) - 3.0) * r
    // END SOLUTION
}

/// The exact change dP in the corotated stress when F changes by `df` (Pa). R changes too.
///
/// Where the system for R's turn is singular, take R not to turn.
pub fn differential(f: &Matrix3<f64>, r: &Matrix3<f64>, df: &Matrix3<f64>, material: Material) -> Matrix3<f64> {
    // SOLUTION(corotated-differential): find how R turns, and then apply the product rule to your stress.
    let (stretch, local) = (r.transpose() * f, r.transpose() * df);
    let skew = Vector3::new(local.m32 - local.m23, local.m13 - local.m31, local.m21 - local.m12);
    let turn = (stretch.trace() * Matrix3::identity() - stretch).try_inverse().unwrap_or_default() * skew;
    let dr = r * turn.cross_matrix();
    2.0 * material.mu * (df - dr) + material.lambda * (local.trace() * r + (stretch.trace() - 3.0) * dr)
    // END SOLUTION
}
