//! Known mistakes, and correct answers written another way. `selfcheck` grades them all.

mod collision;
mod mass;
mod motion;
mod solvers;

use authoring::Variant;
use given::{Body, Matrix3, Rules, UnitQuaternion};

const UNTURNED: &str = "the body's inertia tensor used in the world's axes";
const UNTURNED_NUDGE: &str = "`body.inertia` is in the body's own axes. Which axes are ω, L and τ in?";

pub fn all() -> Vec<Variant<Rules>> {
    [mass::all(), motion::all(), solvers::all(), collision::all()].into_iter().flatten().collect()
}

/// The same body with its tensors rotated.
fn turned(body: &Body, turn: UnitQuaternion<f64>) -> Body {
    let rotation = turn.to_rotation_matrix().into_inner();
    let rotate = |tensor: Matrix3<f64>| rotation * tensor * rotation.transpose();
    Body { mass: body.mass, inertia: rotate(body.inertia), inverse_inertia: rotate(body.inverse_inertia) }
}
