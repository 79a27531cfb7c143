use std::ops::Range;

use authoring::Align;
use grading::prelude::*;

use super::shared::{X, Y, named_arrow};
use crate::{Response, Rules};

const HINTS: &[&str] = &[
    "Deal with an open gap first. The bodies may approach, just fast enough to close it in one step.",
    "When they touch, there are two reasons to part: a bounce, and an overlap. Each gives a speed that is zero \
     or more.",
    "If the speed of approach is over the threshold, the bounce is e times that speed. The push undoes β of the depth \
     in `dt`, up to `max_push`. Meeting the greater of the two meets both.",
];

#[derive(Serialize, Deserialize)]
struct Case {
    gap: f64,
    velocity: f64,
    response: Response,
}

/// Ranges of the gap, the velocity and the correction.
type Kind = [Range<f64>; 3];

const NONE: Range<f64> = 0.0..0.0;
const SHALLOW: Range<f64> = -0.4..-0.25;
const FAST: Range<f64> = -4.0..-3.0;
/// An approach that is over the threshold, and whose bounce is under it.
const JUST_FAST: Range<f64> = -1.8..-1.7;
const CORRECTING: Range<f64> = 0.3..0.5;

fn random_case(random: &mut Random, kind: Kind) -> Case {
    let [gap, velocity, correction] = kind.map(|range| random.range(range));
    let response = Response {
        dt: random.range(0.2..0.3),
        restitution: random.range(0.6..0.8),
        bounce_threshold: random.range(1.5..1.6),
        correction,
        max_push: random.range(4.0..4.5),
    };
    Case { gap, velocity, response }
}

pub fn tasks() -> Vec<Task<Rules>> {
    let check = |name, points, kinds: &'static [Kind], [gap, velocity, correction]: [f64; 3]| {
        let cases = move |random: &mut Random| {
            kinds.iter().chain(kinds).map(|kind| random_case(random, kind.clone())).collect()
        };
        let response = Response { dt: 0.25, restitution: 0.75, bounce_threshold: 1.5, correction, max_push: 4.0 };
        Check::new(name, points, cases, |rules: &Rules, case: &Case| {
            rules.target_velocity(case.gap, case.velocity, &case.response)
        })
        .example(Case { gap, velocity, response })
        .snapshot(Tolerance::FIVE_DIGITS)
        .shown(|_| Camera::flat([0.0, 0.0], 11.0), draw)
    };
    let task = Task::required("target-velocity", HINTS)
        .check(check("gap", 3, &[[0.3..0.7, FAST, CORRECTING], [0.3..0.7, 0.5..1.0, CORRECTING]], [0.5, -3.0, 0.4]))
        .check(
            check("bounce", 3, &[[-0.02..-0.01, FAST, NONE], [-0.02..-0.01, 2.0..3.0, NONE]], [-0.01, -4.0, 0.0])
                .covers("when touching bodies approach or part quickly"),
        )
        .check(
            check("overlap", 2, &[[SHALLOW, NONE, CORRECTING], [SHALLOW, 0.1..0.2, CORRECTING]], [-0.5, 0.0, 0.4])
                .covers("when the bodies overlap"),
        )
        .check(
            check(
                "both",
                1,
                &[[SHALLOW, FAST, CORRECTING], [-1.5..-1.4, -1.9..-1.7, 0.4..0.5], [NONE, FAST, CORRECTING]],
                [-0.5, -4.0, 0.4],
            )
            .covers("when there is both a bounce and an overlap, or the gap is exactly zero"),
        )
        .check(
            check("slow", 1, &[[-0.02..-0.01, -1.2..-0.5, NONE], [-0.02..-0.01, JUST_FAST, NONE]], [-0.01, -1.0, 0.0])
                .covers("when the speed of approach is under `bounce_threshold`, or only just over it"),
        )
        .check(
            check("deep", 1, &[[-3.0..-2.5, NONE, 0.7..0.9], [-0.02..-0.01, -9.0..-8.0, NONE]], [-2.0, 0.0, 0.8])
                .covers("with `max_push`, which limits the push but not the bounce"),
        );
    vec![task]
}

fn draw(case: &Case, target: &f64, canvas: &mut Canvas) -> Vec<Vector3<f64>> {
    canvas.rectangle([-4.5, -4.0], [-1.0, 0.0], Color::SKY.faded(0.4));
    canvas.rectangle([-3.7, case.gap], [-1.8, case.gap + 1.9], Color::ORANGE.faded(0.6));
    canvas.label([-4.1, -3.5], "a", Color::INK, Align::Centre);
    canvas.label([-2.75, case.gap + 1.4], "b", Color::INK, Align::Centre);
    canvas.line([-1.4, 0.0], [-1.4, case.gap], Color::PINK, 4.0);
    canvas.label([-1.3, case.gap / 2.0], "gap", Color::PINK, Align::Right);
    named_arrow(canvas, X, Y * case.velocity, "velocity", Color::GREEN);
    vec![named_arrow(canvas, 3.0 * X, Y * *target, "target", Color::YELLOW)]
}
