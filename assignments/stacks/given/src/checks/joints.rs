use grading::prelude::*;

use super::shared::{Meeting, X, Y, Z, around_the_origin, named_arrow, random_tangent, random_vector};
use crate::{Body, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![ball_joint(), hinge()]
}

#[derive(Serialize, Deserialize)]
struct Socket {
    change: Vector3<f64>,
    #[serde(flatten)]
    meeting: Meeting,
}

fn ball_joint() -> Task<Rules> {
    let hints = &[
        "An impulse along x changes the relative velocity along y and z too, so three effective masses are not enough.",
        "The change is a matrix K times the impulse. Its columns are what unit impulses along x, y and z would do.",
        "`r.cross_matrix()` is the matrix of r × …. Write (I⁻¹ (r × p)) × r with it, mind the sign, and add 1/m \
         times the \
         identity. Sum over both bodies, and solve.",
    ];
    let cases = |random: &mut Random| {
        let meetings = [Meeting::random(random), Meeting::random(random), Meeting::random(random).with_a_fixed()];
        meetings.map(|meeting| Socket { change: random_vector(random, 1.5..3.0), meeting }).into()
    };
    let probe = |rules: &Rules, Socket { change, meeting: Meeting { a, b, arms } }: &Socket| {
        rules.ball_joint(a, b, arms, *change)
    };
    let draw = |case: &Socket, impulse: &Vector3<f64>, canvas: &mut Canvas| {
        case.meeting.draw(canvas);
        named_arrow(canvas, Vector3::zeros(), case.change, "change", Color::GREEN);
        vec![named_arrow(canvas, Vector3::zeros(), *impulse, "impulse", Color::YELLOW)]
    };
    Task::extra_credit("ball-joint", hints).check(
        Check::new("impulse", 5, cases, probe)
            .example(Socket { change: X, meeting: Meeting::example().with_a_fixed() })
            .snapshot(Tolerance::FIVE_DIGITS)
            .shown(around_the_origin, draw),
    )
}

#[derive(Serialize, Deserialize)]
struct Pin {
    axis_a: Vector3<f64>,
    axis_b: Vector3<f64>,
    rate: f64,
    a: Body,
    b: Body,
}

fn hinge() -> Task<Rules> {
    let hints = &[
        "An angular impulse L on b, and −L on a, changes ω_b − ω_a by the sum of the two inverse inertias times L.",
        "Choose unit vectors t₁ and t₂ at right angles to `axis_a` and each other, and write L = x t₁ + y t₂. \
         The axis may \
         lie along x, y or z.",
        "Ask for the wanted change along t₁ and along t₂. That is a 2 × 2 system in x and y, whose entries are \
         tᵢ · (W tⱼ).",
    ];
    let check = |name, points, lean: f64, axis_b| {
        let cases = move |random: &mut Random| {
            let case = |axis_a: Vector3<f64>| {
                let (Meeting { a, b, .. }, aside) = (Meeting::random(random), random_tangent(random, axis_a));
                let a = if axis_a == X { Body::default() } else { a };
                Pin { axis_a, axis_b: (axis_a + lean * aside).normalize(), rate: random.range(3.0..6.0), a, b }
            };
            [Vector3::new(2.0, -6.0, 3.0) / 7.0, Vector3::new(-4.0, 1.0, 8.0) / 9.0, X, Y].map(case).into()
        };
        let Meeting { a, b, .. } = Meeting::example();
        let b = Body { angular_velocity: Vector3::new(3.0, 0.0, 2.0), ..b };
        Check::new(name, points, cases, |rules: &Rules, pin: &Pin| {
            rules.hinge(&pin.a, &pin.b, pin.axis_a, pin.axis_b, pin.rate)
        })
        .example(Pin { axis_a: Z, axis_b, rate: 5.0, a, b })
        .snapshot(Tolerance::FIVE_DIGITS)
    };
    Task::extra_credit("hinge", hints)
        .check(check("in-line", 3, 0.0, Z))
        .check(check("out-of-line", 2, 0.3, Vector3::new(0.6, 0.0, 0.8)).covers("when the two axes differ"))
}
