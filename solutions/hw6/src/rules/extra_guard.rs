//! Extra credit: a drag that cannot turn a triangle inside out.

use given::*;

/// How far a vertex may go on the straight way from `from` to `to`, before one of its `faces` is down to `least_area`.
///
/// A face that is already smaller than that may grow, but not shrink. See "A drag guard".
pub fn limit(from: Vector2<f64>, to: Vector2<f64>, faces: &[Face]) -> Vector2<f64> {
    // SOLUTION(drag-guard): find the share of the way that every face allows.
    let mut share: f64 = 1.0;
    for face in faces {
        let area = |corner: Vector2<f64>| (face.a - corner).perp(&(face.b - corner)) / 2.0;
        if area(to) < area(from) {
            share = share.min((area(from) - face.least_area) / (area(from) - area(to)));
        }
    }
    from + share.max(0.0) * (to - from)
    // END SOLUTION
}
