//! Task 1: animation curves. See "Curves".
//!
//! A `Point`'s `x` is a time in seconds and its `y` is a value. There is at least one key, their times lie between 0 and
//! `length` and never decrease, and two may be equal. Each curve returns a polyline with `SAMPLES` pieces to a cubic.
//! The editor holds a polyline flat beyond its ends and ignores whatever lies outside 0 to `length`, so a wrapped curve
//! must cover that whole span and may overhang it. `linear(keys, length, wrap)` is given.

use given::*;

/// One cubic for each four keys, sharing only end points. Keys left over are joined by lines.
pub fn bezier(keys: &[Point], length: f64, wrap: bool) -> Vec<Point> {
    // SOLUTION(bezier): sample each cubic, then add the lines.
    let (count, period) = (keys.len(), Point::new(length, 0.0));
    let closes = wrap && count.is_multiple_of(3);
    let mut controls = keys.to_vec();
    if closes {
        controls.splice(0..0, keys[count - 3..].iter().map(|key| key - period));
        controls.push(keys[0] + period);
    }
    let mut points = vec![controls[0]];
    for p in controls.windows(4).step_by(3) {
        for u in (1..=SAMPLES).map(|sample| sample as f64 / SAMPLES as f64) {
            let v = 1.0 - u;
            points.push(v * v * v * p[0] + 3.0 * v * v * u * p[1] + 3.0 * v * u * u * p[2] + u * u * u * p[3]);
        }
    }
    points.extend(&controls[(controls.len() - 1) / 3 * 3 + 1..]);
    if wrap && !closes {
        points.insert(0, keys[count - 1] - period);
        points.push(keys[0] + period);
    }
    points
    // END SOLUTION
}

/// A uniform cubic B-spline segment for every four consecutive keys, joined by lines to the first and last key.
pub fn b_spline(keys: &[Point], length: f64, wrap: bool) -> Vec<Point> {
    // SOLUTION(b-spline): add the copies that wrapping needs, then sample each window of four.
    let (count, copies) = (keys.len() as isize, if wrap { 3 } else { 0 });
    let key = |i: isize| keys[i.rem_euclid(count) as usize] + Point::new(length * i.div_euclid(count) as f64, 0.0);
    let controls: Vec<Point> = (-copies..count + copies).map(key).collect();
    if controls.len() < 4 {
        return controls;
    }
    let mut points = vec![controls[0]];
    for p in controls.windows(4) {
        for u in (0..=SAMPLES).map(|sample| sample as f64 / SAMPLES as f64) {
            let v = 1.0 - u;
            let inner = (4.0 - 3.0 * u * u * (1.0 + v)) * p[1] + (4.0 - 3.0 * v * v * (1.0 + u)) * p[2];
            points.push((v * v * v * p[0] + inner + u * u * u * p[3]) / 6.0);
        }
    }
    points.push(controls[controls.len() - 1]);
    points
    // END SOLUTION
}

/// A Catmull-Rom segment for every four consecutive keys, joined by lines to the first and last key.
///
/// Time may run backwards in the result. The editor passes it through `forward_only`.
pub fn catmull_rom(keys: &[Point], length: f64, wrap: bool) -> Vec<Point> {
    // SOLUTION(catmull-rom): the windows and wrapping of the B-spline, with another basis.
    let (count, copies) = (keys.len() as isize, if wrap { 3 } else { 0 });
    let key = |i: isize| keys[i.rem_euclid(count) as usize] + Point::new(length * i.div_euclid(count) as f64, 0.0);
    let controls: Vec<Point> = (-copies..count + copies).map(key).collect();
    if controls.len() < 4 {
        return controls;
    }
    let mut points = vec![controls[0], controls[1]];
    for p in controls.windows(4) {
        let (leaving, arriving) = (p[1] + (p[2] - p[0]) / 6.0, p[2] - (p[3] - p[1]) / 6.0);
        for u in (1..=SAMPLES).map(|sample| sample as f64 / SAMPLES as f64) {
            let v = 1.0 - u;
            points.push(v * v * v * p[1] + 3.0 * u * v * (v * leaving + u * arriving) + u * u * u * p[2]);
        }
    }
    points.push(controls[controls.len() - 1]);
    points
    // END SOLUTION
}

/// `points` without each one whose time does not exceed that of the last one kept. The first is always kept.
pub fn forward_only(points: &[Point]) -> Vec<Point> {
    // SOLUTION(forward-only): keep only the points that move time forward.
    let mut kept: Vec<Point> = Vec::new();
    for &point in points {
        if kept.last().is_none_or(|last| point.x > last.x) {
            kept.push(point);
        }
    }
    kept
    // END SOLUTION
}
