//! Tasks 3 and 4: an update hook. See "The volcano".

use given::*;

/// An ember's streak after a step of `dt` seconds that has brought the ember to `position`.
///
/// The new `head` is where the ember is now. The `tail` moves towards where the ember was before this step: the gap
/// between those two decays exponentially, with a time constant of `lag` seconds. With a `lag` of 0, no gap is left.
pub fn tail(streak: Streak, position: Vector3<f64>, lag: f64, dt: f64) -> Streak {
    // SOLUTION(tail): draw the tail towards the previous position, and remember the present one.
    let gap_left = (-dt / lag).exp() * (streak.tail - streak.head);
    Streak { head: position, tail: streak.head + gap_left }
    // END SOLUTION
}

/// The colour of an ember that has lived for `age` seconds and has `lifespan` seconds left.
///
/// The two or more colours of `palette` are spaced evenly over its whole life, the first at birth and the last at
/// death. Between them the colour changes linearly. Either time may be 0, but not both.
pub fn color(age: f64, lifespan: f64, palette: &[Vector3<f64>]) -> Vector3<f64> {
    // SOLUTION(color): find the two colours that it is between, and blend them.
    let place = age / (age + lifespan) * (palette.len() - 1) as f64;
    let hotter = (place as usize).min(palette.len() - 2);
    palette[hotter].lerp(&palette[hotter + 1], place - hotter as f64)
    // END SOLUTION
}
