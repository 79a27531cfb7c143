//! Task 3: the midpoint method. It knows nothing of the body or the floor.

use given::*;

/// Advances the system q̈ = `acceleration(t, &q, &q̇)` from time `t` by one step of `dt`.
///
/// `now.position` and `now.velocity` may have any length. Borrow them to do arithmetic: `&now.position + dt * &v`.
/// See "The midpoint method".
pub fn step(acceleration: Acceleration, t: f64, now: &Motion, dt: f64) -> Motion {
    // SOLUTION(midpoint): estimate the state half a step on, and take the whole step with the rates there.
    let Motion { position, velocity } = now;
    let half_position = position + dt / 2.0 * velocity;
    let half_velocity = velocity + dt / 2.0 * acceleration(t, position, velocity);
    Motion {
        position: position + dt * &half_velocity,
        velocity: velocity + dt * acceleration(t + dt / 2.0, &half_position, &half_velocity),
    }
    // END SOLUTION
}
