//! Extra credit: Coulomb friction.

use given::*;

/// The new total of the friction impulse at `point`, a world position. It is horizontal, and at most `limit` long.
///
/// `so_far` is the total until now, and `state` has already received it. The point may not be slipping at all, and
/// `limit` may be zero. See "Friction".
pub fn impulse(state: State, body: &Body, point: Vector3<f64>, so_far: Vector3<f64>, limit: f64) -> Vector3<f64> {
    // TODO(friction): add the impulse against the slip that would stop it, and keep the total within the limit.
    todo!("friction")
}
