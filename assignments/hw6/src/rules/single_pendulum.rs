//! Task 1: a mass on a spring.

use given::*;

/// Advances the bob by one step of `dt` seconds.
///
/// Derive this from the discrete Lagrangian in "Single spring pendulum". The anchor is at the origin; y is up.
/// `bob` has a `position` and a `momentum`; `pendulum` has `mass`, `stiffness`, `rest_length` and `gravity`.
pub fn step(bob: Bob, pendulum: &Pendulum, dt: f64) -> Bob {
    // TODO(single-pendulum): solve the two DEL equations for the next position and momentum.
    todo!("single-pendulum")
}
