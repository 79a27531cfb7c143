//! Tasks 10 and 11: how a boid holds itself. See "Flight". Its velocity is never zero.

use given::*;

/// A boid's local frame: three unit vectors at right angles, with `right` = `forward` × `up`.
///
/// `forward` is along the velocity. At a `roll` of 0 the wings are level and `up` is on the side of the sky. A positive
/// roll, in radians, dips the right wing. Flying straight up or down, the wings may point any way.
pub fn frame(velocity: Vector3<f64>, roll: f64) -> Frame {
    // TODO(frame): build the level frame, then turn two of its axes about the third.
    todo!("frame")
}

/// The roll, in radians, at which lift can both carry a boid's weight and supply its sideways acceleration.
///
/// Sideways means level, and at right angles to the velocity; the rest of `acceleration` makes no difference. A turn
/// to the right gives a positive roll. `gravity` is a positive magnitude. Flying straight up or down, the roll is 0.
pub fn roll(velocity: Vector3<f64>, acceleration: Vector3<f64>, gravity: f64) -> f64 {
    // TODO(roll): find the sideways part of the acceleration, and lean the lift to match.
    todo!("roll")
}
