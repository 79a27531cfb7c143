//! Tasks 1 to 3: numbers, vectors and structs. The handout, `assignments/hw0/README.md`, shows the Rust for each.
//!
//! A `Hop` has a `start` and an `end`, which are points on the ground, and the `height` that the ball reaches between.

use given::*;

/// How many seconds a hop that is `height` metres high takes. `gravity` is positive, in m/s². See "Numbers".
pub fn hang_time(height: f64, gravity: f64) -> f64 {
    // TODO(hang-time): write the handout's formula with floats and their methods.
    todo!("hang-time")
}

/// Where the ball is when the share `u` of a hop has gone by, from 0 at take-off to 1 at landing. See "Vectors".
pub fn arc(hop: Hop, u: f64) -> Vector3<f64> {
    // TODO(arc): go part of the way along the ground, and then up. y is up.
    todo!("arc")
}

/// The hop that follows `hop`, or `None` if that would be less than `lowest` metres high. See "Structs and Option".
pub fn next_hop(hop: Hop, restitution: f64, lowest: f64) -> Option<Hop> {
    // TODO(next-hop): find the new height, and then return `None` or `Some` of a new `Hop`.
    todo!("next-hop")
}
