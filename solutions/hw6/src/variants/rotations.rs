use authoring::{Variant, variants};
use given::nalgebra::{Matrix3, Vector4};
use given::*;

use crate::rules::keyframe;

const OUTWARD: [(usize, usize); 3] = [(2, 1), (3, 2), (0, 1)];

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "quaternion", quaternion:
        ("degrees taken as radians", "Which unit do `sin` and `cos` take?") =>
            |axis, degrees| keyframe::quaternion(axis, degrees.to_degrees());
        ("the whole angle in place of the half angle", "In q v q*, the quaternion acts on the vector twice.") =>
            |axis, degrees| keyframe::quaternion(axis, 2.0 * degrees);
        ("an axis not normalised", "The formula assumes a unit axis, and a script's can have any length.") => long_axis;
        (
            "the quaternion normalised in place of its axis",
            "A long axis outweighs the real part, which changes the angle before you rescale."
        ) => |axis, degrees| long_axis(axis, degrees).normalize();
        ("as an exponential") => |axis, degrees| {
            Quaternion::from_imag(axis * (degrees * std::f64::consts::PI / 360.0 / axis.norm())).exp()
        };
        ("the sine and the cosine swapped", "No turn at all is the quaternion 1.") =>
            |axis, degrees| keyframe::quaternion(axis, 180.0 - degrees);
        ("π typed as 3.14", "That is only three digits. Use `to_radians`, or `std::f64::consts::PI`.") =>
            |axis, degrees| keyframe::quaternion(axis, degrees * 314.0 / (100.0 * std::f64::consts::PI));
        ("the real part given last", "`Quaternion::new` takes the real part first.") => |axis, degrees| {
            let right = keyframe::quaternion(axis, degrees);
            Quaternion::new(right.i, right.j, right.k, right.w)
        };
        ("degrees converted the wrong way", "`to_degrees` takes radians, and you were given degrees.") =>
            |axis, degrees| keyframe::quaternion(axis, degrees.to_degrees().to_degrees());
    };
    all.extend(variants! { "shortest-signs", shortest_signs:
        ("every key compared with keys[1]", "Which key is the neighbour of keys[3]?") =>
            |keys| flipped(keys, [(0, 1), (2, 1), (3, 1)], -1e-9);
        (
            "the last key compared with a neighbour not yet flipped",
            "Work outward: keys[2] may have changed by the time keys[3] looks at it."
        ) => |keys| flipped(keys, [(3, 2), (2, 1), (0, 1)], -1e-9);
        ("starting from keys[0]", "The segment's first key is keys[1], and that one keeps its sign.") =>
            |keys| flipped(keys, [(1, 0), (2, 1), (3, 2)], -1e-9);
        (
            "flipping at any negative dot product",
            "Keys half a turn apart have a dot product of 0 give or take rounding, which must not pick the direction."
        ) => |keys| flipped(keys, OUTWARD, 0.0);
        ("in place, in a loop") => |keys| flipped(keys, OUTWARD, -1e-9);
        ("the first key never flipped", "keys[0] has a neighbour too.") => |keys| flipped(keys, [(2, 1), (3, 2), (1, 1)], -1e-9);
        ("the conjugate in place of the negative", "The same rotation has all four parts negated.") =>
            |mut keys| {
                for (key, neighbour) in OUTWARD {
                    if keys[key].dot(&keys[neighbour]) < -1e-9 {
                        keys[key].conjugate_mut();
                    }
                }
                keys
            };
    });
    all.extend(variants! { "blend-rotation", blend_rotation:
        ("the quaternion not normalised", "A blend of points on a sphere leaves the sphere.") =>
            |keys, u, spline| by_parts(keys, u, spline).into();
        ("linear blending", "All four keys shape the curve. Pass their parts to `spline`.") =>
            |keys, u, _| keys[1].lerp(&keys[2], u).normalize();
        (
            "calling Catmull-Rom directly",
            "Use the `spline` that you are given: the check passes another, so that a mistake is charged only once."
        ) => |keys, u, _| keyframe::blend_rotation(keys, u, &keyframe::catmull_rom);
        ("as a 4-vector") => |keys, u, spline| {
            let parts = by_parts(keys, u, spline);
            (parts * parts.dot(&parts).sqrt().recip()).into()
        };
        ("only three of the four parts blended", "A quaternion has a real part too.") =>
            |keys, u, spline| Quaternion::from_parts(1.0, by_parts(keys, u, spline).xyz()).normalize();
    });
    all.extend(variants! { "model-matrix", model_matrix:
        ("the factors in reverse order", "Which factor of a product meets the point first?") =>
            |t, q, s| factors(t, q, s).iter().rev().product();
        (
            "scaling after turning",
            "The scale is along the model's own axes. Applied later, it shears a turned model."
        ) => |t, q, s| [0, 2, 1].map(|factor| factors(t, q, s)[factor]).iter().product();
        ("the rotation transposed", "Yours turns the other way. `Matrix4::new` takes its numbers row by row.") =>
            |t, q, s| keyframe::model_matrix(t, q.conjugate(), s);
        ("column by column") => |t, q, s| {
            let columns = [0, 1, 2]
                .map(|axis| (q * Quaternion::from_imag(Vector3::ith(axis, s[axis])) * q.conjugate()).imag());
            Matrix3::from_columns(&columns).to_homogeneous().append_translation(&t)
        };
        ("moving before turning", "Done in that order, the turn swings the translation round too.") =>
            |t, q, s| [1, 0, 2].map(|factor| factors(t, q, s)[factor]).iter().product();
        ("scaling last of all",
            "The scale is along the model's own axes, so it acts first. The first to act is on the right.") =>
            |t, q, s| [2, 0, 1].map(|factor| factors(t, q, s)[factor]).iter().product();
    });
    all
}

fn long_axis(axis: Vector3<f64>, degrees: f64) -> Quaternion<f64> {
    let unit = keyframe::quaternion(axis, degrees);
    Quaternion::from_parts(unit.w, unit.imag() * axis.norm())
}

/// For each (key, neighbour) in turn, flips the key if their dot product is below `threshold`.
fn flipped(mut keys: [Quaternion<f64>; 4], pairs: [(usize, usize); 3], threshold: f64) -> [Quaternion<f64>; 4] {
    for (key, neighbour) in pairs {
        if keys[key].dot(&keys[neighbour]) < threshold {
            keys[key] *= -1.0;
        }
    }
    keys
}

fn by_parts(keys: [Quaternion<f64>; 4], u: f64, spline: Spline) -> Vector4<f64> {
    Vector4::from_fn(|part, _| spline(keys.map(|key| key.coords[part]), u))
}

fn factors(translation: Vector3<f64>, rotation: Quaternion<f64>, scale: Vector3<f64>) -> [Matrix4<f64>; 3] {
    let turn = keyframe::model_matrix(Vector3::zeros(), rotation, Vector3::repeat(1.0));
    [Matrix4::new_translation(&translation), turn, Matrix4::new_nonuniform_scaling(&scale)]
}
