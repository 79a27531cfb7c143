//! Tasks 3 and 4: an update hook. See "The volcano".

use given::*;

/// An ember's streak after a step of `dt` seconds that has brought the ember to `position`.
///
/// The new `head` is where the ember is now. The `tail` moves towards where the ember was before this step: the gap
/// between those two decays exponentially, with a time constant of `lag` seconds. With a `lag` of 0, no gap is left.
pub fn tail(streak: Streak, position: Vector3<f64>, lag: f64, dt: f64) -> Streak {
    // TODO(tail): draw the tail towards the previous position, and remember the present one.
    todo!("tail")
}

/// The colour of an ember that has lived for `age` seconds and has `lifespan` seconds left.
///
/// The two or more colours of `palette` are spaced evenly over its whole life, the first at birth and the last at
/// death. Between them the colour changes linearly. Either time may be 0, but not both.
pub fn color(age: f64, lifespan: f64, palette: &[Vector3<f64>]) -> Vector3<f64> {
    // TODO(color): find the two colours that it is between, and blend them.
    todo!("color")
}
