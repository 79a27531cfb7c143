//! Task 5: Newmark's implicit method. Like the midpoint method, it knows nothing of the body or the floor.

use given::*;

/// Advances the system q̈ = `acceleration(t, &q, &q̇)` from time `t` by one step of `dt`.
///
/// Solve the implicit equations to 1e-10 or better, and limit your iterations so that they always end. `beta` may be
/// zero. See "Newmark's method".
pub fn step(acceleration: Acceleration, t: f64, now: &Motion, dt: f64, beta: f64, gamma: f64) -> Motion {
    // TODO(newmark): find the acceleration at the end of the step that agrees with the state it leads to.
    todo!("newmark")
}
