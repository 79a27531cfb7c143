//! Task 4: one visit to one contact. The solver gives the bodies the change in each total that you return.

use given::*;

/// The new total of the normal impulse at a point of contact. It is never negative.
///
/// The bodies have already received the `total` so far. `velocity` is their relative velocity along the normal now,
/// `target` is the least that it may be, and `mass` is the effective mass. See "The normal impulse".
pub fn normal_impulse(total: f64, velocity: f64, target: f64, mass: f64) -> f64 {
    // TODO(normal-impulse): add the impulse that would bring the velocity to its target, without ever pulling.
    todo!("normal-impulse")
}

/// The new total of the contact's friction impulse. It is at right angles to the normal, and within Coulomb's cone.
///
/// `velocity` is the relative velocity, and `friction` is the coefficient μ. The contact may not be slipping at all,
/// and its normal impulse may be zero. See "Friction".
pub fn friction_impulse(contact: &Contact, velocity: Vector3<f64>, friction: f64) -> Vector3<f64> {
    // TODO(friction-impulse): add `tangent_mass` times the opposite of the slip, and keep the sum in the cone.
    todo!("friction-impulse")
}

/// The least velocity along the normal that a contact allows in the coming step.
///
/// `gap` is negative for an overlap, and a gap of exactly zero is touching. `velocity` is the relative velocity along
/// the normal before the step, and is negative for an approach. See "The target".
pub fn target_velocity(gap: f64, velocity: f64, response: &Response) -> f64 {
    // TODO(target-velocity): let an open gap close. Otherwise ask for the greater of the bounce and the push.
    todo!("target-velocity")
}
