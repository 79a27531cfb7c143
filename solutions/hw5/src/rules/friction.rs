//! Extra credit: Coulomb friction.

use given::*;

/// The new total of the friction impulse at `point`, a world position. It is horizontal, and at most `limit` long.
///
/// `so_far` is the total until now, and `state` has already received it. The point may not be slipping at all, and
/// `limit` may be zero. See "Friction".
pub fn impulse(state: State, body: &Body, point: Vector3<f64>, so_far: Vector3<f64>, limit: f64) -> Vector3<f64> {
    // SOLUTION(friction): add the impulse against the slip that would stop it, and keep the total within the limit.
    let turn = state.orientation;
    let spin_from =
        |angular_momentum: Vector3<f64>| turn * (body.inverse_inertia * (turn.inverse() * angular_momentum));
    let arm = point - state.position;
    let velocity = state.momentum / body.mass + spin_from(state.angular_momentum).cross(&arm);
    let slip = Vector3::new(velocity.x, 0.0, velocity.z);

    let mut total = so_far;
    if let Some(along) = slip.try_normalize(0.0) {
        total -= slip / (1.0 / body.mass + along.dot(&spin_from(arm.cross(&along)).cross(&arm)));
    }
    total.cap_magnitude(limit)
    // END SOLUTION
}
