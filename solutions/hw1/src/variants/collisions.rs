use authoring::{Variant, variants};
use given::*;

use crate::rules::extra_credit::flake_collision;
use crate::rules::walls;

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "wall-response", wall_response:
        ("a wall that stands still", "It is the velocity relative to the surface that is reversed.") =>
            |v, n, s| walls::response(v, n, &Surface { velocity: Vector3::zeros(), ..*s });
        ("a result left in the wall's frame", "You subtracted the surface's velocity. Add it back.") => |v, n, s| {
            let after = walls::response(v, n, s);
            if after == v { v } else { after - s.velocity }
        };
        (
            "bouncing a flake that is leaving",
            "A flake can overlap the wall and be on its way out already. Turning it round would trap it."
        ) => |v, n, s| walls::response(v, if (v - s.velocity).dot(&n) > 0.0 { -n } else { n }, s);
        ("restitution on the whole velocity", "Restitution scales only the part along the normal.") =>
            |v, n, s| bounce(v, n, s, |sliding, _| sliding * s.restitution);
        ("no friction", "The tangential part must slow down too.") => |v, n, s| bounce(v, n, s, |sliding, _| sliding);
        (
            "friction as a fixed share of the speed",
            "In Coulomb's law, what friction takes depends on how hard the hit is, not on how fast the flake slides."
        ) => |v, n, s| bounce(v, n, s, |sliding, _| sliding * (1.0 - s.friction));
        (
            "friction from the approach speed alone",
            "The wall both stops the flake and throws it back. Friction acts during all of that change."
        ) => |v, n, s| bounce(v, n, s, |t, speed| t - t.cap_magnitude(s.friction * speed));
        ("friction that reverses the slide", "Friction can stop a slide, but never send it backwards.") => |v, n, s| {
            let loss = s.friction * (1.0 + s.restitution);
            bounce(v, n, s, |t, speed| t - t.try_normalize(0.0).unwrap_or_default() * (loss * speed))
        };
        ("with cross products") => |v, n, s| {
            bounce(v, n, s, |t, speed| t - t.cap_magnitude(s.friction * (speed + s.restitution * speed)))
        };
        ("dividing by a sliding speed of zero", "A flake that falls straight down has no direction of sliding.") =>
            |v, n, s| {
                let loss = s.friction * (1.0 + s.restitution);
                bounce(v, n, s, |t, speed| t.normalize() * (t.norm() - loss * speed).max(0.0))
            };
        ("e in place of 1 + e", "The wall must first stop the flake, and then send it back.") => |v, n, s| {
            walls::response(v, n, s) + n * (v - s.velocity).dot(&n).min(0.0)
        };
        ("the approach tested in the world's frame", "A moving wall can catch up with a flake that moves away.") =>
            |v, n, s| {
                let way = if (v - s.velocity).dot(&n) > 0.0 { -n } else { n };
                if v.dot(&n) < 0.0 { walls::response(v, way, s) } else { v }
            };
        ("the normal part added to find the tangential part",
            "The tangential part has nothing left along the normal.") =>
            |velocity, normal, surface| {
                let (relative, e) = (velocity - surface.velocity, surface.restitution);
                let approach = (-relative.dot(&normal)).max(0.0);
                let along = relative - approach * normal;
                let lost = along.cap_magnitude(surface.friction * (1.0 + e) * approach);
                surface.velocity + along - lost + e * approach * normal
            };
    };
    all.extend(variants! { "flake-collision", flake_collision:
        ("equal masses", "The impulses are equal and opposite. The changes of velocity are not.") =>
            |a, b, e| flake_collision(a, &Flake { mass: a.mass, ..*b }, e);
        ("a head-on collision", "Only the parts of the velocities along the line of centres change.") =>
            |a, b, e| flake_collision(a, &Flake { position: a.position + a.velocity - b.velocity, ..*b }, e);
        ("colliding flakes that are parting", "Overlapping flakes may be moving apart already.") => |a, b, e| {
            let parting = (b.velocity - a.velocity).dot(&(b.position - a.position)) > 0.0;
            let position = if parting { 2.0 * a.position - b.position } else { b.position };
            flake_collision(a, &Flake { position, ..*b }, e)
        };
        ("as bounces off the centre of mass") => |a, b, restitution| {
            let velocity = (a.velocity * a.mass + b.velocity * b.mass) / (a.mass + b.mass);
            let (centre, n) =
                (Surface { velocity, restitution, friction: 0.0 }, (a.position - b.position).normalize());
            [walls::response(a.velocity, n, &centre), walls::response(b.velocity, -n, &centre)]
        };
    });
    all
}

/// A bounce in which `slide(tangential velocity, approach speed)` gives the new tangential velocity.
fn bounce(
    v: Vector3<f64>,
    n: Vector3<f64>,
    s: &Surface,
    slide: impl Fn(Vector3<f64>, f64) -> Vector3<f64>,
) -> Vector3<f64> {
    let approach = n.dot(&s.velocity) - n.dot(&v);
    if approach <= 0.0 {
        return v;
    }
    s.velocity + slide(n.cross(&(v - s.velocity)).cross(&n), approach) + n * (s.restitution * approach)
}
