use grading::prelude::*;

use super::shared::*;
use super::visits::{Moves, Visit};
use crate::Rules;

const HINTS: &[&str] = &[
    "Call b = x₀ − 2 x₁ + x₂. The gradient of |b| by b is the unit vector along b, and b depends on each particle linearly.",
    "So each particle's gradient is that unit vector times its own coefficient in b. The middle one is not of length 1.",
    "The rest is your distance constraint again. Below the line, each inverse mass is weighted by its gradient's squared length.",
];

pub fn tasks() -> Vec<Task<Rules>> {
    let example = |middle, compliance| Visit::example(&[([-2, 0], 2.0), ([0, middle], 1.0), ([2, 0], 2.0)], compliance);
    let check = |name, points, cases: fn(&mut Random) -> Vec<Visit>, example| {
        let probe =
            |rules: &Rules, case: &Visit| Moves::from(rules.bending(&case.first(), case.compliance, 0.0, case.dt));
        Check::new(name, points, cases, probe).example(example).shown(Visit::camera, Visit::draw)
    };
    let rigid = |random: &mut Random| [1.5, 2.0, 2.5].map(|gap| Visit::random(random, 3, gap, 0.0)).into();
    let special = |random: &mut Random| {
        [&[0, 1, 2][..], &[0, 2], &[0, 1], &[1, 2]]
            .map(|pins| Visit::random(random, 3, 2.0, 0.0).with_pins(pins))
            .into()
    };
    let repeated = |rules: &Rules, case: &Visit| {
        case.repeatedly(|row, lambda| rules.bending(row, case.compliance, lambda, case.dt))
    };
    let task = Task::required("bending", HINTS)
        .check(check("rigid", 4, rigid, example(2, 0.0)).snapshot(FIVE))
        .check(
            Check::series("compliant", 2, "visit", several(2, |random| Visit::random(random, 3, 3.0, 1.2)), repeated)
                // A shallower bend lets some mistakes straighten the row exactly, and rounding then hides their names.
                .example(example(4, 2.0))
                .covers("with compliance, over three visits that pass λ on; x₀ is pushed 1 along y after each")
                .snapshot(FIVE)
                .shown(Visit::camera, Visit::draw),
        )
        .check(check("momentum", 1, rigid, example(2, 0.0)).law(Visit::keeps_momentum))
        .check(
            check("degenerate", 1, special, example(0, 0.0))
                .covers("when the row is straight, or has pins")
                .snapshot(FIVE),
        );
    vec![task]
}
