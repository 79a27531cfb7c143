//! Task 2: the state's derivative, as the second-order system that a solver sees.
//!
//! `Quaternion::from_imag(v)` is the quaternion (0, v), and `q.imag()` is the vector part of q. For a `UnitQuaternion`
//! u, `u * v` rotates a vector, `u.inverse()` is the opposite turn, and `*u` is the plain `Quaternion`.

use given::*;

/// The first derivatives (ẋ, q̇) of the body's position and orientation. See "Equations of motion".
pub fn rate(state: State, body: &Body) -> Coordinates {
    // TODO(rate): find the velocity and the angular velocity from the momenta, and then q̇.
    todo!("rate")
}

/// The way back: the state that has the coordinates `pose` = (x, q) and their derivatives `rate` = (ẋ, q̇).
///
/// A solver lets q drift from unit length. `UnitQuaternion::new_normalize(q)` restores it. See "Equations of motion".
pub fn momenta(pose: Coordinates, rate: Coordinates, body: &Body) -> State {
    // TODO(momenta): recover the angular velocity from q and q̇, and turn both velocities into momenta.
    todo!("momenta")
}

/// The second derivatives (ẍ, q̈) under `load.force` and `load.torque`, which are in the world's axes.
///
/// As in `momenta`, q may be slightly off unit length. See "Equations of motion".
pub fn acceleration(pose: Coordinates, rate: Coordinates, body: &Body, load: Load) -> Coordinates {
    // TODO(acceleration): differentiate P = m ẋ, L = I ω and q̇ = ½ ω q once more.
    todo!("acceleration")
}
