//! Task 5: whole meshes as keyframes. See "Keyframed mesh".

use given::*;

/// Finds the segment that holds `frame`, in an animation that does not loop.
///
/// `key_frames` increases and has at least two entries. `frame` is at or after the first and before the last. At the
/// two ends, the first or last keyframe is repeated in place of the missing neighbour.
pub fn segment(frame: usize, key_frames: &[usize]) -> Segment {
    // SOLUTION(bunny-segment): return `Segment { keys: [before, start, end, after], u }`.
    let end = key_frames.partition_point(|&key_frame| key_frame <= frame);
    let (start, last) = (end - 1, key_frames.len() - 1);
    let u = (frame - key_frames[start]) as f64 / (key_frames[end] - key_frames[start]) as f64;
    Segment { keys: [start.saturating_sub(1), start, end, last.min(end + 1)], u }
    // END SOLUTION
}

/// The vertices of the mesh at u. `keys` holds the vertices of a segment's four keyframes, all in the same order.
///
/// `spline([a, b, c, d], u)` interpolates four numbers.
pub fn blend(keys: [&[Vector3<f64>]; 4], u: f64, spline: Spline) -> Vec<Vector3<f64>> {
    // SOLUTION(bunny-blend): interpolate each coordinate of each vertex.
    let vertex = |i: usize| Vector3::from_fn(|axis, _| spline(keys.map(|key| key[i][axis]), u));
    (0..keys[1].len()).map(vertex).collect()
    // END SOLUTION
}
