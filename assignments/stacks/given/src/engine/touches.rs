//! Where two shapes touch, or may come to touch in this step.

use super::{FAST, MARGIN, Solid, clipping};
use crate::{Cuboid, Rules, Separation, Shape, Touch, Vector3};

/// Adds the points that are within `margin` along their normal, and returns a gap that the bodies have at least.
///
/// `travel` is how far b would move in this step, as seen from a.
#[inline]
pub fn find_touches(
    rules: &Rules,
    a: &Solid,
    b: &Solid,
    travel: Vector3<f64>,
    margin: impl Fn(Vector3<f64>) -> f64,
    found: &mut Vec<Touch>,
) -> f64 {
    let offset = b.centre() - a.centre();
    let distance = offset.norm();
    let between_spheres = distance - a.radius - b.radius;
    if between_spheres > MARGIN + a.stride + b.stride {
        return between_spheres;
    }
    let touch = match (&a.shape, &b.shape) {
        (Shape::Cuboid(a), Shape::Cuboid(b)) => {
            // Most boxes that are only passing each other can be told apart along the line between their centres.
            let way = offset / distance;
            let between_corners = way.dot(&(furthest_corner(b, -way) - furthest_corner(a, way)));
            if between_corners > margin(way) {
                return between_corners;
            }
            let separation = rules.box_box(a, b);
            let margin = margin(separation.normal);
            if separation.gap < margin {
                add_landing(rules, [a, b], separation, travel, margin, found);
                if found.is_empty() {
                    clipping::box_points(a, b, separation, margin, found);
                }
            }
            return separation.gap;
        }
        (Shape::Cuboid(a), Shape::Sphere(b)) => rules.sphere_box(b, a),
        (Shape::Sphere(a), Shape::Cuboid(b)) => {
            let touch = rules.sphere_box(a, b);
            Touch { normal: -touch.normal, ..touch }
        }
        (Shape::Sphere(a), Shape::Sphere(_)) => {
            let normal = if distance > 0.0 { offset / distance } else { Vector3::y() };
            Touch { point: a.centre + normal * (a.radius + between_spheres / 2.0), normal, gap: between_spheres }
        }
    };
    if touch.gap < margin(touch.normal) {
        found.push(touch);
    }
    touch.gap
}

#[inline]
fn furthest_corner(cuboid: &Cuboid, way: Vector3<f64>) -> Vector3<f64> {
    cuboid.place(cuboid.half_size.zip_map(&cuboid.resolve(way), f64::copysign))
}

/// Adds the points at which two boxes will meet, if b is about to hit a fast. Those that face each other now may be
/// quite different, when b comes in at a slant.
fn add_landing(
    rules: &Rules,
    [a, b]: [&Cuboid; 2],
    now: Separation,
    travel: Vector3<f64>,
    margin: f64,
    found: &mut Vec<Touch>,
) {
    let closing = -travel.dot(&now.normal);
    if now.gap <= 0.0 || closing < now.gap.max(FAST) {
        return;
    }
    let shift = travel * (now.gap / closing);
    let landed = Cuboid { centre: b.centre + shift, ..*b };
    let then = rules.box_box(a, &landed);
    if then.normal.dot(&shift) < 0.0 {
        clipping::box_points(a, &landed, then, margin, found);
        for touch in found {
            // The boxes are apart, so no point may ask to be pushed out.
            touch.gap = (touch.gap - touch.normal.dot(&shift)).max(now.gap.min(MARGIN));
            touch.point -= shift / 2.0;
        }
    }
}
