//! Task 3: the midpoint method. It knows nothing of the body or the floor.

use given::*;

/// Advances the system q̈ = `acceleration(t, &q, &q̇)` from time `t` by one step of `dt`.
///
/// `now.position` and `now.velocity` may have any length. Borrow them to do arithmetic: `&now.position + dt * &v`.
/// See "The midpoint method".
pub fn step(acceleration: Acceleration, t: f64, now: &Motion, dt: f64) -> Motion {
    // TODO(midpoint): estimate the state half a step on, and take the whole step with the rates there.
    todo!("midpoint")
}
