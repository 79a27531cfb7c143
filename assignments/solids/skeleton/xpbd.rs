//! Extended position-based dynamics. `dt` is the length of one substep.

use given::*;

/// Where a particle would end the step if it had no constraints, by symplectic Euler. A pinned one stays where it is.
///
/// See "6. Predict, and find the velocity".
pub fn predict(particle: Particle, velocity: Vector3<f64>, acceleration: Vector3<f64>, dt: f64) -> Vector3<f64> {
    // TODO(predict): change the velocity first, and move with the new one.
    todo!("predict")
}

/// The velocity of a particle that began the step at `previous` and, after every constraint, ends it at `position`.
pub fn velocity(previous: Vector3<f64>, position: Vector3<f64>, dt: f64) -> Vector3<f64> {
    // TODO(velocity): the velocity is whatever explains the move.
    todo!("velocity")
}

/// Visits the constraint C = |x₀ − x₁| − `rest_length` once. `compliance` is in m/N, and may be 0.
///
/// `lambda` is the multiplier so far in this step; it is negative when the link pulls. Nothing moves if both ends
/// are pinned, or if they are in the same place. See "7. The distance constraint".
pub fn distance(ends: &[Particle; 2], rest_length: f64, compliance: f64, lambda: f64, dt: f64) -> Projection<2> {
    // TODO(distance): find the change in the multiplier, and move each end along its gradient.
    todo!("distance")
}

/// Visits the constraint C = |x₀ − 2 x₁ + x₂| on three particles in a row once. The rest is as for `distance`.
///
/// Nothing moves if all three are pinned, or if C is exactly 0. See "8. Bending".
pub fn bending(row: &[Particle; 3], compliance: f64, lambda: f64, dt: f64) -> Projection<3> {
    // TODO(bending): find the three gradients of C, and use them as you did for the distance.
    todo!("bending")
}

/// Corrects the `position` of a particle that began the step at `previous`, for a `surface` that does not move.
///
/// One that is not behind the surface is left alone. `friction` is Coulomb's coefficient, for sticking and sliding
/// alike. See "9. Contact and friction".
pub fn contact(previous: Vector3<f64>, position: Vector3<f64>, surface: &Plane, friction: f64) -> Vector3<f64> {
    // TODO(contact): push the particle out along the normal, and take back as much of its slip as friction can.
    todo!("contact")
}
