use grading::prelude::*;

use super::figures;
use crate::{Hop, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![hang_time(), arc(), next_hop()]
}

const SIMPLE_HOP: Hop = Hop { start: Vector3::new(2.0, 0.0, 0.0), end: Vector3::new(6.0, 0.0, 2.0), height: 4.0 };

fn random_hop(random: &mut Random) -> Hop {
    let mut on_ground = || Vector3::new(random.signed(1.5..4.0), 0.0, random.signed(1.5..4.0));
    Hop { start: on_ground(), end: on_ground(), height: random.range(1.5..5.0) }
}

#[derive(Serialize, Deserialize)]
pub struct Fall {
    pub height: f64,
    pub gravity: f64,
}

fn hang_time() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Delete the `todo!` line. The last expression of a function is its result, and has no `;` after it.",
        "Write `2.0`, not `2`. A square root is a method, so it comes after brackets: `(a / b).sqrt()`.",
    ];
    let cases = several(6, |random| Fall { height: random.range(1.5..5.0), gravity: random.range(6.0..20.0) });
    let values = Check::new("values", 10, cases, |rules: &Rules, case| rules.hang_time(case.height, case.gravity))
        .example(Fall { height: 5.0, gravity: 10.0 });
    Task::required("hang-time", HINTS).check(values.snapshot(Tolerance::FIVE_DIGITS).drawn(figures::hang_time))
}

#[derive(Serialize, Deserialize)]
pub struct PointOfHop {
    pub hop: Hop,
    pub u: f64,
}

fn arc() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "The formula's a, b and h are `hop.start`, `hop.end` and `hop.height`.",
        "Vectors add and subtract, and a float scales one. `Vector3::y()` is the unit vector that points up.",
    ];
    let cases = several(6, |random| PointOfHop { hop: random_hop(random), u: random.range(0.1..0.9) });
    let values = Check::new("values", 15, cases, |rules: &Rules, case| rules.arc(case.hop, case.u))
        .example(PointOfHop { hop: SIMPLE_HOP, u: 0.5 });
    Task::required("arc", HINTS).check(values.snapshot(Tolerance::FIVE_DIGITS).drawn(figures::arc))
}

#[derive(Serialize, Deserialize)]
pub struct Landing {
    pub hop: Hop,
    pub restitution: f64,
    pub lowest: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub is_some: bool,
}

fn bouncing_on(random: &mut Random) -> Landing {
    Landing { hop: random_hop(random), restitution: random.range(0.4..0.8), lowest: random.range(0.05..0.2) }
}

/// Hops that are high enough though the next is not, one that is too low already, and one that goes on.
fn coming_to_rest(random: &mut Random) -> Vec<Landing> {
    let last = |random: &mut Random| {
        let landing = bouncing_on(random);
        Landing { lowest: landing.hop.height * random.range(0.82..0.95), ..landing }
    };
    let mut cases = several(4, last)(random);
    cases.push(Landing { lowest: 6.0, ..bouncing_on(random) });
    cases.push(bouncing_on(random));
    cases
}

fn next_hop() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Find the new height first, and keep it with `let`. It decides which of the two results you return.",
        "The result is an `Option`, so a hop must be wrapped: `Some(Hop { start: …, end: …, height: … })`.",
        "The new hop starts where the old one ended. It goes on by a shorter copy of the old hop's displacement.",
    ];
    let probe = |rules: &Rules, case: &Landing| rules.next_hop(case.hop, case.restitution, case.lowest);
    let goes_on = move |rules: &Rules, case: &Landing| Outcome { is_some: probe(rules, case).is_some() };
    let example = |lowest| Landing { hop: SIMPLE_HOP, restitution: 0.5, lowest };
    Task::required("next-hop", HINTS)
        .check(
            Check::new("values", 12, several(6, bouncing_on), probe)
                .example(example(0.1))
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(figures::next_hop),
        )
        .check(
            Check::new("stops", 7, coming_to_rest, goes_on)
                .example(example(3.0))
                .covers("in deciding when to stop")
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(figures::goes_on),
        )
        .check(
            Check::new("tie", 1, move |_| vec![example(1.0), example(1.5)], goes_on)
                .covers("when the next hop is exactly `lowest` high, or only a little less")
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(figures::goes_on),
        )
}
