//! Task 5: whole meshes as keyframes. See "Keyframed mesh".

use given::*;

/// Finds the segment that holds `frame`, in an animation that does not loop.
///
/// `key_frames` increases and has at least two entries. `frame` is at or after the first and before the last. At the
/// two ends, the first or last keyframe is repeated in place of the missing neighbour.
pub fn segment(frame: usize, key_frames: &[usize]) -> Segment {
    // TODO(bunny-segment): return `Segment { keys: [before, start, end, after], u }`.
    todo!("bunny-segment")
}

/// The vertices of the mesh at u. `keys` holds the vertices of a segment's four keyframes, all in the same order.
///
/// `spline([a, b, c, d], u)` interpolates four numbers.
pub fn blend(keys: [&[Vector3<f64>]; 4], u: f64, spline: Spline) -> Vec<Vector3<f64>> {
    // TODO(bunny-blend): interpolate each coordinate of each vertex.
    todo!("bunny-blend")
}
