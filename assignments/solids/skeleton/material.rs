//! The stable neo-Hookean material. `f` is the deformation gradient F, which may be flat or inside out.

use given::*;

/// Lamé's μ and λ for Young's modulus (Pa) and Poisson's ratio, and the κ with which `energy` agrees with them.
///
/// At small strain, the stable neo-Hookean energy must be that of linear elasticity. See "2. A material".
pub fn material(young: f64, poisson: f64) -> Material {
    // TODO(material): convert to Lamé's constants, and find κ by expanding the energy about F = I.
    todo!("material")
}

/// The energy Ψ in a cubic metre of the material at rest (J/m³). It is zero at F = I.
pub fn energy(f: &Matrix3<f64>, material: Material) -> f64 {
    // TODO(energy): find the two invariants of F, and combine them.
    todo!("energy")
}

/// The first Piola-Kirchhoff stress P = ∂Ψ/∂F (Pa). It must be finite for a flat element, whose F has no inverse.
pub fn stress(f: &Matrix3<f64>, material: Material) -> Matrix3<f64> {
    // TODO(stress): differentiate each invariant, and apply the chain rule.
    todo!("stress")
}

/// The change dP in the stress, to first order, when F changes by `df` (Pa).
///
/// It is exact and linear in `df`, and finite for a flat element. See "4. The stress differential".
pub fn differential(f: &Matrix3<f64>, df: &Matrix3<f64>, material: Material) -> Matrix3<f64> {
    // TODO(differential): apply the product rule to each term of your stress.
    todo!("differential")
}
