use std::cell::Cell;

use grading::prelude::*;

use crate::Rules;

pub fn tasks() -> Vec<Task<Rules>> {
    vec![bisection()]
}

/// The share of a time that rounding may add to it.
const ROUNDING: f64 = 2e-5;

/// The body is below the floor from `contact` on.
#[derive(Serialize, Deserialize)]
struct Crossing {
    dt: f64,
    tolerance: f64,
    contact: f64,
}

#[derive(Serialize, Deserialize)]
struct Search {
    /// The time is measured in tolerances, so that near misses can be told apart.
    time_in_tolerances: f64,
    calls: u32,
}

fn bisection() -> Task<Rules> {
    // Enough cases that an answer on the wrong side of the contact half the time is always caught.
    let crossings = |random: &mut Random| {
        let crossing = |index| {
            let dt = random.range(0.01..0.3);
            let tolerance = dt * 10f64.powf(random.range(-3.0..-2.0));
            let contact = match index {
                0 => 0.3 * tolerance,
                1 => dt - 0.3 * tolerance,
                _ => dt * random.range(0.02..0.98),
            };
            Crossing { dt, tolerance, contact }
        };
        (0..24).map(crossing).collect()
    };
    let search = |rules: &Rules, case: &Crossing| {
        let calls = Cell::new(0u32);
        let is_below = |time| {
            calls.set(calls.get().saturating_add(1));
            time > case.contact
        };
        let time = rules.bisection(&is_below, case.dt, case.tolerance);
        Search { time_in_tolerances: time / case.tolerance, calls: calls.get() }
    };
    let hints = &[
        "Keep two times: one at which the body is clear of the floor, and one at which it is below. Start with 0 and dt.",
        "Ask `is_below` about the time halfway between them, and let that time replace the one that it is like.",
        "Stop when the two are within `tolerance`. Only one of them is known to be safe to return.",
    ];
    let example = || Crossing { dt: 8.0, tolerance: 1.0, contact: 5.25 };
    Task::required("bisection", hints)
        .check(Check::new("halving", 5, crossings, search).example(example()).law(halves).drawn(draw))
        .check(
            Check::new("side", 3, crossings, search)
                .example(example())
                .covers("in which side of the contact the time is on")
                .law(stays_clear)
                .drawn(draw),
        )
}

fn is_close(case: &Crossing, search: &Search, verdict: &mut Verdict) {
    let (time, tolerance) =
        (search.time_in_tolerances * case.tolerance, Tolerance::approximate(case.tolerance, ROUNDING));
    let cause = if !(0.0..=case.dt).contains(&time) {
        "Your time is not even within the step. Look at how you find the middle of the interval."
    } else if search.calls == 0 {
        "Your rule never asks `is_below`. Look at the test that starts your loop."
    } else if (time - case.contact).abs() <= 4.0 * case.tolerance {
        "Your time is near the contact, but not near enough. Look at your stopping test, and at which time you return."
    } else {
        "Your search does not close in on the contact. Look at which end the middle replaces, and at when the loop stops."
    };
    verdict.diagnosed(cause, |verdict| verdict.near("The time of contact", time, case.contact, tolerance));
}

fn halves(case: &Crossing, rows: &[Search], verdict: &mut Verdict) {
    is_close(case, &rows[0], verdict);
    verdict.diagnosed("Each call should halve the interval, and the search should stop at `tolerance`.", |verdict| {
        // Room for a second call in each round, and for testing the two ends.
        let most = 2.0 * (case.dt / case.tolerance).log2().ceil() + 6.0;
        verdict.at_most("The number of calls to `is_below`", rows[0].calls.into(), most);
    });
}

fn stays_clear(case: &Crossing, rows: &[Search], verdict: &mut Verdict) {
    is_close(case, &rows[0], verdict);
    let (time, contact) = (rows[0].time_in_tolerances * case.tolerance, case.contact);
    verdict.require(
        (0.0..=contact * (1.0 + ROUNDING)).contains(&time),
        format_args!("The time is {time}; expected one from 0 to the contact at {contact}, with the body still clear."),
    );
}

fn draw(case: &Crossing, search: &Search) -> Figure {
    let caption = format!("The end of a search of {} calls. The time must be in the green span.", search.calls);
    let mut figure = Figure::graph(caption, "time after the contact, in tolerances", "");
    figure.rectangle([-3.0, 0.0], [-1.0, 1.0], "clear, but too early", Color::MUTED.faded(0.3));
    figure.rectangle([-1.0, 0.0], [0.0, 1.0], "right", Color::GREEN.faded(0.5));
    figure.rectangle([0.0, 0.0], [2.0, 1.0], "below the floor", Color::ORANGE.faded(0.4));
    let time = search.time_in_tolerances - case.contact / case.tolerance;
    figure.curve([[time, -0.6], [time, 1.6]], "time", Color::SKY);
    figure
}
