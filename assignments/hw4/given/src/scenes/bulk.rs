//! Runs of calls to the embers' rules, each of which counts as one call.

use authoring::RuleTable;

use crate::{Rules, Streak, Vector3};

/// Calls the rule `color` with the age and lifespan of each item, and lets `paint` apply the result to it.
#[inline]
pub fn colors<T>(
    rules: &Rules,
    items: impl Iterator<Item = (f64, f64, T)>,
    palette: &[Vector3<f64>],
    mut paint: impl FnMut(T, Vector3<f64>),
) {
    Rules::in_one_call("color", rules.color, |rule| {
        items.fold(0.0, |witness, (age, lifespan, item)| {
            let color = rule(age, lifespan, palette);
            paint(item, color);
            witness + zero_if_finite(color)
        })
    });
}

/// Updates each streak by the rule `tail`, for an ember that has come to the position beside it.
#[inline]
pub fn tails<'a>(rules: &Rules, streaks: impl Iterator<Item = (&'a mut Streak, Vector3<f64>)>, lag: f64, dt: f64) {
    Rules::in_one_call("tail", rules.tail, |rule| {
        streaks.fold(0.0, |witness, (streak, position)| {
            let Streak { head, tail } = rule(*streak, position, lag, dt);
            // The rule writes its result number by number, and reading it back in wider parts stalls the processor.
            for axis in 0..3 {
                (streak.head[axis], streak.tail[axis]) = (head[axis], tail[axis]);
            }
            witness + (zero_if_finite(head) + zero_if_finite(tail))
        })
    });
}

/// Gives NaN for a vector that is not finite. A run returns the sum of these, which is checked as any result is.
#[inline]
fn zero_if_finite(vector: Vector3<f64>) -> f64 {
    vector.x * 0.0 + vector.y * 0.0 + vector.z * 0.0
}
