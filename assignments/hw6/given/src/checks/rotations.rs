//! Quaternions, from a key's axis and angle to the model matrix.

use grading::prelude::*;

use super::figures;
use super::shared::stand_in_spline;
use crate::{Quaternion, Rules, UnitQuaternion};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![quaternion(), shortest_signs(), blend(), model_matrix()]
}

#[derive(Serialize, Deserialize)]
pub struct AxisAngle {
    pub axis: Vector3<f64>,
    pub degrees: f64,
}

/// The field is named so that a failure says in which order the parts are printed.
#[derive(Serialize, Deserialize)]
pub struct Rotation {
    pub xyzw: Quaternion<f64>,
}

#[derive(Serialize, Deserialize)]
pub struct Keys {
    pub keys_xyzw: [Quaternion<f64>; 4],
}

#[derive(Serialize, Deserialize)]
pub struct Blend {
    pub keys_xyzw: [Quaternion<f64>; 4],
    pub u: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Pose {
    pub translation: Vector3<f64>,
    pub rotation_xyzw: Quaternion<f64>,
    pub scale: Vector3<f64>,
}

#[derive(Serialize, Deserialize)]
pub struct Model {
    pub rows: [[f64; 4]; 4],
}

fn quaternion() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "A rotation is applied as q v q*, so q acts twice and holds only half of the angle.",
        "Rust's `sin` and `cos` take radians (`degrees.to_radians()`), and a script's axis can have any length.",
        "The real part is the cosine of the half angle, and the vector part is its sine along the unit axis: `Quaternion::from_parts(real, vector)`.",
    ];
    // Only one check has long axes, so that forgetting to normalise costs only that one.
    let inputs = |has_long_axes: bool| {
        move |random: &mut Random| {
            let mut cases = Vec::new();
            for angles in [20.0..160.0, 200.0..340.0, -160.0..-20.0, 380.0..500.0].into_iter().cycle().take(8) {
                let length = if has_long_axes { random.range(1.5..4.0) } else { 1.0 };
                cases.push(AxisAngle { axis: random.direction() * length, degrees: random.range(angles) });
            }
            cases
        }
    };
    let probe = |rules: &Rules, case: &AxisAngle| Rotation { xyzw: rules.quaternion(case.axis, case.degrees) };
    let unit = |case: &AxisAngle, rows: &[Rotation], verdict: &mut Verdict| {
        laws::unit_quaternion(verdict, &rows[0].xyzw);
        let along = rows[0].xyzw.imag().normalize().dot(&case.axis.normalize()).abs();
        verdict.near(
            "The cosine between the quaternion's vector part and the axis",
            along,
            1.0,
            Tolerance::FIVE_DIGITS,
        );
    };
    let check = |name, points, length: f64| {
        let example = AxisAngle { axis: Vector3::new(0.0, length, 0.0), degrees: 60.0 };
        Check::new(name, points, inputs(length != 1.0), probe).example(example).drawn(figures::axis_angle)
    };
    Task::required("quaternion", HINTS)
        .shortcuts(&["from_axis_angle", "from_scaled_axis", "from_euler_angles"])
        .check(check("values", 3, 1.0).snapshot(Tolerance::FIVE_DIGITS))
        .check(check("long-axis", 2, 2.0).covers("when `axis` is not of length 1").snapshot(Tolerance::FIVE_DIGITS))
        .check(check("unit", 1, 1.0).law(unit))
}

fn shortest_signs() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Of q and −q, the one nearer to a neighbour is the one whose dot product with it is not negative.",
        "keys[1] never changes. Compare keys[0] and keys[2] with it; then compare keys[3] with keys[2] as it is after any flip.",
        "Copy the array with `let mut keys = keys;`. Three times: if `keys[i].dot(&keys[j])` is below −1e-9, negate keys[i].",
    ];
    // Each key is well under a right angle from the last, but the far ones can be over it. Then signs are scrambled.
    let scrambled = |random: &mut Random| {
        let case = |signs: usize| {
            let keys = along_an_arc(random, 0.9..1.3);
            Keys {
                keys_xyzw: std::array::from_fn(
                    |index| if signs >> index & 1 == 1 { -keys[index] } else { keys[index] },
                ),
            }
        };
        (0..16).map(case).collect()
    };
    // Half turns apart, both signs are equally near, and rounding must not decide.
    // The keys are along axes, so that each dot product is exact. The last is the threshold, and so not below it.
    let tied = |_: &mut Random| {
        let case = |lean: f64| {
            let (first, across) = (Quaternion::identity(), Quaternion::new(lean, 0.6, 0.0, 0.8));
            Keys { keys_xyzw: [across, first, across, first] }
        };
        [-1e-12, 1e-12, -1e-6, -1e-9].map(case).into()
    };
    let probe = |rules: &Rules, case: &Keys| Keys { keys_xyzw: rules.shortest_signs(case.keys_xyzw) };
    let [a, b, c, d] = simple_keys();
    Task::required("shortest-signs", HINTS)
        .check(
            Check::new("flips", 3, scrambled, probe)
                .example(Keys { keys_xyzw: [a, b, -c, -d] })
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(figures::signs),
        )
        .check(
            Check::new("ties", 1, tied, probe)
                .covers("when a dot product is within 1e-6 of zero")
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(figures::signs),
        )
}

fn blend() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Treat a quaternion as four separate numbers, `q[0]` to `q[3]`, and interpolate each with `spline`.",
        "`keys.map(|key| key[i])` gives the four values of part i. A blend of unit quaternions is not itself of unit length.",
    ];
    let inputs =
        || several(6, |random| Blend { keys_xyzw: along_an_arc(random, 0.5..1.0), u: random.range(0.65..0.8) });
    let probe =
        |rules: &Rules, case: &Blend| Rotation { xyzw: rules.blend_rotation(case.keys_xyzw, case.u, &stand_in_spline) };
    let unit = |case: &Blend, rows: &[Rotation], verdict: &mut Verdict| {
        laws::unit_quaternion(verdict, &rows[0].xyzw);
        let [start, end] = [1, 2].map(|key| case.keys_xyzw[key]);
        let nearness = rows[0].xyzw.dot(&start).min(rows[0].xyzw.dot(&end));
        verdict
            .require(nearness > start.dot(&end) + 1e-9, "The result does not lie between the segment's two end keys.");
    };
    Task::required("blend-rotation", HINTS)
        .check(
            Check::new("values", 2, inputs(), probe)
                .example(Blend { keys_xyzw: simple_keys(), u: 0.5 })
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(figures::blend),
        )
        .check(
            Check::new("unit", 1, inputs(), probe)
                .example(Blend { keys_xyzw: simple_keys(), u: 0.5 })
                .law(unit)
                .drawn(figures::blend),
        )
}

fn model_matrix() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "A matrix acts on the column vector to its right, so the factor written last acts first.",
        "The pieces are `Matrix4::new_translation(&v)`, `Matrix4::new_nonuniform_scaling(&v)` and `UnitQuaternion::new_normalize(q).to_homogeneous()`.",
    ];
    let inputs = several(6, |random| Pose {
        translation: random.direction() * random.range(0.5..1.5),
        rotation_xyzw: rotation(random),
        scale: Vector3::new(random.range(0.4..0.8), random.range(1.2..1.5), random.range(1.7..2.2)),
    });
    let probe = |rules: &Rules, pose: &Pose| Model {
        rows: rules.model_matrix(pose.translation, pose.rotation_xyzw, pose.scale).transpose().into(),
    };
    Task::required("model-matrix", HINTS).check(
        Check::new("values", 3, inputs, probe)
            .example(Pose {
                translation: Vector3::new(1.0, 2.0, 3.0),
                rotation_xyzw: Quaternion::new(0.5, 0.5, 0.5, 0.5),
                scale: Vector3::new(2.0, 3.0, 4.0),
            })
            .snapshot(Tolerance::FIVE_DIGITS)
            .drawn(figures::model),
    )
}

/// Four turns about x, whose parts have one digit each.
fn simple_keys() -> [Quaternion<f64>; 4] {
    [(1.0, 0.0), (0.8, 0.6), (0.6, 0.8), (0.0, 1.0)].map(|(real, x)| Quaternion::new(real, x, 0.0, 0.0))
}

fn rotation(random: &mut Random) -> Quaternion<f64> {
    *UnitQuaternion::new(random.direction() * random.range(0.5..2.8))
}

/// Four unit quaternions along a great circle, with angles from `gaps` between them.
fn along_an_arc(random: &mut Random, gaps: std::ops::Range<f64>) -> [Quaternion<f64>; 4] {
    let (mut key, axis) = (rotation(random), random.direction());
    std::array::from_fn(|_| {
        key *= *UnitQuaternion::new(axis * 2.0 * random.range(gaps.clone()));
        key
    })
}
