//! Where a beam rests under its own weight, by the classical theories for small deflections.

use super::Params;

/// The share of a rectangular section that counts against shear, in Timoshenko's theory.
const SHEAR_COEFFICIENT: f64 = 5.0 / 6.0;

/// How far the section at the distance `x` from the clamp sinks (m).
pub fn drop_at(params: &Params, x: f64) -> f64 {
    let Params { length, thickness, young, poisson, .. } = *params;
    let weight = params.density * params.gravity / young;
    // A hanging bar's stretch and a level beam's shear both sum the weight that lies beyond each section.
    let carried = weight * (length * x - x * x / 2.0);
    if params.hang {
        return carried;
    }
    let bent = weight * x * x * (6.0 * length * length - 4.0 * length * x + x * x) / (2.0 * thickness * thickness);
    bent + carried * (2.0 + 2.0 * poisson) / SHEAR_COEFFICIENT
}
