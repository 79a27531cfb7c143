//! Task 2: the state's derivative, as the second-order system that a solver sees.
//!
//! `Quaternion::from_imag(v)` is the quaternion (0, v), and `q.imag()` is the vector part of q. For a `UnitQuaternion`
//! u, `u * v` rotates a vector, `u.inverse()` is the opposite turn, and `*u` is the plain `Quaternion`.

use given::*;

/// The first derivatives (ẋ, q̇) of the body's position and orientation. See "Equations of motion".
pub fn rate(state: State, body: &Body) -> Coordinates {
    // SOLUTION(rate): find the velocity and the angular velocity from the momenta, and then q̇.
    let turn = state.orientation;
    let omega = turn * (body.inverse_inertia * (turn.inverse() * state.angular_momentum));
    Coordinates { position: state.momentum / body.mass, orientation: 0.5 * Quaternion::from_imag(omega) * *turn }
    // END SOLUTION
}

/// The way back: the state that has the coordinates `pose` = (x, q) and their derivatives `rate` = (ẋ, q̇).
///
/// A solver lets q drift from unit length. `UnitQuaternion::new_normalize(q)` restores it. See "Equations of motion".
pub fn momenta(pose: Coordinates, rate: Coordinates, body: &Body) -> State {
    // SOLUTION(momenta): recover the angular velocity from q and q̇, and turn both velocities into momenta.
    let turn = UnitQuaternion::new_normalize(pose.orientation);
    let omega = 2.0 * (rate.orientation * pose.orientation.conjugate()).imag() / pose.orientation.norm_squared();
    State {
        position: pose.position,
        orientation: turn,
        momentum: body.mass * rate.position,
        angular_momentum: turn * (body.inertia * (turn.inverse() * omega)),
    }
    // END SOLUTION
}

/// The second derivatives (ẍ, q̈) under `load.force` and `load.torque`, which are in the world's axes.
///
/// As in `momenta`, q may be slightly off unit length. See "Equations of motion".
pub fn acceleration(pose: Coordinates, rate: Coordinates, body: &Body, load: Load) -> Coordinates {
    // SOLUTION(acceleration): differentiate P = m ẋ, L = I ω and q̇ = ½ ω q once more.
    let (q, q_dot) = (pose.orientation, rate.orientation);
    let rotation = UnitQuaternion::new_normalize(q).to_rotation_matrix().into_inner();
    let inertia = rotation * body.inertia * rotation.transpose();
    let inverse_inertia = rotation * body.inverse_inertia * rotation.transpose();

    let omega = 2.0 * (q_dot * q.conjugate()).imag() / q.norm_squared();
    let omega_dot = inverse_inertia * (load.torque - omega.cross(&(inertia * omega)));
    Coordinates {
        position: load.force / body.mass,
        orientation: 0.5 * (Quaternion::from_imag(omega_dot) * q + Quaternion::from_imag(omega) * q_dot),
    }
    // END SOLUTION
}
