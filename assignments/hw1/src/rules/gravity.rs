//! Task 1: a force.

use given::*;

/// The force of gravity, in newtons, on a particle of `mass` kilograms.
///
/// `g` is a magnitude, such as 9.8 m/s², and y is up. See "Gravity".
pub fn gravity(mass: f64, g: f64) -> Vector3<f64> {
    // TODO(gravity): return the particle's weight, as a vector.
    todo!("gravity")
}
