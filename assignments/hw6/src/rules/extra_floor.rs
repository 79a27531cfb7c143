//! Extra credit: the elastic figure on a floor.

use given::*;

/// Corrects one vertex for the floor y = 0, just after a step of `dt` that ignored the floor.
///
/// `friction` is Coulomb's coefficient. A vertex that is not below the floor is left alone. See "A floor".
pub fn contact(vertex: Bob, mass: f64, friction: f64, dt: f64) -> Bob {
    // TODO(floor): find the impulse that the floor gave during the step, and apply it to momentum and position.
    todo!("floor")
}

/// Keeps the rigid part of the motion whole, and the share `keep` of the rest. No position changes.
///
/// Every vertex has the same mass. See "A floor".
pub fn damp(vertices: &Vertices, keep: f64) -> Vertices {
    // TODO(damping): find the rigid motion with the same momentum and angular momentum, and blend towards it.
    todo!("damping")
}
