//! Task 2: the narrow phase, which measures the gap between two shapes.

use given::*;

/// The point of the box's surface that is nearest to the sphere's centre, with the normal and the gap there.
///
/// The two need not touch. The sphere's centre may be inside the box, or exactly on its surface; the nearest face then
/// gives the normal. See "A sphere against a box".
pub fn sphere_box(sphere: &Sphere, cuboid: &Cuboid) -> Touch {
    // TODO(sphere-box): in the box's own axes, clamp the centre to the box. Then deal with a centre that is inside.
    todo!("sphere-box")
}

/// Finds which of the fifteen candidate axes has the greatest gap between the boxes, and returns it with that gap.
///
/// The boxes need not touch, so try every axis. Edges are often parallel. If several axes tie, any of them will do.
/// See "Two boxes".
pub fn box_box(a: &Cuboid, b: &Cuboid) -> Separation {
    // TODO(box-box): measure the gap along each face normal and each cross product of edges, and keep the greatest.
    todo!("box-box")
}
