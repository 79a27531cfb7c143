//! Curves that several files of variants need.

use given::Point;

/// A point of a Bézier curve, by recursion on its degree.
pub fn blend<const N: usize>(
    controls: &[given::nalgebra::SVector<f64, N>],
    u: f64,
) -> given::nalgebra::SVector<f64, N> {
    match controls {
        [only] => *only,
        _ => blend(&controls[..controls.len() - 1], u).lerp(&blend(&controls[1..], u), u),
    }
}

pub fn shifted(points: &[Point], by: f64) -> Vec<Point> {
    points.iter().map(|point| Point::new(point.x + by, point.y)).collect()
}
