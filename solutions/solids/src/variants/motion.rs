use authoring::{Variant, variants};
use given::*;

use crate::rules::xpbd::{contact, predict, velocity};

const ALONG_THE_PLANE: &str = "Friction acts only along the plane. Remove the move's part along the normal.";

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "predict", predict:
        ("half of the acceleration", "The velocity is found from this move afterwards, so it would gain only half of a dt.") =>
            |particle, v, a, dt| predict(particle, v, a / 2.0, dt);
        ("explicit Euler", "The old velocity is thrown away after this, so the acceleration would never act.") =>
            |particle, v, a, dt| predict(particle, v, 0.0 * a, dt);
        ("the acceleration taken for a force", "It has been divided by the mass already.") =>
            |particle, v, a, dt| predict(particle, v, particle.inverse_mass * a, dt);
        ("a pin that falls", "An inverse mass of 0 marks a pinned particle, which gravity must not move.") =>
            |particle, v, a, dt| predict(Particle { inverse_mass: 1.0, ..particle }, v, a, dt);
        ("a pin that coasts", "A pinned particle stays where it is, whatever its velocity.") => |particle, v, a, dt| {
            particle.position + dt * v + f64::from(particle.inverse_mass > 0.0) * dt * dt * a
        };
        ("term by term") => |particle, v, a, dt| {
            particle.position + f64::from(particle.inverse_mass > 0.0) * (v * dt + a * dt.powi(2))
        };
    };
    all.extend(variants! { "velocity", velocity:
        ("the move backwards", "The particle went from `previous` to `position`.") => |from, to, dt| velocity(to, from, dt);
        ("multiplied by dt", "A velocity is in metres for each second.") => |from, to, dt| velocity(from, to, dt.recip());
        ("with the reciprocal") => |from, to, dt| to * dt.recip() - from * dt.recip();
    });
    all.extend(variants! { "contact", contact:
        ("a plane through the origin", "Measure the depth from `surface.point`.") =>
            |from, to, plane, friction| contact(from, to, &Plane { point: Vector3::zeros(), ..*plane }, friction);
        ("a surface that also pulls", "A particle in front of the surface is left alone.") => |from, to, plane, friction| {
            contact(from, to, plane, friction) + depth(to, plane).min(0.0) * plane.normal
        };
        ("no friction", "Pushing out is half of the rule. Friction then takes back some of the slip.") =>
            |from, to, plane, _| contact(from, to, plane, 0.0);
        ("friction that overshoots", "Friction can stop the slip, but cannot reverse it.") =>
            |from, to, plane, friction| rubbed(from, to, plane, |slip, depth| friction * depth * slip.try_normalize(1e-12).unwrap_or_default());
        ("a fixed share of the slip", "Coulomb's friction grows with how hard the surface pushes, which the depth measures.") =>
            |from, to, plane, friction| rubbed(from, to, plane, |slip, _| friction.min(1.0) * slip);
        ("a slip of zero normalised", "A particle that lands straight down has no direction of slip.") =>
            |from, to, plane, friction| rubbed(from, to, plane, |slip, depth| slip.normalize() * slip.norm().min(friction * depth));
        ("the whole move taken for the slip", ALONG_THE_PLANE) =>
            |from, to, plane, friction| rubbed(from, to, plane, |_, depth| (to - from).cap_magnitude(friction * depth));
        ("the whole move, after the push, taken for the slip", ALONG_THE_PLANE) => |from, to, plane, friction| {
            rubbed(from, to, plane, |_, depth| (to + depth * plane.normal - from).cap_magnitude(friction * depth))
        };
        ("the slip times μ d", "μ d is the length to take back, so it multiplies a unit vector along the slip.") =>
            |from, to, plane, friction| {
                rubbed(from, to, plane, |slip, depth| if slip.norm() <= friction * depth { slip } else { friction * depth * slip })
            };
        ("with a branch for sticking") => |from, to, plane, friction| {
            rubbed(from, to, plane, |slip, depth| if slip.norm() <= friction * depth { slip } else { friction * depth * slip.normalize() })
        };
    });
    all
}

fn depth(position: Vector3<f64>, plane: &Plane) -> f64 {
    plane.normal.dot(&plane.point) - plane.normal.dot(&position)
}

/// A contact in which `undone` says how much of the slip friction takes back, at some depth.
fn rubbed(
    from: Vector3<f64>,
    to: Vector3<f64>,
    plane: &Plane,
    undone: impl Fn(Vector3<f64>, f64) -> Vector3<f64>,
) -> Vector3<f64> {
    let (depth, normal) = (depth(to, plane), plane.normal);
    if depth <= 0.0 {
        return to;
    }
    let pushed = to + depth * normal;
    pushed - undone(normal.cross(&(pushed - from)).cross(&normal), depth)
}
