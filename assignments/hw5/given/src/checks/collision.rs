use std::cell::Cell;

use grading::prelude::*;

use super::shared::{random_state, random_vector, simple_state};
use crate::{Rules, State};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![contacts(), bisection()]
}

#[derive(Serialize, Deserialize)]
struct ContactCase {
    state: State,
    level: f64,
    vertices: Vec<Vector3<f64>>,
}

#[derive(Serialize, Deserialize)]
struct Contacts {
    count: usize,
    points: Vec<Vector3<f64>>,
}

fn contacts() -> Task<Rules> {
    let clouds = |random: &mut Random| [3, 1, 0, 4, 2, 7].map(|low| ContactCase::new(random, low)).into();
    let probe = |rules: &Rules, cloud: &ContactCase| {
        let points = rules.contacts(cloud.state, &cloud.vertices, cloud.level);
        Contacts { count: points.len(), points }
    };
    let hints = &[
        "A vertex is stored as an offset from the centre of mass, in the body's own axes.",
        "Rotate the offset by `state.orientation`, then add `state.position`. Push that world position onto a `Vec` if \
         its y is less than `level`.",
    ];
    Task::required("contacts", hints).check(
        Check::new("points", 6, clouds, probe)
            .example(ContactCase {
                state: simple_state(Vector3::zeros(), Vector3::zeros()),
                level: 0.5,
                vertices: vec![
                    Vector3::new(1.0, -2.0, 0.0),
                    Vector3::new(0.0, 1.0, 0.0),
                    Vector3::new(0.0, -0.75, 2.0),
                ],
            })
            .snapshot(Tolerance::FIVE_DIGITS)
            .shown(|cloud| Camera::orbit(cloud.state.position, 12.0), draw_contacts),
    )
}

impl ContactCase {
    /// Seven vertices, `low` of them under the level. None is near enough to it for rounding to decide.
    fn new(random: &mut Random, low: usize) -> Self {
        let (mut state, level) = (random_state(random), random.range(0.2..0.4));
        state.position.y = random.range(1.2..2.0);
        let shift = random.index(0..7);
        let vertex = |index: usize| {
            let mut point = state.position + random_vector(random, 0.3..2.0);
            point.y = match (3 * index + shift) % 7 {
                rank if rank >= low => level + random.range(0.05..2.5),
                // Above the floor but under the level.
                0 => level / 2.0,
                _ => random.range(-0.6..-0.05),
            };
            state.frame().inverse_transform_point(&point.into()).coords
        };
        Self { state, level, vertices: (0..7).map(vertex).collect() }
    }
}

fn draw_contacts(cloud: &ContactCase, found: &Contacts, canvas: &mut Canvas) -> Vec<Vector3<f64>> {
    let centre = cloud.state.position;
    canvas.circle([centre.x, cloud.level, centre.z], Vector3::y(), 3.0, Color::SKY, 1.5);
    cloud.vertices.iter().for_each(|&vertex| canvas.line(centre, cloud.state.place(vertex), Color::MUTED, 1.5));
    found.points.iter().for_each(|&point| canvas.ball(point, 0.1, Color::YELLOW));
    found.points.clone()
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
        .check(Check::new("halving", 5, crossings, search).example(example()).law(halves))
        .check(
            Check::new("side", 3, crossings, search)
                .example(example())
                .covers("in which side of the contact the time is on")
                .law(stays_clear),
        )
}

fn is_close(case: &Crossing, search: &Search, verdict: &mut Verdict) {
    let (time, tolerance) =
        (search.time_in_tolerances * case.tolerance, Tolerance::approximate(case.tolerance, ROUNDING));
    verdict.near("The time of contact", time, case.contact, tolerance);
}

fn halves(case: &Crossing, rows: &[Search], verdict: &mut Verdict) {
    is_close(case, &rows[0], verdict);
    verdict.explained("Each call should halve the interval, and the search should stop at `tolerance`.", |verdict| {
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
