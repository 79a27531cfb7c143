use authoring::{Variant, variants};
use given::*;

use super::shared::{UNTURNED, UNTURNED_NUDGE, turned};
use crate::rules::motion::{acceleration, momenta, rate};

const WRONG_SIDE: (&str, &str) =
    ("the quaternions multiplied in the other order", "Quaternions do not commute. Our ω is in the world's axes.");

const TURNED_BACK: (&str, &str) = (
    "the rotation and its inverse swapped",
    "`orientation` takes the body's axes to the world's. Which way comes first?",
);

const MAGNIFIED: (&str, &str) = ("the conjugate multiplied by |q|²", "q times its inverse must be 1 at any length.");

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "rate", rate:
        ("the momentum returned as the velocity", "What turns P into ẋ?") =>
            |state, body| rate(state, &Body { mass: 1.0, ..*body });
        (UNTURNED, UNTURNED_NUDGE) => |s, body| rate(s, &turned(body, s.orientation.inverse()));
        ("the ½ left out of q̇", "A quaternion holds half the angle of its rotation.") =>
            |state, body| with_orientation(rate(state, body), |q_dot| 2.0 * q_dot);
        (WRONG_SIDE.0, WRONG_SIDE.1) =>
            |s, body| with_orientation(rate(s, body), |d| *s.orientation * d * *s.orientation.inverse());
        ("in the body's axes") => |state, body| {
            let own = body.inertia.lu().solve(&(state.orientation.inverse() * state.angular_momentum)).unwrap();
            let orientation = *state.orientation * Quaternion::from_imag(own / 2.0);
            Coordinates { position: state.momentum * body.mass.recip(), orientation }
        };
        ("the real part given last", "`Quaternion::new` takes w first. `from_imag` makes (0, ω).") => |s, body| {
            with_orientation(rate(s, body), |q_dot| {
                let half = (q_dot * *s.orientation.inverse()).imag();
                Quaternion::new(half.x, half.y, half.z, 0.0) * *s.orientation
            })
        };
        (TURNED_BACK.0, TURNED_BACK.1) => |s, body| rate(s, &turned(body, s.orientation.inverse().powf(2.0)));
        ("the angular momentum taken for ω", "The inertia tensor lies between them.") =>
            |state, body| rate(state, &Body { inverse_inertia: Matrix3::identity(), ..*body });
    };
    all.extend(variants! { "momenta", momenta:
        (UNTURNED, UNTURNED_NUDGE) => |pose, rate, body| momenta(pose, rate, &turned(body, turn_of(pose).inverse()));
        ("the 2 left out of ω", "Solve q̇ = ½ ω q for ω, and keep track of the ½.") =>
            |pose, rate, body| momenta(pose, with_orientation(rate, |q_dot| q_dot / 2.0), body);
        (WRONG_SIDE.0, WRONG_SIDE.1) => |pose, rate, body| {
            momenta(pose, with_orientation(rate, |d| *turn_of(pose).inverse() * d * *turn_of(pose)), body)
        };
        ("the orientation not normalised", "The solver treats q as four unrelated numbers, so it drifts.") =>
            |pose, rate, body| State {
                orientation: UnitQuaternion::new_unchecked(pose.orientation),
                ..momenta(pose, rate, body)
            };
        (MAGNIFIED.0, MAGNIFIED.1) => |pose, rate, body| momenta(pose, magnified(pose, rate), body);
        ("with the conjugate for the inverse") => |pose, rate, body| momenta(pose, conjugated(pose, rate), body);
        ("in the body's axes, normalising first") => |pose, rate, body| {
            let orientation = turn_of(pose);
            let own = 2.0 * (*orientation.inverse() * rate.orientation).imag();
            let (momentum, angular_momentum) = (rate.position * body.mass, orientation * (body.inertia * own));
            State { position: pose.position, orientation, momentum, angular_momentum }
        };
        ("q in place of its inverse", "To undo a product with q, multiply by q⁻¹.") => |pose, rate, body| {
            momenta(pose, with_orientation(rate, |q_dot| q_dot * *turn_of(pose) * *turn_of(pose)), body)
        };
        (TURNED_BACK.0, TURNED_BACK.1) => |pose, rate, body| momenta(pose, rate, &turned(body, turn_of(pose).inverse().powf(2.0)));
    });
    all.extend(variants! { "acceleration", acceleration:
        ("the force returned as the acceleration", "`load.force` is in newtons.") =>
            |pose, rate, body, load| acceleration(pose, rate, &Body { mass: 1.0, ..*body }, load);
        (UNTURNED, UNTURNED_NUDGE) =>
            |p, rate, body, load| acceleration(p, rate, &turned(body, turn_of(p).inverse()), load);
        ("the gyroscopic term left out", "I turns with the body, so L̇ is more than I ω̇.") =>
            |pose, rate, body, load| gyroscopic(0.0, pose, rate, body, load);
        ("the gyroscopic term with the wrong sign", "Check the order of its cross product, and its side.") =>
            |pose, rate, body, load| gyroscopic(-1.0, pose, rate, body, load);
        ("half of the product rule left out of q̈", "In q̇ = ½ ω q, both ω and q change.") =>
            |pose, rate, body, load| {
                let missing = -pose.orientation * rate.orientation.norm_squared();
                with_orientation(acceleration(pose, rate, body, load), |whole| whole - missing)
            };
        (MAGNIFIED.0, MAGNIFIED.1) => |pose, rate, body, load| acceleration(pose, magnified(pose, rate), body, load);
        ("with the conjugate for the inverse") =>
            |pose, rate, body, load| acceleration(pose, conjugated(pose, rate), body, load);
        ("by Euler's equations in the body's axes") => |pose, rate, body, load| {
            let turn = turn_of(pose);
            let own = 2.0 * (*turn.inverse() * rate.orientation).imag();
            let own_dot = body.inverse_inertia * (turn.inverse() * load.torque + (body.inertia * own).cross(&own));
            let orientation = *turn * Quaternion::from_parts(-own.norm_squared() / 4.0, own_dot / 2.0);
            Coordinates { position: load.force / body.mass, orientation }
        };
        (TURNED_BACK.0, TURNED_BACK.1) => |p, rate, body, load| acceleration(p, rate, &turned(body, turn_of(p).inverse().powf(2.0)), load);
        ("the body's own tensor in the gyroscopic term", "ω is in the world's axes, so each tensor must be turned.") =>
            |p, rate, body, load| {
                let inertia = turned(body, turn_of(p).inverse()).inertia;
                acceleration(p, rate, &Body { inertia, ..*body }, load)
            };
        ("the 2 left out of ω", "Look again at how q̇ follows from ω.") =>
            |pose, rate, body, load| {
                let quarter = gyroscopic(0.25, pose, rate, body, load);
                with_orientation(quarter, |whole| whole + pose.orientation * rate.orientation.norm_squared() / 2.0)
            };
        ("the inverse tensor applied to the torque alone", "The gyroscopic term is a torque too.") =>
            |pose, rate, body, load| {
                let omega =
                    2.0 * (rate.orientation * pose.orientation.conjugate()).imag() / pose.orientation.norm_squared();
                let term = Quaternion::from_imag(omega.cross(&momenta(pose, rate, body).angular_momentum));
                with_orientation(gyroscopic(0.0, pose, rate, body, load), |rest| rest - 0.5 * term * pose.orientation)
            };
    });
    all
}

/// The rate from which the solution finds the ω that the mistake [`MAGNIFIED`] would.
fn magnified(pose: Coordinates, rate: Coordinates) -> Coordinates {
    with_orientation(rate, |q_dot| q_dot * pose.orientation.norm_squared().powi(2))
}

/// The same, for an answer that treats q as being of unit length when it inverts it.
fn conjugated(pose: Coordinates, rate: Coordinates) -> Coordinates {
    with_orientation(rate, |q_dot| q_dot * pose.orientation.norm_squared())
}

fn turn_of(pose: Coordinates) -> UnitQuaternion<f64> {
    UnitQuaternion::new_normalize(pose.orientation)
}

fn with_orientation(both: Coordinates, change: impl Fn(Quaternion<f64>) -> Quaternion<f64>) -> Coordinates {
    Coordinates { orientation: change(both.orientation), ..both }
}

/// The acceleration with the gyroscopic term multiplied by `factor`.
fn gyroscopic(factor: f64, pose: Coordinates, rate: Coordinates, body: &Body, load: Load) -> Coordinates {
    let omega = 2.0 * (rate.orientation * pose.orientation.conjugate()).imag() / pose.orientation.norm_squared();
    let term = omega.cross(&momenta(pose, rate, body).angular_momentum);
    acceleration(pose, rate, body, Load { torque: load.torque + (1.0 - factor) * term, ..load })
}
