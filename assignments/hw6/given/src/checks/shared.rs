//! What several files of checks need.

/// Stands in for the student's spline, so that a mistake there is not charged again. It passes through the middle two
/// values as a spline does, and weighs the four differently enough to show a mix-up.
pub fn stand_in_spline([before, start, end, after]: [f64; 4], u: f64) -> f64 {
    start + (end - start) * u * u + (0.7 * start - 0.3 * before - 0.4 * after) * u * (1.0 - u)
}
