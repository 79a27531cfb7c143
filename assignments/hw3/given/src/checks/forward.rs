//! Dropping the points at which a curve's time runs backwards.

use grading::prelude::*;

use super::shared::{draw_graph, exact};
use crate::{Point, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![forward_only(), raw_shape()]
}

#[derive(Serialize, Deserialize)]
struct Points {
    points: Vec<Point>,
}

/// Times that turn back for several points, turn back at the very end, never do, and are a single one.
const LOOPS: &[&[u8]] = &[&[0, 2, 6, 5, 3, 4, 7, 9], &[1, 2, 3, 4, 8, 6, 7], &[0, 1, 2], &[4]];
const STANDSTILLS: &[&[u8]] = &[&[1, 1, 2, 3, 3, 4]];
const BOTH: &[&[u8]] = &[LOOPS[0], &[1, 1, 2, 3, 3, 4, 8, 6, 7], LOOPS[2], LOOPS[3]];

/// Polylines whose times follow `patterns`, counted from about `start`.
fn polylines(patterns: &'static [&[u8]], start: f64) -> impl Fn(&mut Random) -> Vec<Points> {
    move |random| {
        let (start, unit) = (start * random.range(0.5..1.5), random.range(0.4..0.9));
        let mut point = |&time: &u8| Point::new(start + unit * f64::from(time), random.range(-2.0..2.0));
        patterns.iter().map(|times| Points { points: times.iter().map(&mut point).collect() }).collect()
    }
}

/// A polyline at these times, whose values number its points.
fn numbered(times: &[f64]) -> Points {
    Points { points: times.iter().enumerate().map(|(index, &time)| Point::new(time, index as f64)).collect() }
}

fn forward_only() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Walk through the points once, and remember the latest time that you have kept.",
        "A loop comes forward again before it catches up. Those points go too, and so does one at an equal time.",
    ];
    let probe = |rules: &Rules, case: &Points| Points { points: rules.forward_only(&case.points) };
    let check = |name, points, inputs, times: &[f64]| {
        Check::new(name, points, inputs, probe)
            .example(numbered(times))
            .snapshot(Tolerance::FIVE_DIGITS)
            .drawn(|case, kept| draw_graph("The numbered points, and those that you keep.", &case.points, &kept.points))
    };
    Task::required("forward-only", HINTS)
        .check(check("values", 4, polylines(LOOPS, 2.0), &[1.0, 4.0, 2.0, 3.0, 5.0]))
        .check(
            check("equal-times", 1, polylines(STANDSTILLS, 2.0), &[1.0, 2.0, 2.0, 3.0])
                .covers("when two points have the same time"),
        )
        .check(
            check("negative-times", 1, polylines(&LOOPS[2..], -2.0), &[-2.0, -1.0, 1.0])
                .covers("when times are negative, as a wrapped curve's can be"),
        )
}

fn raw_shape() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Decide for each point, as `forward_only` does, whether it is dropped.",
        "A dropped point either lengthens the last run, if that ends just before it, or starts a new one.",
    ];
    Task::extra_credit("raw-shape", HINTS).check(
        exact(1, polylines(BOTH, -2.0), |rules, case| rules.raw_shape(&case.points))
            .example(numbered(&[1.0, 4.0, 2.0, 3.0, 5.0])),
    )
}
