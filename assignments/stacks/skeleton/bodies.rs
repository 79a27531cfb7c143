//! Task 3: two bodies that meet at a point. Either may be fixed, and then has zeros for both its inverses.

use given::*;

/// The inverse of a body's inertia tensor, in the world's axes.
///
/// In the body's own axes that inverse is diagonal, with `inverse_moments` on the diagonal. `orientation` takes a
/// vector from the body's axes to the world's. See "Two bodies at a point".
pub fn inverse_inertia(inverse_moments: Vector3<f64>, orientation: UnitQuaternion<f64>) -> Matrix3<f64> {
    // TODO(inverse-inertia): turn into the body's axes, scale, and turn back.
    todo!("inverse-inertia")
}

/// The velocity of b's point of contact, as seen from a's.
///
/// See "Two bodies at a point".
pub fn relative_velocity(a: &Body, b: &Body, arms: &Arms) -> Vector3<f64> {
    // TODO(relative-velocity): find the velocity of each body's point, and take the difference.
    todo!("relative-velocity")
}

/// Changes both bodies' velocities and angular velocities: b receives `impulse` at the point, and a its opposite.
///
/// See "Two bodies at a point".
pub fn apply_impulse(a: &mut Body, b: &mut Body, arms: &Arms, impulse: Vector3<f64>) {
    // TODO(apply-impulse): change the four vectors in place.
    todo!("apply-impulse")
}

/// The impulse along the unit vector `direction` that changes the relative velocity along it by 1 m/s, in kg.
///
/// The bodies are never both fixed. See "Two bodies at a point".
pub fn effective_mass(a: &Body, b: &Body, arms: &Arms, direction: Vector3<f64>) -> f64 {
    // TODO(effective-mass): add up how far each body gives way to a unit impulse, by moving and by turning.
    todo!("effective-mass")
}
