//! Tasks 1 and 2: an emitter and a force. See "The fountain".

use given::*;

/// A random velocity for a new particle.
///
/// Its direction is within `cone.half_angle` radians of the unit `cone.axis`, and every such direction is equally
/// likely. Its speed is uniform from `cone.slowest` to `cone.fastest`, whatever the direction. The three `random`
/// numbers are independent, and uniform from 0 to 1; use no other source of chance. `TAU` is 2π.
pub fn cone(cone: &Cone, random: [f64; 3]) -> Vector3<f64> {
    // TODO(cone): choose a tilt from the axis, a turn about it and a speed.
    todo!("cone")
}

/// The force, in newtons, with which a vortex drives a particle of `mass` kilograms round its axis.
///
/// The axis is the line through `vortex.centre` along the unit `vortex.axis`, and the turn follows the right-hand rule.
/// The acceleration grows in proportion to the distance from that line until it is `vortex.strength` at `vortex.core`
/// metres, and falls in inverse proportion beyond.
pub fn vortex(position: Vector3<f64>, mass: f64, vortex: &Vortex) -> Vector3<f64> {
    // TODO(vortex): find the direction round the axis, and the distance from it.
    todo!("vortex")
}
