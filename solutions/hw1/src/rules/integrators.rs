//! Tasks 2 and 3: two ways to take a step. See "Integrators".
//!
//! A `Motion` is a `position` and a `velocity`. `acceleration(motion)` is the acceleration of a particle in that state.
//! It can depend on both parts, and you may ask about any state that you like.

use given::*;

/// The state `dt` seconds later, by explicit Euler.
pub fn euler(motion: Motion, acceleration: Acceleration, dt: f64) -> Motion {
    // SOLUTION(euler): follow the derivative at the start for the whole step.
    let next_position = motion.position + dt * motion.velocity;
    let next_velocity = motion.velocity + dt * acceleration(motion);
    Motion { position: next_position, velocity: next_velocity }
    // END SOLUTION
}

/// The state `dt` seconds later, by the midpoint method.
pub fn midpoint(motion: Motion, acceleration: Acceleration, dt: f64) -> Motion {
    // SOLUTION(midpoint): estimate the state halfway, and follow its derivative for the whole step.
    let halfway = Motion {
        position: motion.position + 0.5 * dt * motion.velocity,
        velocity: motion.velocity + 0.5 * dt * acceleration(motion),
    };
    Motion { position: motion.position + dt * halfway.velocity, velocity: motion.velocity + dt * acceleration(halfway) }
    // END SOLUTION
}
