//! Task 1: a force.

use given::*;

/// The force of gravity, in newtons, on a particle of `mass` kilograms.
///
/// `g` is a magnitude, such as 9.8 m/s², and y is up. See "Gravity".
pub fn gravity(mass: f64, g: f64) -> Vector3<f64> {
    // SOLUTION(gravity): return the particle's weight, as a vector.
    Vector3::new(0.0, -mass * g, 0.0)
    // END SOLUTION
}
