//! Task 4: hitting the floor, which is the immovable plane y = 0.

use given::*;

/// The world position of every vertex whose y is less than `level`, in the order of `vertices`.
///
/// `vertices` are in the body's own axes, measured from its centre of mass. See "Collisions".
pub fn contacts(state: State, vertices: &[Vector3<f64>], level: f64) -> Vec<Vector3<f64>> {
    // SOLUTION(contacts): place each vertex in the world, and keep those that are low enough.
    vertices.iter().map(|vertex| state.position + state.orientation * vertex).filter(|point| point.y < level).collect()
    // END SOLUTION
}

/// A time at which the body is not yet below the floor, and no more than `tolerance` before the contact.
///
/// Times count from the start of the step: `is_below(0.0)` is false and `is_below(dt)` is true. Each call runs the
/// solver, so make few. See "Collisions".
pub fn time_of_contact(is_below: IsBelow, dt: f64, tolerance: f64) -> f64 {
    // SOLUTION(bisection): halve the interval that holds the contact until it is short enough.
    let (mut clear, mut below) = (0.0, dt);
    while below - clear > tolerance {
        let middle = (clear + below) / 2.0;
        if is_below(middle) {
            below = middle;
        } else {
            clear = middle;
        }
    }
    clear
    // END SOLUTION
}

/// The state just after the floor's frictionless impulse at `point`, a world position.
///
/// If the body is not moving down at that point, the floor does nothing. See "Collisions".
pub fn impulse(state: State, body: &Body, point: Vector3<f64>, restitution: f64) -> State {
    // SOLUTION(impulse): find the impulse that Newton's law of restitution asks for, and apply it to both momenta.
    let turn = state.orientation;
    let spin_from =
        |angular_momentum: Vector3<f64>| turn * (body.inverse_inertia * (turn.inverse() * angular_momentum));
    let (normal, arm) = (Vector3::y(), point - state.position);
    let approach = normal.dot(&(state.momentum / body.mass + spin_from(state.angular_momentum).cross(&arm)));
    if approach >= 0.0 {
        return state;
    }
    let mobility = 1.0 / body.mass + normal.dot(&spin_from(arm.cross(&normal)).cross(&arm));
    let impulse = -(1.0 + restitution) * approach / mobility * normal;
    State {
        momentum: state.momentum + impulse,
        angular_momentum: state.angular_momentum + arm.cross(&impulse),
        ..state
    }
    // END SOLUTION
}
