use authoring::Variant;
use given::nalgebra::{Rotation3, Unit};
use given::*;

use crate::rules::flight::{frame, roll};

pub fn frames() -> Vec<Variant<Rules>> {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("frame", name, nudge, install);
    vec![
        mistake("rolling the wrong way", "A positive roll dips the right wing, so `up` leans to the right.", |r| {
            r.frame = Some(|velocity, roll| frame(velocity, -roll));
        }),
        mistake("no roll", "The level frame is right. Now turn it about `forward`.", |r| {
            r.frame = Some(|velocity, _| frame(velocity, 0.0));
        }),
        mistake("right and left swapped", "Check the order of a cross product: `right` is `forward` × `up`.", |r| {
            r.frame = Some(|velocity, roll| Frame { right: -frame(velocity, roll).right, ..frame(velocity, roll) });
        }),
        mistake(
            "wings that are not of unit length",
            "The cross product of two unit vectors has unit length only if they are at right angles.",
            |r| {
                r.frame = Some(|velocity, roll| {
                    let Frame { forward, up, right } = frame(velocity, roll);
                    Frame { forward, up: up * forward.xz().norm(), right: right * forward.xz().norm() }
                });
            },
        ),
        Variant::correct("frame", "from a heading and a rotation", |r| {
            r.frame = Some(|velocity, roll| {
                let (forward, heading) = (Unit::new_normalize(velocity), velocity.z.atan2(velocity.x));
                let right =
                    Rotation3::from_axis_angle(&forward, roll) * Vector3::new(-heading.sin(), 0.0, heading.cos());
                Frame { forward: *forward, up: right.cross(&forward), right }
            });
        }),
    ]
}

pub fn rolls() -> Vec<Variant<Rules>> {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("roll", name, nudge, install);
    vec![
        mistake("banking out of the turn", "A bird leans into a turn, and a turn to the right is positive.", |r| {
            r.roll = Some(|v, a, g| -roll(v, a, g));
        }),
        mistake("a slope, not an angle", "The ratio of the two accelerations is not yet in radians.", |r| {
            r.roll = Some(|v, a, g| roll(v, a, g).tan());
        }),
        mistake("the whole acceleration", "Speeding up or climbing needs no bank. Use only the sideways part.", |r| {
            r.roll = Some(|v, a, g| a.norm().atan2(g).copysign(roll(v, a, g)));
        }),
        mistake("a sideways vector that is not of unit length", "A climb shortens that cross product.", |r| {
            r.roll = Some(|v, a, g| roll(v, a * v.normalize().xz().norm(), g));
        }),
        Variant::correct("roll", "in the ground plane", |r| {
            r.roll =
                Some(|v, a, g| if v.xz().norm() == 0.0 { 0.0 } else { v.xz().perp(&a.xz()).atan2(g * v.xz().norm()) });
        }),
    ]
}
