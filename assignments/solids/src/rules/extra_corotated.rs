//! Extra credit: corotated elasticity. `f` is F, and `r` is its rotation R. See "Corotated elasticity".

use given::*;

/// The rotation R that is nearest to F. It is never a reflection, even where F is inside out.
///
/// You may use nalgebra's `svd`. The report notes a use of its `try_polar` or `from_matrix`, which skip the lesson.
pub fn polar(f: &Matrix3<f64>) -> Matrix3<f64> {
    // TODO(polar): drop the singular values from F's decomposition, and mend a reflection where it costs least.
    todo!("polar")
}

/// The corotated energy Ψ (J/m³). It uses Lamé's μ and λ, and not κ.
pub fn energy(f: &Matrix3<f64>, r: &Matrix3<f64>, material: Material) -> f64 {
    // TODO(corotated-energy): take the rotation out of F, and apply linear elasticity to what is left.
    todo!("corotated-energy")
}

/// The stress P = ∂Ψ/∂F of the corotated energy (Pa).
pub fn stress(f: &Matrix3<f64>, r: &Matrix3<f64>, material: Material) -> Matrix3<f64> {
    // TODO(corotated-stress): differentiate the energy. The terms in which R changes cancel.
    todo!("corotated-stress")
}

/// The exact change dP in the corotated stress when F changes by `df` (Pa). R changes too.
///
/// Where the system for R's turn is singular, take R not to turn.
pub fn differential(f: &Matrix3<f64>, r: &Matrix3<f64>, df: &Matrix3<f64>, material: Material) -> Matrix3<f64> {
    // TODO(corotated-differential): find how R turns, and then apply the product rule to your stress.
    todo!("corotated-differential")
}
