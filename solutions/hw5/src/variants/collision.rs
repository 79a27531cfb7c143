use authoring::{Variant, variants};
use given::*;

use super::shared::{UNTURNED, UNTURNED_NUDGE, turned};
use crate::rules::collision::{contacts, impulse, time_of_contact};
use crate::rules::friction;

const POINT_MASS: (&str, &str) = (
    "the impulse sized for a point mass",
    "An impulse off the centre also spins the body, and that moves the point too.",
);

const SAFE: &str = "At which of your times do you know that the body is clear of the floor?";

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "contacts", contacts:
        ("the vertices not rotated", "`vertices` are in the body's own axes.") =>
            |s, v, level| contacts(State { orientation: UnitQuaternion::identity(), ..s }, v, level);
        ("`level` ignored", "Contacts are gathered from just above the floor, too.") =>
            |state, vertices, _| contacts(state, vertices, 0.0);
        ("only the first contact returned", "An edge or a face lands on several vertices at once.") =>
            |state, vertices, level| contacts(state, vertices, level).into_iter().take(1).collect();
        ("offsets returned rather than world positions", "Where is each point measured from?") =>
            |s, v, level| contacts(s, v, level).iter().map(|point| point - s.position).collect();
        ("with a rotation matrix") => |state, vertices, level| {
            let rotation = state.orientation.to_rotation_matrix();
            let mut points: Vec<_> = vertices.iter().map(|vertex| rotation * vertex + state.position).collect();
            points.retain(|point| point.y <= level);
            points
        };
        ("the body's own vertices returned", "The test is right. The result is in world positions too.") =>
            |s, v, level| v.iter().copied().filter(|&vertex| !contacts(s, &[vertex], level).is_empty()).collect();
        ("z taken for up", "In this course the vertical axis is y.") =>
            |s, v, level| contacts(s, v, f64::MAX).into_iter().filter(|point| point.z < level).collect();
        ("the vertices rotated the other way", "`orientation` takes the body's axes to the world's.") =>
            |s, v, level| contacts(State { orientation: s.orientation.inverse(), ..s }, v, level);
        ("moving before rotating", "The body turns about its own centre.") =>
            |s, v, level| contacts(State { position: s.orientation * s.position, ..s }, v, level);
        ("the position left out", "A vertex is an offset from the centre of mass.") =>
            |s, v, level| contacts(State { position: Vector3::zeros(), ..s }, v, level);
        ("the vertices above the level returned", "A contact is below it.") =>
            |s, v, level| contacts(s, v, f64::MAX).into_iter().filter(|point| point.y > level).collect();
        ("the height tested before the vertex is placed", "`level` is a height in the world.") =>
            |s, v, level| {
                contacts(s, &v.iter().copied().filter(|vertex| vertex.y < level).collect::<Vec<_>>(), f64::MAX)
            };
    };
    all.extend(variants! { "bisection", bisection:
        ("the later end returned", SAFE) =>
            |below, dt, tolerance| time_of_contact(below, dt, tolerance) + last_width(dt, tolerance);
        ("the middle of the last interval returned", SAFE) =>
            |below, dt, tol| time_of_contact(below, dt, tol) + last_width(dt, tol) / 2.0;
        ("the wrong half kept", "If the body is already below at the middle, when was the contact?") =>
            |below, dt, tolerance| time_of_contact(&|time| !below(time), dt, tolerance);
        ("one binary digit at a time") => |is_below, dt, tolerance| {
            let digits = (dt / tolerance).log2().ceil() as i32 + 1;
            let strides = (1..=digits).map(|digit| dt * 0.5f64.powi(digit));
            strides.fold(0.0, |time, stride| if is_below(time + stride) { time } else { time + stride })
        };
    });
    all.extend(variants! { "impulse", impulse:
        (POINT_MASS.0, POINT_MASS.1) =>
            |s, body, p, e| pushed(s, body, p, |up, _| -(1.0 + e) * up.min(0.0) * body.mass);
        ("e in place of 1 + e", "The impulse must first stop the point, and then send it back.") =>
            |state, body, point, restitution| impulse(state, body, point, restitution - 1.0);
        ("the angular momentum left unchanged", "The impulse acts at the point, not at the centre.") =>
            |s, body, p, e| State { angular_momentum: s.angular_momentum, ..impulse(s, body, p, e) };
        ("an impulse on a point that is leaving", "Test which way the point moves before anything else.") =>
            |s, body, p, e| pushed(s, body, p, |up, mobility| -(1.0 + e) * up / mobility);
        (UNTURNED, UNTURNED_NUDGE) => |s, body, p, e| impulse(s, &turned(body, s.orientation.inverse()), p, e);
        ("with the collision matrix") =>
            |s, body, p, e| pushed(s, body, p, |up, mobility| (-(1.0 + e) * up / mobility).max(0.0));
        ("the centre's velocity used for the point's", "The body's spin moves the point too.") => |s, body, p, e| {
            pushed(s, body, p, |_, mobility| -(1.0 + e) * (s.momentum.y / body.mass).min(0.0) / mobility)
        };
        ("r × ω for ω × r", "The order of a cross product decides its sign. Look at the point's velocity.") =>
            |s, body, p, e| {
                let approach = response(State { angular_momentum: -s.angular_momentum, ..s }, body, p).0.y.min(0.0);
                pushed(s, body, p, |_, mobility| -(1.0 + e) * approach / mobility)
            };
        ("the turning term of the denominator with the wrong sign", "Turning can only make the point give way more.") =>
            |s, body, p, e| pushed(s, body, p, |up, mobility| -(1.0 + e) * up.min(0.0) / (2.0 / body.mass - mobility));
        ("the mass in place of its inverse in the denominator", "A heavier body gives way less to an impulse.") =>
            |s, body, p, e| {
                pushed(s, body, p, |up, mobility| -(1.0 + e) * up.min(0.0) / (mobility - 1.0 / body.mass + body.mass))
            };
        ("the rotation and its inverse swapped",
            "`orientation` takes the body's axes to the world's. Which way comes first?") =>
            |s, body, p, e| impulse(s, &turned(body, s.orientation.inverse().powf(2.0)), p, e);
        ("the arm from the point to the centre", "An arm runs from the centre of mass.") =>
            |s, body, p, e| impulse(s, body, 2.0 * s.position - p, e);
    });
    all.extend(variants! { "friction", friction:
        ("the limit ignored", "A contact that is pressed lightly slides.") =>
            |s, body, p, so_far, _| friction::impulse(s, body, p, so_far, f64::MAX);
        (POINT_MASS.0, POINT_MASS.1) =>
            |s, b, p, so_far, limit| (so_far - b.mass * slip_and_stop(s, b, p).0).cap_magnitude(limit);
        ("the whole limit always used", "Friction can stop a slip, but it cannot reverse one.") =>
            |s, b, p, _, limit| -limit * slip_and_stop(s, b, p).0.try_normalize(0.0).unwrap_or_default();
        ("the limit applied to the addition alone", "Coulomb's law limits the total.") =>
            |s, b, p, so_far, limit| so_far + friction::impulse(s, b, p, Vector3::zeros(), limit);
        ("with the collision matrix") => |state, body, point, so_far, limit| {
            let total = so_far + slip_and_stop(state, body, point).1;
            if total.norm() > limit { total.normalize() * limit } else { total }
        };
        ("the vertical velocity kept in the slip", "Friction acts along the floor.") =>
            |s, b, p, so_far, limit| {
                let (velocity, mobility) = response(s, b, p);
                let along = velocity.try_normalize(1e-12).unwrap_or(Vector3::y());
                (so_far - velocity / along.dot(&(mobility * along))).cap_magnitude(limit)
            };
        ("each component limited by itself", "The limit is on the length, whichever way the point slides.") =>
            |s, b, p, so_far, limit| (so_far + slip_and_stop(s, b, p).1).map(|part| part.clamp(-limit, limit));
    });
    all
}

/// The length of bisection's last interval.
fn last_width(dt: f64, tolerance: f64) -> f64 {
    dt / (dt / tolerance).log2().ceil().exp2()
}

/// The velocity of the body's point, and the matrix that takes an impulse there to the change in it.
fn response(state: State, body: &Body, point: Vector3<f64>) -> (Vector3<f64>, Matrix3<f64>) {
    let (arm, inverse) = ((point - state.position).cross_matrix(), turned(body, state.orientation).inverse_inertia);
    let velocity = state.momentum / body.mass - arm * inverse * state.angular_momentum;
    (velocity, Matrix3::identity() / body.mass - arm * inverse * arm)
}

/// The state after an upward impulse, whose size comes from the point's upward velocity and its mobility.
fn pushed(state: State, body: &Body, point: Vector3<f64>, size: impl Fn(f64, f64) -> f64) -> State {
    let (velocity, mobility) = response(state, body, point);
    let push = Vector3::y() * size(velocity.y, mobility.m22);
    let angular_momentum = state.angular_momentum + (point - state.position).cross(&push);
    State { momentum: state.momentum + push, angular_momentum, ..state }
}

/// The slip, and the impulse along it that stops it.
fn slip_and_stop(state: State, body: &Body, point: Vector3<f64>) -> (Vector3<f64>, Vector3<f64>) {
    let (velocity, mobility) = response(state, body, point);
    let slip = velocity - Vector3::y() * velocity.y;
    (
        slip,
        if slip.norm() < 1e-12 { Vector3::zeros() } else { -slip * slip.norm_squared() / slip.dot(&(mobility * slip)) },
    )
}
