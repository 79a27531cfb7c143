use grading::prelude::*;

use super::impulses::{Contact, draw_contact};
use super::shared::random_vector;
use crate::{Rules, State};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![friction()]
}

#[derive(Serialize, Deserialize)]
struct FrictionCase {
    so_far: Vector3<f64>,
    limit: f64,
    #[serde(flatten)]
    contact: Contact,
}

impl FrictionCase {
    fn new(random: &mut Random, so_far: Vector3<f64>, limit: f64) -> Self {
        let velocity = random_vector(random, 1.5..3.0);
        Self { so_far, limit, contact: Contact::new(random, velocity) }
    }
}

fn friction() -> Task<Rules> {
    let probe = |rules: &Rules, FrictionCase { so_far, limit, contact }: &FrictionCase| {
        rules.friction(contact.state, &contact.body, contact.point, *so_far, *limit)
    };
    let first = |limits: std::ops::Range<f64>| {
        several(4, move |random| {
            let limit = random.range(limits.clone());
            FrictionCase::new(random, Vector3::zeros(), limit)
        })
    };
    let later = |limits: &'static [f64], is_slipping: bool| {
        move |random: &mut Random| {
            let mut cases = Vec::new();
            for &limit in limits {
                let so_far = Vector3::new(random.signed(0.5..1.5), 0.0, random.signed(0.5..1.5));
                let mut case = FrictionCase::new(random, so_far, limit);
                if !is_slipping {
                    case.contact.state = State::at_rest(case.contact.state.position, case.contact.state.orientation);
                }
                cases.push(case);
            }
            cases
        }
    };
    let example = |slip, so_far, limit| FrictionCase {
        so_far: Vector3::z() * so_far,
        limit,
        contact: Contact::example(Vector3::x() * slip),
    };
    let hints = &[
        "The slip is the point's velocity with its y set to zero. If there is none, there is nothing to add.",
        "Stopping the slip is the normal impulse over again, with the slip's direction for n and no restitution.",
        "Add that impulse to `so_far`, and only then shorten the sum: `cap_magnitude(limit)` does it.",
    ];
    Task::extra_credit("friction", hints)
        .check(
            Check::new("sliding", 3, first(0.1..0.3), probe)
                .example(example(14.0, 0.0, 1.0))
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(draw),
        )
        .check(
            Check::new("sticking", 4, first(40.0..60.0), probe)
                .example(example(14.0, 0.0, 50.0))
                .covers("when the limit is enough to stop the slip")
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(draw),
        )
        .check(
            Check::new("total", 2, later(&[50.0, 0.3, 0.3, 0.0], true), probe)
                .example(example(14.0, 3.0, 50.0))
                .covers("when `so_far` is not zero")
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(draw),
        )
        .check(
            Check::new("no-slip", 1, later(&[50.0, 0.3], false), probe)
                .example(example(0.0, 3.0, 50.0))
                .covers("when the point is not slipping")
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(draw),
        )
}

fn draw(FrictionCase { so_far, contact, .. }: &FrictionCase, total: &Vector3<f64>) -> Figure {
    let mut figure =
        draw_contact(contact, "A body on the floor: its point's velocity, and your total friction impulse.");
    figure.arrow(contact.point, contact.handle().velocity(&contact.state) / 3.0, "velocity", Color::PINK);
    if *so_far != Vector3::zeros() {
        figure.arrow(contact.point, so_far / 2.0, "so_far", Color::GREEN);
    }
    figure.arrow(contact.point, total / 2.0, "total", Color::SKY);
    figure
}
