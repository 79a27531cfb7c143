//! How two bodies move at a point, and what an impulse there does.

use grading::prelude::*;

use super::shared::{Meeting, X, Y, Z, around_the_origin, axes_of, named_arrow, random_rotation, random_vector};
use crate::nalgebra::Quaternion;
use crate::{Body, Rules, UnitQuaternion};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![inverse_inertia(), relative_velocity(), apply_impulse()]
}

#[derive(Serialize, Deserialize)]
struct Turned {
    inverse_moments: Vector3<f64>,
    orientation: UnitQuaternion<f64>,
}

#[derive(Serialize, Deserialize)]
struct Tensor {
    rows: [Vector3<f64>; 3],
}

fn inverse_inertia() -> Task<Rules> {
    let hints = &[
        "The tensor takes an angular impulse in the world's axes to a change of ω in the world's axes.",
        "That is three matrices in a row: into the body's axes, the diagonal one, and back. The first to act is \
         on the right.",
        "`orientation.to_rotation_matrix().into_inner()` is the matrix R from the body to the world, and its transpose \
         undoes it. `Matrix3::from_diagonal` makes the middle one.",
    ];
    let case = |random: &mut Random| Turned {
        inverse_moments: Vector3::new(random.range(0.3..0.7), random.range(1.3..1.8), random.range(2.5..3.2)),
        orientation: random_rotation(random),
    };
    let probe = |rules: &Rules, case: &Turned| Tensor {
        rows: rules.inverse_inertia(case.inverse_moments, case.orientation).transpose().data.0.map(Vector3::from),
    };
    // This turn takes x to y, y to z and z to x.
    let orientation = UnitQuaternion::new_unchecked(Quaternion::new(0.5, 0.5, 0.5, 0.5));
    Task::required("inverse-inertia", hints).check(
        Check::new("world-axes", 5, several(5, case), probe)
            .example(Turned { inverse_moments: Vector3::new(1.0, 2.0, 3.0), orientation })
            .snapshot(Tolerance::FIVE_DIGITS)
            .shown(around_the_origin, draw_tensor),
    )
}

/// The spin that a unit angular impulse about each of the body's own axes gives. It should lie along that axis.
fn draw_tensor(case: &Turned, tensor: &Tensor, canvas: &mut Canvas) -> Vec<Vector3<f64>> {
    let draw = |(index, axis): (usize, Vector3<f64>)| {
        let spin = Vector3::from(tensor.rows.map(|row| row.dot(&axis)));
        canvas.line(-3.5 * axis, 3.5 * axis, Color::nth(index).faded(0.5), 1.0);
        named_arrow(canvas, Vector3::zeros(), spin, &format!("ω about axis {index}"), Color::nth(index))
    };
    axes_of(case.orientation).into_iter().enumerate().map(draw).collect()
}

fn relative_velocity() -> Task<Rules> {
    let hints = &[
        "A point of a body moves with the centre, and also goes round it.",
        "Going round adds ω × r, where r is that body's own arm. The order of a cross product matters.",
        "Find that sum for each body. As seen from a means b's less a's.",
    ];
    let mut example = Meeting::example();
    (example.a.velocity, example.a.angular_velocity) = (X, 0.5 * Z);
    (example.b.velocity, example.b.angular_velocity) = (-2.0 * Y, 2.0 * Z);
    let draw = |case: &Meeting, velocity: &Vector3<f64>, canvas: &mut Canvas| {
        case.draw(canvas);
        draw_motions(case, &[case.a, case.b].map(Motion::from), canvas);
        vec![named_arrow(canvas, Vector3::zeros(), *velocity, "relative velocity", Color::YELLOW)]
    };
    let probe = |rules: &Rules, Meeting { a, b, arms }: &Meeting| rules.relative_velocity(a, b, arms);
    Task::required("relative-velocity", hints).check(
        Check::new("values", 5, several(5, Meeting::random), probe)
            .example(example)
            .snapshot(Tolerance::FIVE_DIGITS)
            .shown(around_the_origin, draw),
    )
}

#[derive(Serialize, Deserialize)]
struct Blow {
    impulse: Vector3<f64>,
    #[serde(flatten)]
    meeting: Meeting,
}

#[derive(Serialize, Deserialize)]
struct Motion {
    velocity: Vector3<f64>,
    angular_velocity: Vector3<f64>,
}

#[derive(Serialize, Deserialize)]
struct After {
    a: Motion,
    b: Motion,
}

impl From<Body> for Motion {
    fn from(Body { velocity, angular_velocity, .. }: Body) -> Self {
        Self { velocity, angular_velocity }
    }
}

fn apply_impulse() -> Task<Rules> {
    let hints = &[
        "An impulse is a change of momentum. Off the centre, it changes the angular momentum too, by r × the impulse.",
        "`inverse_mass` turns a change of momentum into one of velocity, and `inverse_inertia` does the same \
         for turning.",
        "Use `+=` on b's two vectors, and `-=` on a's, each with its own arm. A fixed body needs no special case.",
    ];
    let probe = |rules: &Rules, &Blow { impulse, meeting: Meeting { mut a, mut b, arms } }: &Blow| {
        rules.apply_impulse(&mut a, &mut b, &arms, impulse);
        After { a: a.into(), b: b.into() }
    };
    let draw = |Blow { impulse, meeting }: &Blow, After { a, b }: &After, canvas: &mut Canvas| {
        meeting.draw(canvas);
        named_arrow(canvas, Vector3::zeros(), *impulse, "impulse on b", Color::YELLOW);
        draw_motions(meeting, [a, b], canvas)
    };
    let check = |name, points| {
        let case =
            |random: &mut Random| Blow { impulse: random_vector(random, 0.8..2.0), meeting: Meeting::random(random) };
        let example = Blow { impulse: 2.0 * Y, meeting: Meeting::example() };
        Check::new(name, points, several(4, case), probe).example(example).shown(around_the_origin, draw)
    };
    Task::required("apply-impulse", hints)
        .check(check("velocities", 4).snapshot(Tolerance::FIVE_DIGITS))
        .check(check("momenta", 2).law(keeps_momenta))
}

fn keeps_momenta(Blow { meeting, .. }: &Blow, rows: &[After], verdict: &mut Verdict) {
    let (bodies, after) = ([meeting.a, meeting.b], [&rows[0].a, &rows[0].b]);
    let (mut linear, mut angular) = (Vector3::zeros(), Vector3::zeros());
    for ((body, after), centre) in bodies.iter().zip(after).zip(meeting.centres()) {
        let gained = (after.velocity - body.velocity) / body.inverse_mass;
        let inertia = body.inverse_inertia.try_inverse().unwrap_or_default();
        linear += gained;
        angular += centre.cross(&gained) + inertia * (after.angular_velocity - body.angular_velocity);
    }
    verdict.require((rows[0].b.velocity - meeting.b.velocity).norm() > 0.01, "The velocity of b does not change.");
    verdict.explained("Whatever one body gains, the other must lose.", |verdict| {
        let tolerance = Tolerance::rounding(3e-3, 0.0);
        verdict.all_near("The change in the total momentum", linear.as_slice(), &[0.0; 3], tolerance);
        verdict.all_near("The change in the total angular momentum", angular.as_slice(), &[0.0; 3], tolerance);
    });
}

fn draw_motions<'a>(
    meeting: &Meeting,
    motions: impl IntoIterator<Item = &'a Motion>,
    canvas: &mut Canvas,
) -> Vec<Vector3<f64>> {
    let mut tips = Vec::new();
    for (centre, motion) in meeting.centres().into_iter().zip(motions) {
        tips.push(named_arrow(canvas, centre, motion.velocity, "v", Color::GREEN));
        tips.push(named_arrow(canvas, centre, motion.angular_velocity, "ω", Color::PINK));
    }
    tips
}
