use authoring::Variant;
use given::*;

use crate::rules::extra_credit::globe_contact;
use crate::rules::walls::contact;

const POINT: (&str, &str) = ("a ball with no radius", "The ball touches well before its centre gets there.");

pub fn wall() -> Vec<Variant<Rules>> {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("wall-contact", name, nudge, install);
    vec![
        mistake(POINT.0, POINT.1, |r| r.wall_contact = Some(|position, _, wall| contact(position, 0.0, wall))),
        mistake(
            "a distance with no sign",
            "A fast flake can end a step far behind the wall. It must still be found, or it escapes.",
            |r| {
                r.wall_contact = Some(|position, radius, wall| {
                    let depth = radius - (position - wall.point).dot(&wall.normal).abs();
                    (depth > 0.0).then_some(Contact { normal: wall.normal, depth })
                });
            },
        ),
        mistake("a wall through the origin", "The plane passes through `wall.point`. Measure from there.", |r| {
            r.wall_contact = Some(|p, radius, wall| contact(p, radius, &Wall { point: Vector3::zeros(), ..*wall }));
        }),
        mistake("a negative depth", "The depth is how far the ball must move along the normal to get out.", |r| {
            r.wall_contact = Some(|p, radius, wall| contact(p, radius, wall).map(|c| Contact { depth: -c.depth, ..c }));
        }),
        Variant::correct("wall-contact", "from the ball's deepest point", |r| {
            r.wall_contact = Some(|position, radius, &Wall { point, normal }| {
                let depth = normal.dot(&point) - normal.dot(&(position - normal * radius));
                (depth >= 0.0).then_some(Contact { normal, depth })
            });
        }),
    ]
}

pub fn globe() -> Vec<Variant<Rules>> {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("globe-contact", name, nudge, install);
    vec![
        mistake(POINT.0, POINT.1, |r| r.globe_contact = Some(|position, _, globe| globe_contact(position, 0.0, globe))),
        mistake("a normal that points outward", "The flakes are inside. Which way is out of the glass?", |r| {
            r.globe_contact = Some(|position, radius, globe| {
                globe_contact(position, radius, globe).map(|c| Contact { normal: -c.normal, ..c })
            });
        }),
        Variant::correct("globe-contact", "by the tangent wall", |r| {
            r.globe_contact = Some(|position, radius, globe| {
                let outward = (position - globe.centre).try_normalize(0.0)?;
                contact(position, radius, &Wall { point: globe.centre + outward * globe.radius, normal: -outward })
            });
        }),
    ]
}
