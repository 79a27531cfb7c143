//! Tasks 4 and 5: a flake and a wall. See "Walls".

use given::*;

/// Whether a ball of `radius`, centred at `position`, has gone into a wall.
///
/// The wall is the plane through `wall.point`. Its unit `wall.normal` points into the open, and everything behind it is
/// solid. Return `None` if the ball is clear of it, or else `Some(Contact { normal, depth })`, where moving the ball
/// `depth` metres along `normal` would leave it just touching.
pub fn contact(position: Vector3<f64>, radius: f64, wall: &Wall) -> Option<Contact> {
    // TODO(wall-contact): compare the centre's signed distance from the plane with the radius.
    todo!("wall-contact")
}

/// The velocity of a flake after it hits a surface whose unit `normal` points towards it.
///
/// `surface` has a `velocity` of its own, a `restitution` and a coefficient of `friction`. A flake that is not
/// approaching the surface keeps its velocity.
pub fn response(velocity: Vector3<f64>, normal: Vector3<f64>, surface: &Surface) -> Vector3<f64> {
    // TODO(wall-response): as seen from the surface, turn the normal part round and slow the tangential part.
    todo!("wall-response")
}
