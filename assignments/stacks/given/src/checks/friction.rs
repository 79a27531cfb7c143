use std::ops::Range;

use authoring::Align;
use grading::prelude::*;

use super::shared::{X, Y, Z, named_arrow, random_tangent, random_vector};
use crate::{Contact, Impulse, Rules};

const HINTS: &[&str] = &[
    "The slip is the velocity with its part along the normal taken away.",
    "Subtract `tangent_mass` times the slip from `total.friction`. That is the total which would stop the slip.",
    "It may be at most μ times `total.normal` long. If it is longer, shorten it and keep its direction: \
     `cap_magnitude` does that, even for a zero vector.",
];

#[derive(Serialize, Deserialize)]
struct Case {
    contact: Contact,
    velocity: Vector3<f64>,
    friction: f64,
}

impl Case {
    /// `pressed` gives the normal impulse. `so_far` and `speed` scale the friction total and the velocity.
    fn random(random: &mut Random, pressed: Range<f64>, so_far: f64, speed: f64) -> Self {
        let normal = random_vector(random, 0.4..1.0).normalize();
        let along = random_tangent(random, normal);
        let total = Impulse {
            normal: random.range(pressed),
            friction: normal.cross(&along) * (so_far * random.range(0.8..1.2)),
        };
        let velocity = (along * random.range(1.2..1.8) + normal * random.signed(0.5..1.0)) * speed;
        let contact = Contact { normal, tangent_mass: random.range(1.3..1.8), total };
        Self { contact, velocity, friction: random.range(0.5..0.8) }
    }

    fn example(pressed: f64, so_far: Vector3<f64>, velocity: Vector3<f64>) -> Self {
        let contact = Contact { normal: Y, tangent_mass: 2.0, total: Impulse { normal: pressed, friction: so_far } };
        Self { contact, velocity, friction: 0.5 }
    }
}

pub fn tasks() -> Vec<Task<Rules>> {
    const HARD: Range<f64> = 8.0..9.0;
    const LIGHT: Range<f64> = 1.2..1.8;
    const NONE: Range<f64> = 0.0..0.0;
    // With no slip, a total must be kept if it is inside the cone, and shortened if the cone has shrunk past it.
    const ZEROS: &[(Range<f64>, f64, f64)] =
        &[(HARD, 0.0, 0.0), (NONE, 0.0, 0.0), (NONE, 0.0, 1.0), (HARD, 1.0, 0.0), (LIGHT, 2.5, 0.0), (NONE, 1.0, 1.0)];
    let check = |name, points, kinds: &'static [(Range<f64>, f64, f64)], example| {
        let cases = move |random: &mut Random| {
            let twice = kinds.iter().chain(kinds).cloned();
            twice.map(|(pressed, so_far, speed)| Case::random(random, pressed, so_far, speed)).collect()
        };
        let probe = |rules: &Rules, case: &Case| rules.friction_impulse(&case.contact, case.velocity, case.friction);
        let camera = |Case { contact, .. }: &Case| {
            let height = contact.total.normal;
            Camera::orbit(contact.normal * (0.5 * height), 8.0 + 1.7 * height).seen_from(-40.0, 38.0)
        };
        Check::new(name, points, cases, probe)
            .example(example)
            .law(stays_in_the_cone)
            .snapshot(Tolerance::FIVE_DIGITS)
            .shown(camera, draw)
    };
    let (none, slipping) = (Vector3::zeros(), Vector3::new(1.5, -1.0, 2.0));
    let task = Task::required("friction-impulse", HINTS)
        .check(check("sticking", 3, &[(HARD, 0.0, 1.0), (HARD, 0.0, 0.5)], Case::example(12.0, none, slipping)))
        .check(
            check("sliding", 3, &[(LIGHT, 0.0, 1.0), (LIGHT, 0.0, 1.5)], Case::example(4.0, none, slipping))
                .covers("when the contact is not pressed hard enough to stop the slip"),
        )
        .check(
            check("total", 2, &[(HARD, 1.0, 1.0), (LIGHT, 1.0, 1.0)], Case::example(5.0, 3.0 * Z, 2.0 * X))
                .covers("when `total.friction` is not zero"),
        )
        .check(
            check("zeros", 1, ZEROS, Case::example(4.0, none, none))
                .covers("when there is no slip, or no normal impulse"),
        );
    vec![task]
}

fn stays_in_the_cone(Case { contact, friction, .. }: &Case, rows: &[Vector3<f64>], verdict: &mut Verdict) {
    verdict.near(
        "The friction's part along the normal",
        rows[0].dot(&contact.normal),
        0.0,
        Tolerance::rounding(1e-3, 0.0),
    );
    let (size, limit) = (rows[0].norm(), friction * contact.total.normal);
    verdict.require(
        size <= limit + 1e-3,
        format_args!(
            "The friction is {size:.4} long, which is outside the cone: μ times the normal impulse is {limit:.4}."
        ),
    );
}

/// The friction is drawn from the tip of the normal impulse, so it must end within the cone's rim.
fn draw(Case { contact, velocity, friction }: &Case, total: &Vector3<f64>, canvas: &mut Canvas) -> Vec<Vector3<f64>> {
    let (origin, rim, limit) =
        (Vector3::zeros(), contact.normal * contact.total.normal, friction * contact.total.normal);
    if limit > 0.0 {
        canvas.cone(rim, origin, limit, Color::SKY.faded(0.15));
        canvas.circle(rim, contact.normal, limit, Color::SKY, 1.5);
    }
    canvas.arrow(origin, rim, Color::SKY);
    canvas.label(rim / 2.0, "normal impulse", Color::SKY, Align::Right);
    named_arrow(canvas, origin, *velocity, "velocity", Color::GREEN);
    if contact.total.friction != origin {
        named_arrow(canvas, rim, contact.total.friction, "so far", Color::ORANGE);
    }
    vec![named_arrow(canvas, rim, *total, "new friction", Color::YELLOW)]
}
