//! Task 4: from a script's keys to the I-bar's pose at any frame. See "Keyframes".

use given::*;

/// Finds the segment of a looping animation that holds `frame`.
///
/// `key_frames` increases from 0, and `frame` is less than `total`. After the last key the animation runs on to key 0,
/// which it reaches at `total`. The result has four indices into `key_frames`, and u with 0 ≤ u < 1.
pub fn segment(frame: usize, key_frames: &[usize], total: usize) -> Segment {
    // TODO(keyframe-segment): return `Segment { keys: [before, start, end, after], u }`.
    todo!("keyframe-segment")
}

/// The uniform Catmull-Rom cubic that runs from `values[1]` at u = 0 to `values[2]` at u = 1.
pub fn catmull_rom(values: [f64; 4], u: f64) -> f64 {
    // TODO(catmull-rom): find the two tangents, and the cubic that has them.
    todo!("catmull-rom")
}

/// The unit quaternion that turns by `degrees` about `axis`, which may have any length but zero.
///
/// Do not reduce the angle or choose a sign: 0 degrees gives 1, and 360 degrees gives −1. Write the formula yourself:
/// `UnitQuaternion::from_axis_angle` would skip the lesson, and the report notes its use.
pub fn quaternion(axis: Vector3<f64>, degrees: f64) -> Quaternion<f64> {
    // TODO(quaternion): build it with `Quaternion::from_parts(real, vector)`.
    todo!("quaternion")
}

/// Gives each of a segment's quaternions the sign that is nearest its neighbour's.
///
/// Work outward from `keys[1]`, which stays as it is. Flip a sign only when the dot product is below −1e-9.
pub fn shortest_signs(keys: [Quaternion<f64>; 4]) -> [Quaternion<f64>; 4] {
    // TODO(shortest-signs): negate the keys that point away from their neighbour.
    todo!("shortest-signs")
}

/// The rotation at u, as a unit quaternion. The keys' signs have been chosen already.
///
/// `spline([a, b, c, d], u)` interpolates four numbers. Use it rather than calling `catmull_rom` yourself.
pub fn blend_rotation(keys: [Quaternion<f64>; 4], u: f64, spline: Spline) -> Quaternion<f64> {
    // TODO(blend-rotation): interpolate each part, and make the result a rotation again.
    todo!("blend-rotation")
}

/// The matrix that scales the model along its own axes, then turns it by the unit quaternion, then moves it.
pub fn model_matrix(translation: Vector3<f64>, rotation: Quaternion<f64>, scale: Vector3<f64>) -> Matrix4<f64> {
    // TODO(model-matrix): multiply three 4×4 matrices.
    todo!("model-matrix")
}
