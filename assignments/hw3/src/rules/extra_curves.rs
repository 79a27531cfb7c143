//! Extra credit: more kinds of curve. See "More curves". A `Point` is a time and a value.

use given::*;

/// The point at `u` on the segment from `window[1]` to `window[2]`. The derivative at each of those keys is `tension`
/// times the vector from the key before it to the key after it.
pub fn cardinal(window: [Point; 4], tension: f64, u: f64) -> Point {
    // TODO(tension): generalise your Catmull-Rom segment.
    todo!("tension")
}

/// Like `cardinal`, but `window[1]` and `window[2]` may each have a handle, which is a third of the derivative there.
pub fn with_handles(window: [Point; 4], tension: f64, handles: [Option<Vector2<f64>>; 2], u: f64) -> Point {
    // TODO(handles): take each end's derivative from its handle, if it has one.
    todo!("handles")
}

/// The indices of the first and last point of each unbroken run that `forward_only` would drop, in order.
pub fn dropped_runs(points: &[Point]) -> Vec<[usize; 2]> {
    // TODO(raw-shape): find the stretches that do not move time forward.
    todo!("raw-shape")
}

/// Cuts a Bézier curve of any degree at `u`. Returns the control points of the part before and of the part after, each
/// as many as `controls` and in the curve's direction.
pub fn split(controls: &[Point], u: f64) -> [Vec<Point>; 2] {
    // TODO(de-casteljau): keep the two sides of de Casteljau's triangle.
    todo!("de-casteljau")
}

/// Makes a chain of Bézier segments of one `degree` (2 or more) C1, by moving only the points that two segments share.
/// `controls` holds a whole number of segments.
pub fn smooth_joints(controls: &[Point], degree: usize) -> Vec<Point> {
    // TODO(smooth-joints): put each joint where the derivatives on its two sides agree.
    todo!("smooth-joints")
}

/// Points on a Bézier curve, from its start to its end, whose polyline is nowhere further than `flatness` from it, and
/// not many more than that takes. `split(controls, u)` cuts a curve in two.
pub fn adaptive(controls: &[Point], flatness: f64, split: Split) -> Vec<Point> {
    // TODO(adaptive): halve the curve until each piece is flat enough.
    todo!("adaptive")
}

/// The control points of two Bézier segments that meet at `time` and together have exactly the shape of `controls`. The
/// shared point appears once. The times of `controls` never decrease, and `time` lies strictly between the outer two.
pub fn insert_key(controls: &[Point], time: f64, split: Split) -> Vec<Point> {
    // TODO(dummy-key): find the parameter at which the curve reaches `time`, and cut there.
    todo!("dummy-key")
}

/// The C2 spline through two or more `keys`, as the 3n + 1 control points of its n cubic Bézier segments.
///
/// Wrapped, a last segment leads to the first key moved on by `length`, and the spline is C2 there too. Otherwise each
/// end has a handle, which is a third of the derivative there, or else has no second derivative.
pub fn c2_spline(keys: &[Point], length: f64, wrap: bool, handles: [Option<Vector2<f64>>; 2]) -> Vec<Point> {
    // TODO(c2-spline): solve for the derivative at every key.
    todo!("c2-spline")
}

/// One level of the four-point scheme on two or more points: every point stays, and a new one goes between each two.
/// Beyond each end, imagine the neighbour of the end point mirrored through it.
pub fn four_point(points: &[Point]) -> Vec<Point> {
    // TODO(four-point): put each new point on the cubic through the four around it.
    todo!("four-point")
}

/// One level of split-and-average on two or more points. Add every midpoint. Then return the first point, the weighted
/// sum under `mask` at each place where it fits wholly, and the last point. `mask[0]` weighs the earliest point, and the
/// weights add up to 1.
pub fn split_and_average(points: &[Point], mask: &[f64]) -> Vec<Point> {
    // TODO(averaging-mask): split, then average.
    todo!("averaging-mask")
}
