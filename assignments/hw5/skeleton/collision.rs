//! Task 4: hitting the floor, which is the immovable plane y = 0.

use given::*;

/// The world position of every vertex whose y is less than `level`, in the order of `vertices`.
///
/// `vertices` are in the body's own axes, measured from its centre of mass. See "Collisions".
pub fn contacts(state: State, vertices: &[Vector3<f64>], level: f64) -> Vec<Vector3<f64>> {
    // TODO(contacts): place each vertex in the world, and keep those that are low enough.
    todo!("contacts")
}

/// A time at which the body is not yet below the floor, and no more than `tolerance` before the contact.
///
/// Times count from the start of the step: `is_below(0.0)` is false and `is_below(dt)` is true. Each call runs the
/// solver, so make few. See "Collisions".
pub fn time_of_contact(is_below: IsBelow, dt: f64, tolerance: f64) -> f64 {
    // TODO(bisection): halve the interval that holds the contact until it is short enough.
    todo!("bisection")
}

/// The state just after the floor's frictionless impulse at `point`, a world position.
///
/// If the body is not moving down at that point, the floor does nothing. See "Collisions".
pub fn impulse(state: State, body: &Body, point: Vector3<f64>, restitution: f64) -> State {
    // TODO(impulse): find the impulse that Newton's law of restitution asks for, and apply it to both momenta.
    todo!("impulse")
}
