//! Task 3: the forces other than pressure.

use given::*;

/// The upward acceleration (m/s²) at the bottom face of cell (`i`, `j`), which is where `v[(i, j)]` is kept.
///
/// `temperature` (K) and `dye` are kept at the centres of cells. `j` is at least 1. See "Buoyancy".
pub fn buoyancy(temperature: &Field, dye: &Field, i: usize, j: usize, air: &Air) -> f64 {
    // TODO(buoyancy): find both fields at the face; warm air rises, and dye weighs it down.
    todo!("buoyancy")
}

/// Sample (`i`, `j`) of one `component` of the velocity, after one explicit Euler step of `viscosity` (m²/s).
///
/// The sample has all four neighbours, and `dt` is short enough to be stable. See "Viscosity".
pub fn diffuse(component: &Field, i: usize, j: usize, viscosity: f64, dt: f64) -> f64 {
    // TODO(viscosity): move the sample towards the mean of its neighbours.
    todo!("viscosity")
}
