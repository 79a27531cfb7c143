//! Task 4: from a script's keys to the I-bar's pose at any frame. See "Keyframes".

use given::*;

/// Finds the segment of a looping animation that holds `frame`.
///
/// `key_frames` increases from 0, and `frame` is less than `total`. After the last key the animation runs on to key 0,
/// which it reaches at `total`. The result has four indices into `key_frames`, and u with 0 ≤ u < 1.
pub fn segment(frame: usize, key_frames: &[usize], total: usize) -> Segment {
    // SOLUTION(keyframe-segment): return `Segment { keys: [before, start, end, after], u }`.
    let count = key_frames.len();
    let start = key_frames.partition_point(|&key_frame| key_frame <= frame) - 1;
    let end_frame = if start + 1 < count { key_frames[start + 1] } else { total };
    let u = (frame - key_frames[start]) as f64 / (end_frame - key_frames[start]) as f64;
    Segment { keys: [(start + count - 1) % count, start, (start + 1) % count, (start + 2) % count], u }
    // END SOLUTION
}

/// The uniform Catmull-Rom cubic that runs from `values[1]` at u = 0 to `values[2]` at u = 1.
pub fn catmull_rom(values: [f64; 4], u: f64) -> f64 {
    // SOLUTION(catmull-rom): find the two tangents, and the cubic that has them.
    let [before, start, end, after] = values;
    let start_tangent = (end - before) / 2.0;
    let end_tangent = (after - start) / 2.0;

    let quadratic = 3.0 * (end - start) - 2.0 * start_tangent - end_tangent;
    let cubic = 2.0 * (start - end) + start_tangent + end_tangent;
    start + u * (start_tangent + u * (quadratic + u * cubic))
    // END SOLUTION
}

/// The unit quaternion that turns by `degrees` about `axis`, which may have any length but zero.
///
/// Do not reduce the angle or choose a sign: 0 degrees gives 1, and 360 degrees gives −1. Write the formula yourself:
/// `UnitQuaternion::from_axis_angle` would skip the lesson, and the report notes its use.
pub fn quaternion(axis: Vector3<f64>, degrees: f64) -> Quaternion<f64> {
    // SOLUTION(quaternion): build it with `Quaternion::from_parts(real, vector)`.
    let half_angle = degrees.to_radians() / 2.0;
    Quaternion::from_parts(half_angle.cos(), half_angle.sin() * axis.normalize())
    // END SOLUTION
}

/// Gives each of a segment's quaternions the sign that is nearest its neighbour's.
///
/// Work outward from `keys[1]`, which stays as it is. Flip a sign only when the dot product is below −1e-9.
pub fn shortest_signs(keys: [Quaternion<f64>; 4]) -> [Quaternion<f64>; 4] {
    // SOLUTION(shortest-signs): negate the keys that point away from their neighbour.
    let nearest =
        |key: Quaternion<f64>, neighbour: Quaternion<f64>| if key.dot(&neighbour) < -1e-9 { -key } else { key };
    let end = nearest(keys[2], keys[1]);
    [nearest(keys[0], keys[1]), keys[1], end, nearest(keys[3], end)]
    // END SOLUTION
}

/// The rotation at u, as a unit quaternion. The keys' signs have been chosen already.
///
/// `spline([a, b, c, d], u)` interpolates four numbers. Use it rather than calling `catmull_rom` yourself.
pub fn blend_rotation(keys: [Quaternion<f64>; 4], u: f64, spline: Spline) -> Quaternion<f64> {
    // SOLUTION(blend-rotation): interpolate each part, and make the result a rotation again.
    let mut blend = Quaternion::identity();
    for part in 0..4 {
        blend[part] = spline(keys.map(|key| key[part]), u);
    }
    blend.normalize()
    // END SOLUTION
}

/// The matrix that scales the model along its own axes, then turns it by the unit quaternion, then moves it.
pub fn model_matrix(translation: Vector3<f64>, rotation: Quaternion<f64>, scale: Vector3<f64>) -> Matrix4<f64> {
    // SOLUTION(model-matrix): multiply three 4×4 matrices.
    let turn = UnitQuaternion::new_normalize(rotation).to_homogeneous();
    Matrix4::new_translation(&translation) * turn * Matrix4::new_nonuniform_scaling(&scale)
    // END SOLUTION
}
