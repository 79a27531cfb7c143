use authoring::{Variant, variants};
use given::nalgebra::{Rotation3, Unit};
use given::*;

use crate::rules::flight::{frame, roll};

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "frame", frame:
        ("rolling the wrong way", "A positive roll dips the right wing, so `up` leans to the right.") =>
            |velocity, roll| frame(velocity, -roll);
        ("no roll", "The level frame is right. Now turn it about `forward`.") => |velocity, _| frame(velocity, 0.0);
        ("right and left swapped", "Check the order of a cross product: `right` is `forward` × `up`.") =>
            |velocity, roll| Frame { right: -frame(velocity, roll).right, ..frame(velocity, roll) };
        (
            "wings that are not of unit length",
            "The cross product of two unit vectors has unit length only if they are at right angles."
        ) => |velocity, roll| {
            let Frame { forward, up, right } = frame(velocity, roll);
            Frame { forward, up: up * forward.xz().norm(), right: right * forward.xz().norm() }
        };
        ("from a heading and a rotation") => |velocity, roll| {
            let (forward, heading) = (Unit::new_normalize(velocity), velocity.z.atan2(velocity.x));
            let right =
                Rotation3::from_axis_angle(&forward, roll) * Vector3::new(-heading.sin(), 0.0, heading.cos());
            Frame { forward: *forward, up: right.cross(&forward), right }
        };
        ("no case for vertical flight", "Straight up or down, the cross product with y is zero, and has no direction.") =>
            |velocity, roll| {
                let right = frame(velocity, roll).right * velocity.cross(&Vector3::y()).normalize().norm();
                Frame { right, ..frame(velocity, roll) }
            };
        ("a boid upside down", "Check the order of each cross product: `up` is on the side of the sky.") =>
            |velocity, roll| frame(velocity, roll + PI);
        ("only `up` rolled", "The wings turn with it.") =>
            |velocity, roll| Frame { right: frame(velocity, 0.0).right, ..frame(velocity, roll) };
        ("z taken for up", "In this course the sky is along y.") =>
            |velocity, roll| {
                let Frame { forward, up, right } = frame(velocity.zxy().zxy(), roll);
                Frame { forward: forward.zxy(), up: up.zxy(), right: right.zxy() }
            };
        ("the sine and the cosine of the roll swapped", "At a roll of 0, nothing should change.") =>
            |velocity, roll| frame(velocity, PI / 2.0 - roll);
        ("the level `up` crossed the wrong way round", "With level wings, is your `up` on the side of the sky?") =>
            |velocity, roll| frame(velocity, PI - roll);
    };
    all.extend(variants! { "roll", roll:
        ("banking out of the turn", "A bird leans into a turn, and a turn to the right is positive.") =>
            |v, a, g| -roll(v, a, g);
        ("a slope, not an angle", "The ratio of the two accelerations is not yet in radians.") =>
            |v, a, g| roll(v, a, g).tan();
        ("the whole acceleration", "Speeding up or climbing needs no bank. Use only the sideways part.") =>
            |v, a, g| a.norm().atan2(g).copysign(roll(v, a, g));
        ("a sideways vector that is not of unit length", "A climb shortens that cross product.") =>
            |v, a, g| roll(v, a * v.normalize().xz().norm(), g);
        ("in the ground plane") =>
            |v, a, g| if v.xz().norm() == 0.0 { 0.0 } else { v.xz().perp(&a.xz()).atan2(g * v.xz().norm()) };
        ("the angle from the horizontal", "With no sideways acceleration the roll is 0.") =>
            |v, a, g| if v.xz().norm() == 0.0 { 0.0 } else { PI / 2.0 - roll(v, a, g) };
        ("no case for vertical flight", "Straight up or down, the cross product with y is zero, and has no direction.") =>
            |v, a, g| roll(v, a, g) * v.cross(&Vector3::y()).normalize().norm();
        ("the size of the turn, without its side", "A turn to the left gives a negative roll.") =>
            |v, a, g| roll(v, a, g).abs();
        ("the tangent in place of its inverse", "You know the slope, and want the angle.") =>
            |v, a, g| roll(v, a, g).tan().tan();
        ("the vertical acceleration added to gravity", "Only the sideways part of `acceleration` counts.") =>
            |v, a, g| (roll(v, a, g).tan() * g / (g + a.y)).atan();
        ("the acceleration along the flight",
            "Only the part that is level, and at right angles to the velocity, counts.") =>
            |v, a, g| if v.xz().norm() == 0.0 { 0.0 } else { a.dot(&v.normalize()).atan2(g) };
    });
    all
}
