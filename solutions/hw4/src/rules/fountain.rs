//! Tasks 1 and 2: an emitter and a force. See "The fountain".

use given::*;

/// A random velocity for a new particle.
///
/// Its direction is within `cone.half_angle` radians of the unit `cone.axis`, and every such direction is equally
/// likely. Its speed is uniform from `cone.slowest` to `cone.fastest`, whatever the direction. The three `random`
/// numbers are independent, and uniform from 0 to 1; use no other source of chance. `TAU` is 2π.
pub fn cone(cone: &Cone, random: [f64; 3]) -> Vector3<f64> {
    // SOLUTION(cone): choose a tilt from the axis, a turn about it and a speed.
    let cos_tilt = 1.0 - random[0] * (1.0 - cone.half_angle.cos());
    let sin_tilt = (1.0 - cos_tilt * cos_tilt).sqrt();
    let (sin_turn, cos_turn) = (TAU * random[1]).sin_cos();
    let off_axis = if cone.axis.x.abs() < 0.5 { Vector3::x() } else { Vector3::y() };
    let first = cone.axis.cross(&off_axis).normalize();
    let heading = cos_tilt * cone.axis + sin_tilt * (cos_turn * first + sin_turn * cone.axis.cross(&first));
    (cone.slowest + random[2] * (cone.fastest - cone.slowest)) * heading
    // END SOLUTION
}

/// The force, in newtons, with which a vortex drives a particle of `mass` kilograms round its axis.
///
/// The axis is the line through `vortex.centre` along the unit `vortex.axis`, and the turn follows the right-hand rule.
/// The acceleration grows in proportion to the distance from that line until it is `vortex.strength` at `vortex.core`
/// metres, and falls in inverse proportion beyond.
pub fn vortex(position: Vector3<f64>, mass: f64, vortex: &Vortex) -> Vector3<f64> {
    // SOLUTION(vortex): find the direction round the axis, and the distance from it.
    let around = vortex.axis.cross(&(position - vortex.centre));
    mass * vortex.strength * vortex.core / around.norm_squared().max(vortex.core * vortex.core) * around
    // END SOLUTION
}
