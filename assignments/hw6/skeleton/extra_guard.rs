//! Extra credit: a drag that cannot turn a triangle inside out.

use given::*;

/// How far a vertex may go on the straight way from `from` to `to`, before one of its `faces` is down to `least_area`.
///
/// A face that is already smaller than that may grow, but not shrink. See "A drag guard".
pub fn limit(from: Vector2<f64>, to: Vector2<f64>, faces: &[Face]) -> Vector2<f64> {
    // TODO(drag-guard): find the share of the way that every face allows.
    todo!("drag-guard")
}
