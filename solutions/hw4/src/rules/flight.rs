//! Tasks 10 and 11: how a boid holds itself. See "Flight". Its velocity is never zero.

use given::*;

/// A boid's local frame: three unit vectors at right angles, with `right` = `forward` × `up`.
///
/// `forward` is along the velocity. At a `roll` of 0 the wings are level and `up` is on the side of the sky. A positive
/// roll, in radians, dips the right wing. Flying straight up or down, the wings may point any way.
pub fn frame(velocity: Vector3<f64>, roll: f64) -> Frame {
    // SOLUTION(frame): build the level frame, then turn two of its axes about the third.
    let nose = velocity.normalize();
    let level_right = nose.cross(&Vector3::y()).try_normalize(1e-12).unwrap_or(Vector3::x());
    let level_up = level_right.cross(&nose);
    let (sin_roll, cos_roll) = roll.sin_cos();
    let rolled_up = cos_roll * level_up + sin_roll * level_right;
    Frame { forward: nose, up: rolled_up, right: nose.cross(&rolled_up) }
    // END SOLUTION
}

/// The roll, in radians, at which lift can both carry a boid's weight and supply its sideways acceleration.
///
/// Sideways means level, and at right angles to the velocity; the rest of `acceleration` makes no difference. A turn
/// to the right gives a positive roll. `gravity` is a positive magnitude. Flying straight up or down, the roll is 0.
pub fn roll(velocity: Vector3<f64>, acceleration: Vector3<f64>, gravity: f64) -> f64 {
    // SOLUTION(roll): find the sideways part of the acceleration, and lean the lift to match.
    match velocity.cross(&Vector3::y()).try_normalize(1e-12) {
        Some(level_right) => (acceleration.dot(&level_right) / gravity).atan(),
        None => 0.0,
    }
    // END SOLUTION
}
