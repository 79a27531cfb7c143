//! Task 3: two bodies that meet at a point. Either may be fixed, and then has zeros for both its inverses.

use given::*;

/// The inverse of a body's inertia tensor, in the world's axes.
///
/// In the body's own axes that inverse is diagonal, with `inverse_moments` on the diagonal. `orientation` takes a
/// vector from the body's axes to the world's. See "Two bodies at a point".
pub fn inverse_inertia(inverse_moments: Vector3<f64>, orientation: UnitQuaternion<f64>) -> Matrix3<f64> {
    // SOLUTION(inverse-inertia): turn into the body's axes, scale, and turn back.
    let to_world = orientation.to_rotation_matrix().into_inner();
    to_world * Matrix3::from_diagonal(&inverse_moments) * to_world.transpose()
    // END SOLUTION
}

/// The velocity of b's point of contact, as seen from a's.
///
/// See "Two bodies at a point".
pub fn relative_velocity(a: &Body, b: &Body, arms: &Arms) -> Vector3<f64> {
    // SOLUTION(relative-velocity): find the velocity of each body's point, and take the difference.
    (b.velocity + b.angular_velocity.cross(&arms.b)) - (a.velocity + a.angular_velocity.cross(&arms.a))
    // END SOLUTION
}

/// Changes both bodies' velocities and angular velocities: b receives `impulse` at the point, and a its opposite.
///
/// See "Two bodies at a point".
pub fn apply_impulse(a: &mut Body, b: &mut Body, arms: &Arms, impulse: Vector3<f64>) {
    // SOLUTION(apply-impulse): change the four vectors in place.
    a.velocity -= a.inverse_mass * impulse;
    a.angular_velocity -= a.inverse_inertia * arms.a.cross(&impulse);
    b.velocity += b.inverse_mass * impulse;
    b.angular_velocity += b.inverse_inertia * arms.b.cross(&impulse);
    // END SOLUTION
}

/// The impulse along the unit vector `direction` that changes the relative velocity along it by 1 m/s, in kg.
///
/// The bodies are never both fixed. See "Two bodies at a point".
pub fn effective_mass(a: &Body, b: &Body, arms: &Arms, direction: Vector3<f64>) -> f64 {
    // SOLUTION(effective-mass): add up how far each body gives way to a unit impulse, by moving and by turning.
    let (lever_a, lever_b) = (arms.a.cross(&direction), arms.b.cross(&direction));
    let turning = lever_a.dot(&(a.inverse_inertia * lever_a)) + lever_b.dot(&(b.inverse_inertia * lever_b));
    1.0 / (a.inverse_mass + b.inverse_mass + turning)
    // END SOLUTION
}
