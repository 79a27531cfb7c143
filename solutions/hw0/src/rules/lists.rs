//! Tasks 4 to 6: loops, borrowing and closures.

use given::*;

/// The index in `cones` of the nearest one that is ahead of the ball, or `None` if none is. See "Loops and slices".
///
/// The ball is at `position`, and faces along `heading`, which may have any length but 0. A cone that is exactly to
/// one side is not ahead. Of cones that are equally near, choose the first.
pub fn nearest_cone(position: Vector3<f64>, heading: Vector3<f64>, cones: &[Vector3<f64>]) -> Option<usize> {
    // SOLUTION(nearest-cone): loop over the cones, and remember the best so far.
    let mut nearest = None;
    let mut least_distance = f64::INFINITY;
    for (index, cone) in cones.iter().enumerate() {
        let towards_cone = cone - position;
        if towards_cone.dot(&heading) > 0.0 && towards_cone.norm() < least_distance {
            nearest = Some(index);
            least_distance = towards_cone.norm();
        }
    }
    nearest
    // END SOLUTION
}

/// Moves `points` so that their shape is `factor` times as tall and keeps its volume. See "Changing what you borrow".
///
/// `foot` is the place that stays where it is. `factor` is positive.
pub fn squash(points: &mut [Vector3<f64>], foot: Vector3<f64>, factor: f64) {
    // SOLUTION(squash): build the matrix once, and then overwrite each point.
    let widening = 1.0 / factor.sqrt();
    let matrix = Matrix3::from_diagonal(&Vector3::new(widening, factor, widening));
    for point in points {
        *point = foot + matrix * (*point - foot);
    }
    // END SOLUTION
}

/// The length of a path, measured along straight `pieces`, of which there is at least one. See "Closures".
///
/// `path(u)` is a point, for any `u` from 0 to 1. Each piece covers an equal share of `u`.
pub fn path_length(path: Path, pieces: usize) -> f64 {
    // SOLUTION(path-length): add up the distances between the ends of the pieces.
    let corner = |index: usize| path(index as f64 / pieces as f64);
    let mut length = 0.0;
    for piece in 0..pieces {
        length += (corner(piece + 1) - corner(piece)).norm();
    }
    length
    // END SOLUTION
}
