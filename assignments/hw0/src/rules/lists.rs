//! Tasks 4 to 6: loops, borrowing and closures.

use given::*;

/// The index in `cones` of the nearest one that is ahead of the ball, or `None` if none is. See "Loops and slices".
///
/// The ball is at `position`, and faces along `heading`, which may have any length but 0. A cone that is exactly to
/// one side is not ahead. Of cones that are equally near, choose the first.
pub fn nearest_cone(position: Vector3<f64>, heading: Vector3<f64>, cones: &[Vector3<f64>]) -> Option<usize> {
    // TODO(nearest-cone): loop over the cones, and remember the best so far.
    todo!("nearest-cone")
}

/// Moves `points` so that their shape is `factor` times as tall and keeps its volume. See "Changing what you borrow".
///
/// `foot` is the place that stays where it is. `factor` is positive.
pub fn squash(points: &mut [Vector3<f64>], foot: Vector3<f64>, factor: f64) {
    // TODO(squash): build the matrix once, and then overwrite each point.
    todo!("squash")
}

/// The length of a path, measured along straight `pieces`, of which there is at least one. See "Closures".
///
/// `path(u)` is a point, for any `u` from 0 to 1. Each piece covers an equal share of `u`.
pub fn path_length(path: Path, pieces: usize) -> f64 {
    // TODO(path-length): add up the distances between the ends of the pieces.
    todo!("path-length")
}
