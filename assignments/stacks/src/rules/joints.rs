//! Extra credit: joints. A joint may pull as well as push, so nothing is clamped. One of its bodies may be fixed.

use given::*;

/// The impulse on b, at the joint, that changes the relative velocity there by the vector `change`.
///
/// As always, a receives the opposite. See "Joints".
pub fn ball_joint(a: &Body, b: &Body, arms: &Arms, change: Vector3<f64>) -> Vector3<f64> {
    // TODO(ball-joint): build the 3 × 3 matrix that takes an impulse to the change that it makes, and solve.
    todo!("ball-joint")
}

/// The angular impulse on b that stops it turning against a, except about the hinge. It is at right angles to `axis_a`.
///
/// `axis_a` and `axis_b` are the hinge's axis as each body has it: unit vectors that should be equal. To mend a
/// difference, the part of ω_b − ω_a at right angles to `axis_a` must end as `rate` times `axis_b` × `axis_a`. As
/// always, a receives the opposite impulse. See "Joints".
pub fn hinge(a: &Body, b: &Body, axis_a: Vector3<f64>, axis_b: Vector3<f64>, rate: f64) -> Vector3<f64> {
    // TODO(hinge): choose two directions at right angles to the axis, and solve for the impulse along both at once.
    todo!("hinge")
}
