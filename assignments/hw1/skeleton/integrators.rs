//! Tasks 2 and 3: two ways to take a step. See "Integrators".
//!
//! A `Motion` is a `position` and a `velocity`. `acceleration(motion)` is the acceleration of a particle in that state.
//! It can depend on both parts, and you may ask about any state that you like.

use given::*;

/// The state `dt` seconds later, by explicit Euler.
pub fn euler(motion: Motion, acceleration: Acceleration, dt: f64) -> Motion {
    // TODO(euler): follow the derivative at the start for the whole step.
    todo!("euler")
}

/// The state `dt` seconds later, by the midpoint method.
pub fn midpoint(motion: Motion, acceleration: Acceleration, dt: f64) -> Motion {
    // TODO(midpoint): estimate the state halfway, and follow its derivative for the whole step.
    todo!("midpoint")
}
