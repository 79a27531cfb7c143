use authoring::{Variant, variants};
use given::nalgebra::UnitQuaternion;
use given::*;

use crate::rules::fountain::{cone, vortex};

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "cone", cone:
        (
            "a uniform angle of tilt",
            "That crowds the axis: a ring near it has less area than a ring near the edge, but gets as many."
        ) => |c, [tilt, turn, speed]| {
            cone(&Cone { half_angle: c.half_angle * tilt, ..*c }, [1.0, turn, speed])
        };
        ("a cone that always points up", "The cone may point any way. Use `cone.axis`.") =>
            |c, random| cone(&Cone { axis: Vector3::y(), ..*c }, random);
        ("half a turn", "A whole turn about the axis is 2π radians.") =>
            |c, [tilt, turn, speed]| cone(c, [tilt, turn / 2.0, speed]);
        ("one number for tilt and turn", "That draws a spiral. Each choice needs a number of its own.") =>
            |c, [both, _, speed]| cone(c, [both, both, speed]);
        ("one number for tilt and speed", "The speed must not depend on the direction.") =>
            |c, [both, turn, _]| cone(c, [both, turn, both]);
        ("by rotating a cone about z") => |c, [speed, tilt, turn]| {
            let tilt = 2.0 * ((1.0 - tilt).sqrt() * (c.half_angle / 2.0).sin()).asin();
            let local = UnitQuaternion::from_euler_angles(tilt, 0.0, PI * (2.0 * turn - 1.0)) * Vector3::z();
            let aim = UnitQuaternion::rotation_between(&Vector3::z(), &c.axis);
            aim.map_or(-local, |aim| aim * local) * (c.slowest * speed + c.fastest * (1.0 - speed))
        };
        ("with the numbers in another order") => |c, [turn, speed, tilt]| cone(c, [tilt, turn, speed]);
        ("always crossing the axis with y", "That product is zero when the cone points straight up.") =>
            |c, random| cone(c, random) * c.axis.cross(&Vector3::y()).normalize().norm();
    };
    all.extend(variants! { "vortex", vortex:
        ("a left-handed turn", "Swapping the factors of a cross product reverses it.") =>
            |p, mass, v| -vortex(p, mass, v);
        ("an acceleration, not a force", "`strength` is an acceleration. What force gives it?") =>
            |p, _, v| vortex(p, 1.0, v);
        ("the distance from the centre", "The distance that matters is from the axis, a whole line.") => |p, mass, v| {
            let cores = (p - v.centre).norm() / v.core;
            whirl(p, mass, v, |_| cores.min(cores.recip()))
        };
        ("a vortex with no core", "Inside the core the force must shrink towards the axis.") =>
            |p, mass, v| whirl(p, mass, v, f64::recip);
        ("an axis through the origin", "The axis passes through `vortex.centre`.") =>
            |p, mass, v| vortex(p, mass, &Vortex { centre: Vector3::zeros(), ..*v });
        ("by projecting onto the axis") =>
            |p, mass, v| whirl(p, mass, v, |cores| if cores < 1.0 { cores } else { 1.0 / cores });
        ("dividing by a distance of zero", "On the axis there is no direction round it, and no force.") =>
            |p, mass, v| v.axis.cross(&(p - v.centre)).normalize() * vortex(p, mass, v).norm() * v.strength.signum();
        ("a vortex that is all core", "Beyond the core the force must fall again.") => |p, mass, v| whirl(p, mass, v, |cores| cores);
        ("the inside and the outside swapped", "The force is greatest at the edge of the core.") =>
            |p, mass, v| whirl(p, mass, v, |cores| cores.max(cores.recip()));
        ("a direction that is not of unit length", "That cross product is as long as the distance from the axis.") =>
            |p, mass, v| vortex(p, mass, v) * v.axis.cross(&(p - v.centre)).norm();
        ("the distance from the centre, also used to normalise",
            "Both the strength and the direction go by the distance from the axis.") =>
            |position, mass, vortex| {
                let arm = position - vortex.centre;
                mass * vortex.strength * vortex.core / arm.norm_squared().max(vortex.core.powi(2))
                    * vortex.axis.cross(&arm)
            };
    });
    all
}

/// A vortex whose acceleration is `strength × profile(distance in cores)`.
fn whirl(position: Vector3<f64>, mass: f64, v: &Vortex, profile: impl Fn(f64) -> f64) -> Vector3<f64> {
    let outward = (position - v.centre) - v.axis * v.axis.dot(&(position - v.centre));
    let size = mass * v.strength * profile(outward.norm() / v.core);
    outward.try_normalize(0.0).map_or(Vector3::zeros(), |unit| v.axis.cross(&unit) * size)
}
