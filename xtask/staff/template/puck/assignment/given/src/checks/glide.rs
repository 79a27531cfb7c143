//! The checks of `glide`.

use grading::prelude::*;

use crate::{Puck, Rules};

#[derive(Serialize, Deserialize)]
struct Case {
    puck: Puck,
    drag: f64,
    dt: f64,
}

#[derive(Serialize, Deserialize)]
struct Routes {
    whole_step: Puck,
    two_halves: Puck,
}

/// The first case, which a student can work on paper.
fn by_hand() -> Case {
    Case { puck: Puck { position: Vector2::zeros(), velocity: Vector2::new(4.0, 0.0) }, drag: 2.0, dt: 0.5 }
}

/// Every number varies, and none is near 0 or 1, where a missing factor would not show.
fn case(random: &mut Random) -> Case {
    let mut vector = || Vector2::new(random.signed(2.0..5.0), random.signed(2.0..5.0));
    let puck = Puck { position: vector(), velocity: vector() };
    Case { puck, drag: random.range(1.5..4.0), dt: random.range(0.1..0.4) }
}

pub fn tasks() -> Vec<Task<Rules>> {
    let hints = &[
        "Which function is its own derivative, times a constant?",
        "The velocity decays exponentially. The position gains the integral of that over the step.",
    ];
    let values = Check::new("values", 60, several(6, case), |rules: &Rules, c| rules.glide(c.puck, c.drag, c.dt));
    let halves = Check::new("halves", 40, several(6, case), |rules: &Rules, c| {
        let half = |puck| rules.glide(puck, c.drag, c.dt / 2.0);
        Routes { whole_step: rules.glide(c.puck, c.drag, c.dt), two_halves: half(half(c.puck)) }
    });
    let values = values.example(by_hand()).snapshot(Tolerance::FIVE_DIGITS);
    vec![Task::required("glide", hints).check(values).check(halves.example(by_hand()).law(halves_agree))]
}

fn halves_agree(case: &Case, routes: &[Routes], verdict: &mut Verdict) {
    let numbers = |puck: Puck| [puck.position.x, puck.position.y, puck.velocity.x, puck.velocity.y];
    let (whole, halves) = (numbers(routes[0].whole_step), numbers(routes[0].two_halves));
    laws::moves(verdict, &numbers(case.puck), &whole);
    verdict.explained("An exact step gives the same as two of half its length.", |verdict| {
        verdict.all_near("The state after two half steps", &halves, &whole, Tolerance::FIVE_DIGITS);
    });
}
