use std::ops::Range;

use grading::prelude::*;

use super::shared::{Y, random_tangent, random_vector};
use crate::Rules;

const HINTS: &[&str] = &[
    "It is the force that stays the same from step to step. An impulse is a force times the length of the step.",
    "Split the scaled impulse into a number along the new normal, and the vector that is left over.",
    "Clamp the number at zero. Then shorten the vector to `friction` times the clamped number.",
];

#[derive(Serialize, Deserialize)]
struct Case {
    old: Vector3<f64>,
    step_ratio: f64,
    normal: Vector3<f64>,
    friction: f64,
}

pub fn tasks() -> Vec<Task<Rules>> {
    // The ranges are of the old impulse's parts along the normal and across it, and of the ratio.
    let check = |name, points, kinds: &'static [[Range<f64>; 3]], old: [f64; 3], step_ratio| {
        let case = |random: &mut Random, kind: &[Range<f64>; 3]| {
            let [along, across, step_ratio] = kind.clone().map(|range| random.range(range));
            let normal = random_vector(random, 0.4..1.0).normalize();
            let old = normal * along + random_tangent(random, normal) * across;
            Case { old, step_ratio, normal, friction: random.range(0.5..0.8) }
        };
        let cases = move |random: &mut Random| kinds.iter().cycle().take(4).map(|kind| case(random, kind)).collect();
        let probe =
            |rules: &Rules, case: &Case| rules.warm_start(case.old, case.step_ratio, case.normal, case.friction);
        Check::new(name, points, cases, probe)
            .example(Case { old: old.into(), step_ratio, normal: Y, friction: 0.5 })
            .snapshot(Tolerance::FIVE_DIGITS)
    };
    const SAME: Range<f64> = 1.0..1.0;
    let task = Task::extra_credit("warm-start", HINTS)
        .check(check("split", 2, &[[3.0..5.0, 0.5..1.2, SAME]], [1.0, 4.0, 0.0], 1.0))
        .check(
            check("step", 1, &[[3.0..5.0, 0.5..1.2, 0.3..0.7]], [1.0, 4.0, 0.0], 0.5)
                .covers("when the step has changed"),
        )
        .check(
            check("cone", 1, &[[1.2..2.0, 2.5..4.0, SAME], [1.2..2.0, 2.5..4.0, 1.5..2.0]], [3.0, 2.0, 4.0], 1.0)
                .covers("when the old impulse is outside the new cone"),
        )
        .check(
            check("never-pulls", 1, &[[-3.0..-1.5, 0.5..1.2, SAME], [0.0..0.0, 0.0..0.0, SAME]], [1.0, -2.0, 0.0], 1.0)
                .covers("when the old impulse is zero, or would now pull"),
        );
    vec![task]
}
