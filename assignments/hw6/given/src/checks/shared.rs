//! What several files of checks need.

/// Stands in for the student's spline, so that a mistake there is not charged again.
///
/// It is the cubic through all four values. Where they lie on a parabola it agrees with Catmull-Rom, and nowhere else.
pub fn stand_in_spline([before, start, end, after]: [f64; 4], u: f64) -> f64 {
    let bend = (2.0 - u) * (before - 2.0 * start + end) + (1.0 + u) * (start - 2.0 * end + after);
    start + u * (end - start) - u * (1.0 - u) * bend / 6.0
}
