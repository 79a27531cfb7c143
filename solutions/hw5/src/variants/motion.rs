use authoring::Variant;
use given::*;

use super::{UNTURNED, UNTURNED_NUDGE, turned};
use crate::rules::motion::{acceleration, momenta, rate};

const WRONG_SIDE: (&str, &str) =
    ("the quaternions multiplied in the other order", "Quaternions do not commute. Our ω is in the world's axes.");

const MAGNIFIED: (&str, &str) = ("the conjugate multiplied by |q|²", "q times its inverse must be 1 at any length.");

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

pub fn all() -> Vec<Variant<Rules>> {
    [rates(), states(), accelerations()].into_iter().flatten().collect()
}

fn rates() -> Vec<Variant<Rules>> {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("rate", name, nudge, install);
    vec![
        mistake("the momentum returned as the velocity", "What turns P into ẋ?", |r| {
            r.rate = Some(|state, body| rate(state, &Body { mass: 1.0, ..*body }));
        }),
        mistake(UNTURNED, UNTURNED_NUDGE, |r| r.rate = Some(|s, body| rate(s, &turned(body, s.orientation.inverse())))),
        mistake("the ½ left out of q̇", "A quaternion holds half the angle of its rotation.", |r| {
            r.rate = Some(|state, body| with_orientation(rate(state, body), |q_dot| 2.0 * q_dot));
        }),
        mistake(WRONG_SIDE.0, WRONG_SIDE.1, |r| {
            r.rate = Some(|s, body| with_orientation(rate(s, body), |d| *s.orientation * d * *s.orientation.inverse()));
        }),
        Variant::correct("rate", "in the body's axes", |r| {
            r.rate = Some(|state, body| {
                let own = body.inertia.lu().solve(&(state.orientation.inverse() * state.angular_momentum)).unwrap();
                let orientation = *state.orientation * Quaternion::from_imag(own / 2.0);
                Coordinates { position: state.momentum * body.mass.recip(), orientation }
            });
        }),
    ]
}

fn states() -> Vec<Variant<Rules>> {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("momenta", name, nudge, install);
    vec![
        mistake(UNTURNED, UNTURNED_NUDGE, |r| {
            r.momenta = Some(|pose, rate, body| momenta(pose, rate, &turned(body, turn_of(pose).inverse())));
        }),
        mistake("the 2 left out of ω", "Solve q̇ = ½ ω q for ω, and keep track of the ½.", |r| {
            r.momenta = Some(|pose, rate, body| momenta(pose, with_orientation(rate, |q_dot| q_dot / 2.0), body));
        }),
        mistake(WRONG_SIDE.0, WRONG_SIDE.1, |r| {
            r.momenta = Some(|pose, rate, body| {
                momenta(pose, with_orientation(rate, |d| *turn_of(pose).inverse() * d * *turn_of(pose)), body)
            });
        }),
        mistake(
            "the orientation not normalised",
            "The solver treats q as four unrelated numbers, so it drifts.",
            |r| {
                r.momenta = Some(|pose, rate, body| State {
                    orientation: UnitQuaternion::new_unchecked(pose.orientation),
                    ..momenta(pose, rate, body)
                });
            },
        ),
        mistake(MAGNIFIED.0, MAGNIFIED.1, |r| {
            r.momenta = Some(|pose, rate, body| momenta(pose, magnified(pose, rate), body))
        }),
        Variant::correct("momenta", "with the conjugate for the inverse", |r| {
            r.momenta = Some(|pose, rate, body| momenta(pose, conjugated(pose, rate), body));
        }),
        Variant::correct("momenta", "in the body's axes, normalising first", |r| {
            r.momenta = Some(|pose, rate, body| {
                let orientation = turn_of(pose);
                let own = 2.0 * (*orientation.inverse() * rate.orientation).imag();
                let (momentum, angular_momentum) = (rate.position * body.mass, orientation * (body.inertia * own));
                State { position: pose.position, orientation, momentum, angular_momentum }
            });
        }),
    ]
}

/// The acceleration with the gyroscopic term multiplied by `factor`.
fn gyroscopic(factor: f64, pose: Coordinates, rate: Coordinates, body: &Body, load: Load) -> Coordinates {
    let omega = 2.0 * (rate.orientation * pose.orientation.conjugate()).imag() / pose.orientation.norm_squared();
    let term = omega.cross(&momenta(pose, rate, body).angular_momentum);
    acceleration(pose, rate, body, Load { torque: load.torque + (1.0 - factor) * term, ..load })
}

fn accelerations() -> Vec<Variant<Rules>> {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("acceleration", name, nudge, install);
    vec![
        mistake("the force returned as the acceleration", "`load.force` is in newtons.", |r| {
            r.acceleration =
                Some(|pose, rate, body, load| acceleration(pose, rate, &Body { mass: 1.0, ..*body }, load));
        }),
        mistake(UNTURNED, UNTURNED_NUDGE, |r| {
            r.acceleration =
                Some(|p, rate, body, load| acceleration(p, rate, &turned(body, turn_of(p).inverse()), load));
        }),
        mistake("the gyroscopic term left out", "I turns with the body, so L̇ is more than I ω̇.", |r| {
            r.acceleration = Some(|pose, rate, body, load| gyroscopic(0.0, pose, rate, body, load));
        }),
        mistake(
            "the gyroscopic term with the wrong sign",
            "Check the order of its cross product, and its side.",
            |r| {
                r.acceleration = Some(|pose, rate, body, load| gyroscopic(-1.0, pose, rate, body, load));
            },
        ),
        mistake("half of the product rule left out of q̈", "In q̇ = ½ ω q, both ω and q change.", |r| {
            r.acceleration = Some(|pose, rate, body, load| {
                let missing = -pose.orientation * rate.orientation.norm_squared();
                with_orientation(acceleration(pose, rate, body, load), |whole| whole - missing)
            });
        }),
        mistake(MAGNIFIED.0, MAGNIFIED.1, |r| {
            r.acceleration = Some(|pose, rate, body, load| acceleration(pose, magnified(pose, rate), body, load));
        }),
        Variant::correct("acceleration", "with the conjugate for the inverse", |r| {
            r.acceleration = Some(|pose, rate, body, load| acceleration(pose, conjugated(pose, rate), body, load));
        }),
        Variant::correct("acceleration", "by Euler's equations in the body's axes", |r| {
            r.acceleration = Some(|pose, rate, body, load| {
                let turn = turn_of(pose);
                let own = 2.0 * (*turn.inverse() * rate.orientation).imag();
                let own_dot = body.inverse_inertia * (turn.inverse() * load.torque + (body.inertia * own).cross(&own));
                let orientation = *turn * Quaternion::from_parts(-own.norm_squared() / 4.0, own_dot / 2.0);
                Coordinates { position: load.force / body.mass, orientation }
            });
        }),
    ]
}
