//! The stable neo-Hookean material. `f` is the deformation gradient F, which may be flat or inside out.

use given::*;

/// Lamé's μ and λ for Young's modulus (Pa) and Poisson's ratio, and the κ with which `energy` agrees with them.
///
/// At small strain, the stable neo-Hookean energy must be that of linear elasticity. See "2. A material".
pub fn material(young: f64, poisson: f64) -> Material {
    // SOLUTION(material): convert to Lamé's constants, and find κ by expanding the energy about F = I.
    let mu = young / (2.0 * (1.0 + poisson));
    let lambda = 2.0 * mu * poisson / (1.0 - 2.0 * poisson);
    Material { mu, lambda, kappa: lambda + mu }
    // END SOLUTION
}

/// The energy Ψ in a cubic metre of the material at rest (J/m³). It is zero at F = I.
pub fn energy(f: &Matrix3<f64>, material: Material) -> f64 {
    // SOLUTION(energy): find the two invariants of F, and combine them.
    let swelling = f.determinant() - 1.0;
    material.mu * ((f.norm_squared() - 3.0) / 2.0 - swelling) + material.kappa * swelling.powi(2) / 2.0
    // END SOLUTION
}

/// The first Piola-Kirchhoff stress P = ∂Ψ/∂F (Pa). It must be finite for a flat element, whose F has no inverse.
pub fn stress(f: &Matrix3<f64>, material: Material) -> Matrix3<f64> {
    // SOLUTION(stress): differentiate each invariant, and apply the chain rule.
    let [f0, f1, f2]: [Vector3<f64>; 3] = [0, 1, 2].map(|index| f.column(index).into());
    let cofactor = Matrix3::from_columns(&[f1.cross(&f2), f2.cross(&f0), f0.cross(&f1)]);
    material.mu * f + (material.kappa * (f.determinant() - 1.0) - material.mu) * cofactor
    // END SOLUTION
}

/// The change dP in the stress, to first order, when F changes by `df` (Pa).
///
/// It is exact and linear in `df`, and finite for a flat element. See "4. The stress differential".
pub fn differential(f: &Matrix3<f64>, df: &Matrix3<f64>, material: Material) -> Matrix3<f64> {
    // SOLUTION(differential): apply the product rule to each term of your stress.
    let [f0, f1, f2]: [Vector3<f64>; 3] = [0, 1, 2].map(|index| f.column(index).into());
    let [d0, d1, d2]: [Vector3<f64>; 3] = [0, 1, 2].map(|index| df.column(index).into());
    let cofactor = Matrix3::from_columns(&[f1.cross(&f2), f2.cross(&f0), f0.cross(&f1)]);
    let cofactor_change = Matrix3::from_columns(&[
        d1.cross(&f2) + f1.cross(&d2),
        d2.cross(&f0) + f2.cross(&d0),
        d0.cross(&f1) + f0.cross(&d1),
    ]);
    let weight = material.kappa * (f.determinant() - 1.0) - material.mu;
    material.mu * df + material.kappa * cofactor.dot(df) * cofactor + weight * cofactor_change
    // END SOLUTION
}
