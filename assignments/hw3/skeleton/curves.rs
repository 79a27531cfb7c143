//! Task 1: animation curves. See "Curves".
//!
//! A `Point`'s `x` is a time in seconds and its `y` is a value. There is at least one key, their times lie between 0 and
//! `length` and never decrease, and two may be equal. Each curve returns a polyline with `SAMPLES` pieces to a cubic.
//! The editor holds a polyline flat beyond its ends and ignores whatever lies outside 0 to `length`, so a wrapped curve
//! must cover that whole span and may overhang it. `linear(keys, length, wrap)` is given.

use given::*;

/// One cubic for each four keys, sharing only end points. Keys left over are joined by lines.
pub fn bezier(keys: &[Point], length: f64, wrap: bool) -> Vec<Point> {
    // TODO(bezier): sample each cubic, then add the lines.
    todo!("bezier")
}

/// A uniform cubic B-spline segment for every four consecutive keys, joined by lines to the first and last key.
pub fn b_spline(keys: &[Point], length: f64, wrap: bool) -> Vec<Point> {
    // TODO(b-spline): add the copies that wrapping needs, then sample each window of four.
    todo!("b-spline")
}

/// A Catmull-Rom segment for every four consecutive keys, joined by lines to the first and last key.
///
/// Time may run backwards in the result. The editor passes it through `forward_only`.
pub fn catmull_rom(keys: &[Point], length: f64, wrap: bool) -> Vec<Point> {
    // TODO(catmull-rom): the windows and wrapping of the B-spline, with another basis.
    todo!("catmull-rom")
}

/// `points` without each one whose time does not exceed that of the last one kept. The first is always kept.
pub fn forward_only(points: &[Point]) -> Vec<Point> {
    // TODO(forward-only): keep only the points that move time forward.
    todo!("forward-only")
}
