//! What several files of variants need.

use given::{Body, Matrix3, UnitQuaternion};

pub const UNTURNED: &str = "the body's inertia tensor used in the world's axes";
pub const UNTURNED_NUDGE: &str = "`body.inertia` is in the body's own axes. Which axes are ω, L and τ in?";

/// The same body with its tensors rotated.
pub fn turned(body: &Body, turn: UnitQuaternion<f64>) -> Body {
    let rotation = turn.to_rotation_matrix().into_inner();
    let rotate = |tensor: Matrix3<f64>| rotation * tensor * rotation.transpose();
    Body { mass: body.mass, inertia: rotate(body.inertia), inverse_inertia: rotate(body.inverse_inertia) }
}
