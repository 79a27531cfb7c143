use authoring::{Variant, variants};
use given::*;

use crate::rules::narrow_phase::{box_box, sphere_box};

const PARALLEL: &str = "What is the cross product of two parallel edges? Such a pair gives no axis.";

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "sphere-box", sphere_box:
        ("the box's turn ignored", "Clamping works only in the box's own axes.") =>
            |sphere, cuboid| sphere_box(sphere, &Cuboid { axes: [0, 1, 2].map(|i| Vector3::ith(i, 1.0)), ..*cuboid });
        ("the normal left in the box's axes", "Every result is in the world's axes.") => |sphere, cuboid| {
            let touch = sphere_box(sphere, cuboid);
            Touch { normal: Vector3::from(cuboid.axes.map(|axis| axis.dot(&touch.normal))), ..touch }
        };
        ("the radius left out of the gap", "The gap is between the surfaces, not from the centre.") =>
            |sphere, cuboid| sphere_box(&Sphere { radius: 0.0, ..*sphere }, cuboid);
        ("the normal taken from centre to centre", "A flat face pushes straight out, wherever it is touched.") =>
            |sphere, cuboid|
                Touch { normal: (sphere.centre - cuboid.centre).normalize(), ..sphere_box(sphere, cuboid) };
        ("a centre inside the box not dealt with",
         "Clamping leaves such a centre where it is, so there is no direction to normalise.") =>
            |sphere, cuboid| {
                let touch = sphere_box(sphere, cuboid);
                if touch.gap > -sphere.radius { touch } else { Touch { normal: Vector3::repeat(f64::NAN), ..touch } }
            };
        ("the depth of a centre inside taken as a distance", "The deeper the centre is, the more negative the gap.") =>
            |sphere, cuboid| {
                let touch = sphere_box(sphere, cuboid);
                Touch { gap: (touch.gap + sphere.radius).abs() - sphere.radius, ..touch }
            };
        ("the face chosen by the greatest coordinate",
         "The half sizes differ. Which face is the least distance away?") =>
            |sphere, cuboid| leaving_by(sphere, cuboid, |local, _| (local.iamax(), local[local.iamax()].signum()));
        ("a centre inside always sent out on the positive side", "Each axis has two faces.") =>
            |sphere, cuboid| leaving_by(sphere, cuboid, |local, half_size| ((half_size - local.abs()).imin(), 1.0));
        ("a centre inside returned as the point", "`point` is on the box's surface, even then.") => |sphere, cuboid| {
            let touch = sphere_box(sphere, cuboid);
            if touch.gap > -sphere.radius { touch } else { Touch { point: sphere.centre, ..touch } }
        };
        ("the nearest of six faces") => from_six_faces;
        ("the centre turned into the box's axes the wrong way",
            "A coordinate along an axis is a dot product with it.") =>
            |sphere, cuboid| {
                let to_world = Matrix3::from_columns(&cuboid.axes);
                let centre = cuboid.centre + to_world * to_world * (sphere.centre - cuboid.centre);
                sphere_box(&Sphere { centre, ..*sphere }, cuboid)
            };
        ("a centre inside sent out by the furthest face", "Which way out is the shortest?") =>
            |sphere, cuboid| leaving_by(sphere, cuboid, |local, half_size| {
                let axis = (half_size - local.abs()).imax();
                (axis, local[axis].signum())
            });
    };
    all.extend(variants! { "box-box", box_box:
        ("the nine edge axes left out",
         "Two edges can cross with no face between them. Which direction is square to both?") =>
            |a, b| greatest(a, b, faces(a, b));
        ("only a's faces tried", "A corner of a may be resting on a face of b.") =>
            |a, b| greatest(a, b, a.axes.into_iter().chain(edges(a, b).filter_map(unit)));
        ("only edges with the same index crossed", "Any edge of a may cross any edge of b: that makes nine pairs.") =>
            |a, b| greatest(a, b, faces(a, b).chain((0..3).filter_map(|i| unit(a.axes[i].cross(&b.axes[i])))));
        ("the edge axes not normalised", "Gaps along axes of different lengths cannot be compared.") =>
            |a, b| greatest(a, b, faces(a, b).chain(edges(a, b).filter(|axis| axis.norm() > 1e-6)));
        ("parallel edges counted as an axis with no gap", PARALLEL) =>
            |a, b| greatest(a, b, faces(a, b).chain(edges(a, b).map(|axis| unit(axis).unwrap_or_default())));
        ("parallel edges normalised", PARALLEL) => |a, b| {
            let has_parallel = edges(a, b).any(|axis| axis == Vector3::zeros());
            if has_parallel { along(a, b, Vector3::repeat(f64::NAN)) } else { box_box(a, b) }
        };
        ("the first separating axis returned",
         "The scene needs the gap even between boxes that are apart, so try all fifteen.") =>
            |a, b|
                all_axes(a, b).map(|axis| along(a, b, axis)).find(|found| found.gap > 0.0).unwrap_or_else(|| box_box(a, b));
        ("the normal not turned towards b", "An axis and its opposite give the same gap, but not the same push.") =>
            |a, b| {
            let best = box_box(a, b);
            let unturned = all_axes(a, b).find(|axis| axis.dot(&best.normal).abs() > 1.0 - 1e-9);
            Separation { normal: unturned.unwrap_or_default(), ..best }
        };
        ("the overlap returned, as a positive number", "A gap is negative where the shadows overlap.") =>
            |a, b| Separation { gap: -box_box(a, b).gap, ..box_box(a, b) };
        ("from the shadows of the corners") => |a, b| greatest(a, b, all_axes(a, b));
        ("the axis with the least gap returned",
            "One axis with a gap is enough to part the boxes. Which matters most?") =>
            |a, b| {
                all_axes(a, b)
                    .map(|axis| along(a, b, axis))
                    .min_by(|one, other| one.gap.total_cmp(&other.gap))
                    .expect("there are axes")
            };
        ("the distance between the centres taken with its sign",
            "An axis may point either way, and the gap is the same.") =>
            |a, b| {
                let offset = b.centre - a.centre;
                let signed = |axis: Vector3<f64>| {
                    let found = along(a, b, axis);
                    Separation { gap: found.gap + 2.0 * offset.dot(&axis).min(0.0), ..found }
                };
                all_axes(a, b).map(signed).max_by(|one, other| one.gap.total_cmp(&other.gap)).expect("there are axes")
            };
        ("the size of the sum taken for a box's reach",
            "Each of a box's three axes adds to its reach, whichever way it points.") =>
            |a, b| {
                let flattened = |cuboid: &Cuboid| {
                    let diagonal = Matrix3::from_columns(&cuboid.axes) * cuboid.half_size;
                    Cuboid { axes: [diagonal; 3], half_size: Vector3::x(), ..*cuboid }
                };
                greatest(&flattened(a), &flattened(b), all_axes(a, b))
            };
    });
    all
}

/// For a centre that is not outside, `choose` gives a face's axis and side, from its coordinates and the half sizes.
fn leaving_by(sphere: &Sphere, cuboid: &Cuboid, choose: fn(Vector3<f64>, Vector3<f64>) -> (usize, f64)) -> Touch {
    let touch = sphere_box(sphere, cuboid);
    if touch.gap > -sphere.radius {
        return touch;
    }
    let local = Vector3::from(cuboid.axes.map(|axis| axis.dot(&(sphere.centre - cuboid.centre))));
    let (axis, side) = choose(local, cuboid.half_size);
    let (normal, half) = (cuboid.axes[axis] * side, cuboid.half_size[axis]);
    let point = sphere.centre + normal * (half - side * local[axis]);
    Touch { point, normal, gap: local[axis].abs() - half - sphere.radius }
}

fn from_six_faces(sphere: &Sphere, cuboid: &Cuboid) -> Touch {
    let offset = sphere.centre - cuboid.centre;
    let on_face = |face: usize| {
        let (axis, side) = (face / 2, [1.0, -1.0][face % 2]);
        let part = |i: usize| {
            let half = cuboid.half_size[i];
            cuboid.axes[i] * if i == axis { side * half } else { offset.dot(&cuboid.axes[i]).max(-half).min(half) }
        };
        let point = cuboid.centre + part(0) + part(1) + part(2);
        (point.metric_distance(&sphere.centre), point, cuboid.axes[axis] * side)
    };
    let (distance, point, outward) = (0..6).map(on_face).min_by(|a, b| a.0.total_cmp(&b.0)).expect("a box has faces");
    if (0..3).all(|i| offset.dot(&cuboid.axes[i]).abs() <= cuboid.half_size[i]) {
        return Touch { point, normal: outward, gap: -distance - sphere.radius };
    }
    Touch { point, normal: (sphere.centre - point) / distance, gap: distance - sphere.radius }
}

fn unit(axis: Vector3<f64>) -> Option<Vector3<f64>> {
    axis.try_normalize(1e-9)
}

fn faces(a: &Cuboid, b: &Cuboid) -> impl Iterator<Item = Vector3<f64>> {
    a.axes.into_iter().chain(b.axes)
}

fn edges(a: &Cuboid, b: &Cuboid) -> impl Iterator<Item = Vector3<f64>> {
    a.axes.iter().flat_map(|first| b.axes.map(|second| first.cross(&second)))
}

fn all_axes(a: &Cuboid, b: &Cuboid) -> impl Iterator<Item = Vector3<f64>> {
    faces(a, b).chain(edges(a, b).filter_map(unit))
}

/// The gap along one axis, from the corner of each box that is nearest to the other.
fn along(a: &Cuboid, b: &Cuboid, axis: Vector3<f64>) -> Separation {
    let normal = if axis.dot(&(b.centre - a.centre)) < 0.0 { -axis } else { axis };
    let corner = |cuboid: &Cuboid, way: Vector3<f64>| {
        (0..3).fold(cuboid.centre, |point, i| {
            point + cuboid.axes[i] * cuboid.half_size[i].copysign(cuboid.axes[i].dot(&way))
        })
    };
    Separation { normal, gap: normal.dot(&(corner(b, -normal) - corner(a, normal))) }
}

fn greatest(a: &Cuboid, b: &Cuboid, axes: impl Iterator<Item = Vector3<f64>>) -> Separation {
    axes.map(|axis| along(a, b, axis)).max_by(|first, second| first.gap.total_cmp(&second.gap)).expect("there are axes")
}
