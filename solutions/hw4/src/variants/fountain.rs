use authoring::Variant;
use given::nalgebra::UnitQuaternion;
use given::*;

use crate::rules::fountain::{cone, vortex};

pub fn cones() -> Vec<Variant<Rules>> {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("cone", name, nudge, install);
    vec![
        mistake(
            "a uniform angle of tilt",
            "That crowds the axis: a ring near it has less area than a ring near the edge, but gets as many.",
            |r| {
                r.cone = Some(|c, [tilt, turn, speed]| {
                    cone(&Cone { half_angle: c.half_angle * tilt, ..*c }, [1.0, turn, speed])
                });
            },
        ),
        mistake("a cone that always points up", "The cone may point any way. Use `cone.axis`.", |r| {
            r.cone = Some(|c, random| cone(&Cone { axis: Vector3::y(), ..*c }, random));
        }),
        mistake("half a turn", "A whole turn about the axis is 2π radians.", |r| {
            r.cone = Some(|c, [tilt, turn, speed]| cone(c, [tilt, turn / 2.0, speed]));
        }),
        mistake("one number for tilt and turn", "That draws a spiral. Each choice needs a number of its own.", |r| {
            r.cone = Some(|c, [both, _, speed]| cone(c, [both, both, speed]));
        }),
        mistake("one number for tilt and speed", "The speed must not depend on the direction.", |r| {
            r.cone = Some(|c, [both, turn, _]| cone(c, [both, turn, both]));
        }),
        Variant::correct("cone", "by rotating a cone about z", |r| {
            r.cone = Some(|c, [speed, tilt, turn]| {
                let tilt = 2.0 * ((1.0 - tilt).sqrt() * (c.half_angle / 2.0).sin()).asin();
                let local = UnitQuaternion::from_euler_angles(tilt, 0.0, PI * (2.0 * turn - 1.0)) * Vector3::z();
                let aim = UnitQuaternion::rotation_between(&Vector3::z(), &c.axis);
                aim.map_or(-local, |aim| aim * local) * (c.slowest * speed + c.fastest * (1.0 - speed))
            });
        }),
        Variant::correct("cone", "with the numbers in another order", |r| {
            r.cone = Some(|c, [turn, speed, tilt]| cone(c, [tilt, turn, speed]));
        }),
    ]
}

/// A vortex whose acceleration is `strength × profile(distance in cores)`.
fn whirl(position: Vector3<f64>, mass: f64, v: &Vortex, profile: impl Fn(f64) -> f64) -> Vector3<f64> {
    let outward = (position - v.centre) - v.axis * v.axis.dot(&(position - v.centre));
    let size = mass * v.strength * profile(outward.norm() / v.core);
    outward.try_normalize(0.0).map_or(Vector3::zeros(), |unit| v.axis.cross(&unit) * size)
}

pub fn vortices() -> Vec<Variant<Rules>> {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("vortex", name, nudge, install);
    vec![
        mistake("a left-handed turn", "Swapping the factors of a cross product reverses it.", |r| {
            r.vortex = Some(|p, mass, v| -vortex(p, mass, v));
        }),
        mistake("an acceleration, not a force", "`strength` is an acceleration. What force gives it?", |r| {
            r.vortex = Some(|p, _, v| vortex(p, 1.0, v));
        }),
        mistake("the distance from the centre", "The distance that matters is from the axis, a whole line.", |r| {
            r.vortex = Some(|p, mass, v| {
                let cores = (p - v.centre).norm() / v.core;
                whirl(p, mass, v, |_| cores.min(cores.recip()))
            });
        }),
        mistake("a vortex with no core", "Inside the core the force must shrink towards the axis.", |r| {
            r.vortex = Some(|p, mass, v| whirl(p, mass, v, f64::recip));
        }),
        mistake("an axis through the origin", "The axis passes through `vortex.centre`.", |r| {
            r.vortex = Some(|p, mass, v| vortex(p, mass, &Vortex { centre: Vector3::zeros(), ..*v }));
        }),
        Variant::correct("vortex", "by projecting onto the axis", |r| {
            r.vortex = Some(|p, mass, v| whirl(p, mass, v, |cores| if cores < 1.0 { cores } else { 1.0 / cores }));
        }),
    ]
}
