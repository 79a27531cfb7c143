use grading::prelude::*;

use super::shared::{Meeting, Y, around_the_origin, named_arrow};
use crate::Rules;

const HINTS: &[&str] = &[
    "Imagine an impulse of 1 along `direction`. Put the changes that `apply_impulse` would make into \
     `relative_velocity`.",
    "Each body adds two terms to the change along `direction`: one from moving, and one from turning. None is \
     negative.",
    "With u = r × d, a body's turning adds u · (I⁻¹ u). Add all four terms. The mass is the reciprocal of the sum.",
];

#[derive(Serialize, Deserialize)]
struct Case {
    direction: Vector3<f64>,
    #[serde(flatten)]
    meeting: Meeting,
}

pub fn tasks() -> Vec<Task<Rules>> {
    let check = |name, points, prepare: fn(Meeting) -> Meeting| {
        let case = move |random: &mut Random| Case {
            direction: random.direction(),
            meeting: prepare(Meeting::random(random)),
        };
        let probe = |rules: &Rules, Case { direction, meeting: Meeting { a, b, arms } }: &Case| {
            rules.effective_mass(a, b, arms, *direction)
        };
        let example = Case { direction: Y, meeting: prepare(Meeting::example()) };
        Check::new(name, points, several(4, case), probe).example(example).shown(around_the_origin, draw)
    };
    let task = Task::required("effective-mass", HINTS)
        .check(check("values", 5, |meeting| meeting).snapshot(Tolerance::FIVE_DIGITS))
        .check(check("energy", 2, |meeting| meeting).law(keeps_energy))
        .check(
            check("fixed", 1, Meeting::with_a_fixed).covers("when a body is fixed").snapshot(Tolerance::FIVE_DIGITS),
        );
    vec![task]
}

/// With a at rest, b comes in along the direction at 1 m/s. Twice the mass is the impulse of an elastic bounce.
fn keeps_energy(Case { direction, meeting }: &Case, rows: &[f64], verdict: &mut Verdict) {
    let (incoming, impulse) = (-direction / meeting.b.inverse_mass, direction * (2.0 * rows[0]));
    let mut after = 0.0;
    let ends = [(&meeting.a, meeting.arms.a, -impulse), (&meeting.b, meeting.arms.b, impulse + incoming)];
    for (body, arm, momentum) in ends {
        let angular_momentum = arm.cross(&impulse);
        after += momentum.norm_squared() * body.inverse_mass / 2.0;
        after += (angular_momentum.transpose() * body.inverse_inertia * angular_momentum).x / 2.0;
    }
    verdict.require(rows[0] > 0.01, format_args!("The mass is {}; it must be positive.", rows[0]));
    verdict.explained(
        "The bodies meet at 1 m/s, and twice your mass is applied. An elastic bounce keeps the energy.",
        |verdict| {
            verdict.near(
                "The kinetic energy afterwards",
                after,
                0.5 / meeting.b.inverse_mass,
                Tolerance::rounding(5e-4, 5e-4),
            );
        },
    );
}

fn draw(Case { direction, meeting }: &Case, mass: &f64, canvas: &mut Canvas) -> Vec<Vector3<f64>> {
    meeting.draw(canvas);
    canvas.line(-3.0 * direction, 3.0 * direction, Color::MUTED, 1.0);
    vec![named_arrow(canvas, Vector3::zeros(), direction * (3.0 * mass), "the impulse for 3 m/s", Color::YELLOW)]
}
