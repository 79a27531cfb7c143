use authoring::Variant;
use given::*;

use crate::rules::extra_credit::flake_collision;
use crate::rules::walls;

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

pub fn response() -> Vec<Variant<Rules>> {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("wall-response", name, nudge, install);
    vec![
        mistake("a wall that stands still", "It is the velocity relative to the surface that is reversed.", |r| {
            r.wall_response = Some(|v, n, s| walls::response(v, n, &Surface { velocity: Vector3::zeros(), ..*s }));
        }),
        mistake("a result left in the wall's frame", "You subtracted the surface's velocity. Add it back.", |r| {
            r.wall_response = Some(|v, n, s| {
                let after = walls::response(v, n, s);
                if after == v { v } else { after - s.velocity }
            });
        }),
        mistake(
            "bouncing a flake that is leaving",
            "A flake can overlap the wall and be on its way out already. Turning it round would trap it.",
            |r| {
                r.wall_response =
                    Some(|v, n, s| walls::response(v, if (v - s.velocity).dot(&n) > 0.0 { -n } else { n }, s));
            },
        ),
        mistake("restitution on the whole velocity", "Restitution scales only the part along the normal.", |r| {
            r.wall_response = Some(|v, n, s| bounce(v, n, s, |sliding, _| sliding * s.restitution));
        }),
        mistake("no friction", "The tangential part must slow down too.", |r| {
            r.wall_response = Some(|v, n, s| bounce(v, n, s, |sliding, _| sliding));
        }),
        mistake(
            "friction as a fixed share of the speed",
            "In Coulomb's law, what friction takes depends on how hard the hit is, not on how fast the flake slides.",
            |r| r.wall_response = Some(|v, n, s| bounce(v, n, s, |sliding, _| sliding * (1.0 - s.friction))),
        ),
        mistake(
            "friction from the approach speed alone",
            "The wall both stops the flake and throws it back. Friction acts during all of that change.",
            |r| r.wall_response = Some(|v, n, s| bounce(v, n, s, |t, speed| t - t.cap_magnitude(s.friction * speed))),
        ),
        mistake("friction that reverses the slide", "Friction can stop a slide, but never send it backwards.", |r| {
            r.wall_response = Some(|v, n, s| {
                let loss = s.friction * (1.0 + s.restitution);
                bounce(v, n, s, |t, speed| t - t.try_normalize(0.0).unwrap_or_default() * (loss * speed))
            });
        }),
        Variant::correct("wall-response", "with cross products", |r| {
            r.wall_response = Some(|v, n, s| {
                bounce(v, n, s, |t, speed| t - t.cap_magnitude(s.friction * (speed + s.restitution * speed)))
            });
        }),
    ]
}

pub fn flakes() -> Vec<Variant<Rules>> {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("flake-collision", name, nudge, install);
    vec![
        mistake("equal masses", "The impulses are equal and opposite. The changes of velocity are not.", |r| {
            r.flake_collision = Some(|a, b, e| flake_collision(a, &Flake { mass: a.mass, ..*b }, e));
        }),
        mistake("a head-on collision", "Only the parts of the velocities along the line of centres change.", |r| {
            r.flake_collision =
                Some(|a, b, e| flake_collision(a, &Flake { position: a.position + a.velocity - b.velocity, ..*b }, e));
        }),
        mistake("colliding flakes that are parting", "Overlapping flakes may be moving apart already.", |r| {
            r.flake_collision = Some(|a, b, e| {
                let parting = (b.velocity - a.velocity).dot(&(b.position - a.position)) > 0.0;
                let position = if parting { 2.0 * a.position - b.position } else { b.position };
                flake_collision(a, &Flake { position, ..*b }, e)
            });
        }),
        Variant::correct("flake-collision", "as bounces off the centre of mass", |r| {
            r.flake_collision = Some(|a, b, restitution| {
                let velocity = (a.velocity * a.mass + b.velocity * b.mass) / (a.mass + b.mass);
                let (centre, n) =
                    (Surface { velocity, restitution, friction: 0.0 }, (a.position - b.position).normalize());
                [walls::response(a.velocity, n, &centre), walls::response(b.velocity, -n, &centre)]
            });
        }),
    ]
}
