//! Task 2: the narrow phase, which measures the gap between two shapes.

use given::*;

/// The point of the box's surface that is nearest to the sphere's centre, with the normal and the gap there.
///
/// The two need not touch. The sphere's centre may be inside the box, or exactly on its surface; the nearest face then
/// gives the normal. See "A sphere against a box".
pub fn sphere_box(sphere: &Sphere, cuboid: &Cuboid) -> Touch {
    // SOLUTION(sphere-box): in the box's own axes, clamp the centre to the box. Then deal with a centre that is inside.
    let to_world = Matrix3::from_columns(&cuboid.axes);
    let local = to_world.transpose() * (sphere.centre - cuboid.centre);
    let outside = local - local.sup(&-cuboid.half_size).inf(&cuboid.half_size);
    let (outward, distance) = match outside.try_normalize(0.0) {
        Some(outward) => (outward, outside.norm()),
        None => {
            let (face, depth) = (cuboid.half_size - local.abs()).argmin();
            (Vector3::ith(face, local[face].signum()), -depth)
        }
    };
    let normal = to_world * outward;
    Touch { point: sphere.centre - distance * normal, normal, gap: distance - sphere.radius }
    // END SOLUTION
}

/// Finds which of the fifteen candidate axes has the greatest gap between the boxes, and returns it with that gap.
///
/// The boxes need not touch, so try every axis. Edges are often parallel. If several axes tie, any of them will do.
/// See "Two boxes".
pub fn box_box(a: &Cuboid, b: &Cuboid) -> Separation {
    // SOLUTION(box-box): measure the gap along each face normal and each cross product of edges, and keep the greatest.
    let offset = b.centre - a.centre;
    let shadow = |cuboid: &Cuboid, axis: &Vector3<f64>| -> f64 {
        (0..3).map(|i| cuboid.half_size[i] * cuboid.axes[i].dot(axis).abs()).sum()
    };
    let mut best = Separation { normal: a.axes[0], gap: f64::NEG_INFINITY };
    let mut consider = |axis: Vector3<f64>| {
        let length = axis.norm();
        let gap = (offset.dot(&axis).abs() - shadow(a, &axis) - shadow(b, &axis)) / length;
        if length > 1e-6 && gap > best.gap {
            best = Separation { normal: axis / length.copysign(offset.dot(&axis)), gap };
        }
    };
    for i in 0..3 {
        consider(a.axes[i]);
        consider(b.axes[i]);
    }
    for edge_a in &a.axes {
        for edge_b in &b.axes {
            consider(edge_a.cross(edge_b));
        }
    }
    best
    // END SOLUTION
}
