//! Extra credit: collisions, rotations and posing. See "More motion".

use given::*;

/// Two balls of the same `radius` after they collide, or unchanged if they do not overlap or have the same centre.
///
/// Move them apart along the line of their centres until they just touch, without moving their centre of mass. If they
/// are approaching, they leave along that line at `restitution` times the speed of approach. There is no friction.
pub fn collide(pair: [Particle; 2], radius: f64, restitution: f64) -> [Particle; 2] {
    // TODO(collide): separate the balls, and exchange an impulse.
    todo!("collide")
}

/// The unit quaternion of a gimbal: `yaw` about y carries `pitch` about x, which carries `roll` about z. In radians.
///
/// Multiply the turns yourself: nalgebra's `from_euler_angles` would skip the lesson, and the report notes its use.
pub fn euler_angles(yaw: f64, pitch: f64, roll: f64) -> Quaternion<f64> {
    // TODO(euler-angles): multiply three turns, in the right order.
    todo!("euler-angles")
}

/// The rotation a share `u` of the way between two unit quaternions, turning the short way at a steady rate.
///
/// Write it yourself: nalgebra's `slerp` would skip the lesson, and the report notes its use.
pub fn slerp(from: Quaternion<f64>, to: Quaternion<f64>, u: f64) -> Quaternion<f64> {
    // TODO(slerp): move along the great circle through the two.
    todo!("slerp")
}

/// The value at `time` of `motion`, bent smoothly through `pins`. `motion(time)` gives the original value.
///
/// The pins' times increase. Further than `reach` seconds from every pin, the motion is unchanged. What is added to it
/// has no jump and no corner.
pub fn warp(motion: Signal, pins: &[Point], reach: f64, time: f64) -> f64 {
    // TODO(warp): add a smooth displacement to the motion.
    todo!("warp")
}

/// Joint angles, in radians, that bring the hand to `target`, or as near as it can get from the pose `angles`.
///
/// `hand(&angles)` gives the hand's position. Each angle must stay between its two `limits`.
pub fn reach(angles: &[f64], limits: &[[f64; 2]], hand: ForwardKinematics, target: Vector3<f64>) -> Vec<f64> {
    // TODO(inverse-kinematics): improve the angles again and again.
    todo!("inverse-kinematics")
}

/// The distance between the surfaces of two capsules, negative if they overlap. Their axes may be parallel, or of no
/// length.
pub fn gap(a: Capsule, b: Capsule) -> f64 {
    // TODO(solid-parts): find the nearest points of the two axes.
    todo!("solid-parts")
}
