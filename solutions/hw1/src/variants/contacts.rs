use authoring::{Variant, variants};
use given::*;

use crate::rules::extra_credit::globe_contact;
use crate::rules::walls::contact;

const POINT: (&str, &str) = ("a ball with no radius", "The ball touches well before its centre gets there.");

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "wall-contact", wall_contact:
        (POINT.0, POINT.1) => |position, _, wall| contact(position, 0.0, wall);
        (
            "a distance with no sign",
            "A fast flake can end a step far behind the wall. It must still be found, or it escapes."
        ) => |position, radius, wall| {
            let depth = radius - (position - wall.point).dot(&wall.normal).abs();
            (depth > 0.0).then_some(Contact { normal: wall.normal, depth })
        };
        ("a wall through the origin", "The plane passes through `wall.point`. Measure from there.") =>
            |p, radius, wall| contact(p, radius, &Wall { point: Vector3::zeros(), ..*wall });
        ("a negative depth", "The depth is how far the ball must move along the normal to get out.") =>
            |p, radius, wall| contact(p, radius, wall).map(|c| Contact { depth: -c.depth, ..c });
        ("from the ball's deepest point") => |position, radius, &Wall { point, normal }| {
            let depth = normal.dot(&point) - normal.dot(&(position - normal * radius));
            (depth >= 0.0).then_some(Contact { normal, depth })
        };
        ("the distance from the wall's point", "The wall is a whole plane. Only the part along its normal counts.") =>
            |position, radius, wall| {
                let depth = radius - (position - wall.point).norm();
                (depth > 0.0).then_some(Contact { normal: wall.normal, depth })
            };
        ("a contact only once the centre is in", "The depth is right. When is it positive?") =>
            |position, radius, wall| contact(position, radius, wall).filter(|found| found.depth > radius);
    };
    all.extend(variants! { "globe-contact", globe_contact:
        (POINT.0, POINT.1) => |position, _, globe| globe_contact(position, 0.0, globe);
        ("a normal that points outward", "The flakes are inside. Which way is out of the glass?") =>
            |position, radius, globe| {
                globe_contact(position, radius, globe).map(|c| Contact { normal: -c.normal, ..c })
            };
        ("by the tangent wall") => |position, radius, globe| {
            let outward = (position - globe.centre).try_normalize(0.0)?;
            contact(position, radius, &Wall { point: globe.centre + outward * globe.radius, normal: -outward })
        };
    });
    all
}
