//! Extra credit: more kinds of curve. See "More curves". A `Point` is a time and a value.

use given::*;

/// The point at `u` on the segment from `window[1]` to `window[2]`. The derivative at each of those keys is `tension`
/// times the vector from the key before it to the key after it.
pub fn cardinal(window: [Point; 4], tension: f64, u: f64) -> Point {
    // SOLUTION(tension): generalise your Catmull-Rom segment.
    let [before, start, end, after] = window;
    let bulge = (1.0 - u) * (end - before) - u * (after - start);
    start.lerp(&end, u * u * (3.0 - 2.0 * u)) + tension * u * (1.0 - u) * bulge
    // END SOLUTION
}

/// Like `cardinal`, but `window[1]` and `window[2]` may each have a handle, which is a third of the derivative there.
pub fn with_handles(window: [Point; 4], tension: f64, handles: [Option<Vector2<f64>>; 2], u: f64) -> Point {
    // SOLUTION(handles): take each end's derivative from its handle, if it has one.
    let derivative = |end: usize| handles[end].map_or(tension * (window[end + 2] - window[end]), |handle| 3.0 * handle);
    let bulge = (1.0 - u) * derivative(0) - u * derivative(1);
    window[1].lerp(&window[2], u * u * (3.0 - 2.0 * u)) + u * (1.0 - u) * bulge
    // END SOLUTION
}

/// The indices of the first and last point of each unbroken run that `forward_only` would drop, in order.
pub fn dropped_runs(points: &[Point]) -> Vec<[usize; 2]> {
    // SOLUTION(raw-shape): find the stretches that do not move time forward.
    let mut runs: Vec<[usize; 2]> = Vec::new();
    let mut latest = f64::NEG_INFINITY;
    for (index, point) in points.iter().enumerate() {
        match runs.last_mut() {
            _ if point.x > latest => latest = point.x,
            Some([_, last]) if *last + 1 == index => *last = index,
            _ => runs.push([index, index]),
        }
    }
    runs
    // END SOLUTION
}

/// Cuts a Bézier curve of any degree at `u`. Returns the control points of the part before and of the part after, each
/// as many as `controls` and in the curve's direction.
pub fn split(controls: &[Point], u: f64) -> [Vec<Point>; 2] {
    // SOLUTION(de-casteljau): keep the two sides of de Casteljau's triangle.
    let (mut before, mut after) = (Vec::new(), controls.to_vec());
    for size in (0..controls.len()).rev() {
        before.push(after[0]);
        for i in 0..size {
            after[i] = after[i].lerp(&after[i + 1], u);
        }
    }
    [before, after]
    // END SOLUTION
}

/// Makes a chain of Bézier segments of one `degree` (2 or more) C1, by moving only the points that two segments share.
/// `controls` holds a whole number of segments.
pub fn smooth_joints(controls: &[Point], degree: usize) -> Vec<Point> {
    // SOLUTION(smooth-joints): put each joint where the derivatives on its two sides agree.
    let mut smoothed = controls.to_vec();
    for joint in (degree..controls.len() - 1).step_by(degree) {
        smoothed[joint] = (controls[joint - 1] + controls[joint + 1]) / 2.0;
    }
    smoothed
    // END SOLUTION
}

/// Points on a Bézier curve, from its start to its end, whose polyline is nowhere further than `flatness` from it, and
/// not many more than that takes. `split(controls, u)` cuts a curve in two.
pub fn adaptive(controls: &[Point], flatness: f64, split: Split) -> Vec<Point> {
    // SOLUTION(adaptive): halve the curve until each piece is flat enough.
    let (start, end) = (controls[0], controls[controls.len() - 1]);
    let chord = end - start;
    let from_chord = |point: &Point| {
        let share = (point - start).dot(&chord) / chord.norm_squared().max(f64::MIN_POSITIVE);
        (point - start - share.clamp(0.0, 1.0) * chord).norm()
    };
    if controls.iter().all(|point| from_chord(point) <= flatness) {
        return vec![start, end];
    }
    let [before, after] = split(controls, 0.5).map(|half| adaptive(&half, flatness, split));
    [&before[..], &after[1..]].concat()
    // END SOLUTION
}

/// The control points of two Bézier segments that meet at `time` and together have exactly the shape of `controls`. The
/// shared point appears once. The times of `controls` never decrease, and `time` lies strictly between the outer two.
pub fn insert_key(controls: &[Point], time: f64, split: Split) -> Vec<Point> {
    // SOLUTION(dummy-key): find the parameter at which the curve reaches `time`, and cut there.
    let (mut early, mut late) = (0.0, 1.0);
    for _ in 0..60 {
        let middle = (early + late) / 2.0;
        if split(controls, middle)[1][0].x < time { early = middle } else { late = middle }
    }
    let [before, after] = split(controls, late);
    [&before[..], &after[1..]].concat()
    // END SOLUTION
}

/// The C2 spline through two or more `keys`, as the 3n + 1 control points of its n cubic Bézier segments.
///
/// Wrapped, a last segment leads to the first key moved on by `length`, and the spline is C2 there too. Otherwise each
/// end has a handle, which is a third of the derivative there, or else has no second derivative.
pub fn c2_spline(keys: &[Point], length: f64, wrap: bool, handles: [Option<Vector2<f64>>; 2]) -> Vec<Point> {
    // SOLUTION(c2-spline): solve for the derivative at every key.
    let (count, period) = (keys.len(), Point::new(length, 0.0));
    let next = |i: usize| if i + 1 < count { keys[i + 1] } else { keys[0] + period };
    let previous = |i: usize| if i > 0 { keys[i - 1] } else { keys[count - 1] - period };
    // The diagonal is at least twice the rest of its row, so each Gauss-Seidel sweep at least halves the error.
    let mut thirds = vec![Vector2::zeros(); count];
    for i in (0..60).flat_map(|_| 0..count) {
        let (before, after) = (thirds[(i + count - 1) % count], thirds[(i + 1) % count]);
        thirds[i] = match i {
            0 if !wrap => handles[0].unwrap_or((next(i) - keys[i] - after) / 2.0),
            _ if !wrap && i == count - 1 => handles[1].unwrap_or((keys[i] - previous(i) - before) / 2.0),
            _ => (next(i) - previous(i) - before - after) / 4.0,
        };
    }
    let segment = |i: usize| [keys[i] + thirds[i], next(i) - thirds[(i + 1) % count], next(i)];
    [keys[0]].into_iter().chain((0..count - usize::from(!wrap)).flat_map(segment)).collect()
    // END SOLUTION
}

/// One level of the four-point scheme on two or more points: every point stays, and a new one goes between each two.
/// Beyond each end, imagine the neighbour of the end point mirrored through it.
pub fn four_point(points: &[Point]) -> Vec<Point> {
    // SOLUTION(four-point): put each new point on the cubic through the four around it.
    let last = points.len() - 1;
    let padded = [&[2.0 * points[0] - points[1]], points, &[2.0 * points[last] - points[last - 1]]].concat();
    let refined = padded.windows(4).flat_map(|p| [p[1], (9.0 * (p[1] + p[2]) - p[0] - p[3]) / 16.0]);
    refined.chain([points[last]]).collect()
    // END SOLUTION
}

/// One level of split-and-average on two or more points. Add every midpoint. Then return the first point, the weighted
/// sum under `mask` at each place where it fits wholly, and the last point. `mask[0]` weighs the earliest point, and the
/// weights add up to 1.
pub fn split_and_average(points: &[Point], mask: &[f64]) -> Vec<Point> {
    // SOLUTION(averaging-mask): split, then average.
    let last = points[points.len() - 1];
    let doubled: Vec<Point> = points.windows(2).flat_map(|p| [p[0], (p[0] + p[1]) / 2.0]).chain([last]).collect();
    let average = |under: &[Point]| under.iter().zip(mask).map(|(point, &weight)| weight * point).sum();
    [points[0]].into_iter().chain(doubled.windows(mask.len()).map(average)).chain([last]).collect()
    // END SOLUTION
}
