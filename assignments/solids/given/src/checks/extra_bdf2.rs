use grading::prelude::*;

use super::implicit::random_step;
use super::shared::*;
use super::views;
use crate::{Rules, Step};

#[derive(Serialize, Deserialize)]
struct History {
    before: Step,
    now: Step,
}

pub fn tasks() -> Vec<Task<Rules>> {
    let history = |random: &mut Random| {
        let now = random_step(random);
        History { before: Step { masses: now.masses.clone(), dt: now.dt, ..random_step(random) }, now }
    };
    let state =
        |x, speed| Step { positions: vec![v(x, 0, 0)], velocities: vec![v(0, speed, 0)], masses: vec![2.0], dt: 0.3 };
    let hints = &[
        "Solve each of BDF2's two equations for its new value, so that it reads: new = something known + h × new rate.",
        "That is backward Euler, from the known part, with a step of h. Positions and velocities are blended alike.",
    ];
    let draw = |case: &History, step: &Step, canvas: &mut Canvas| {
        let mut points = Vec::new();
        for (state, name, color) in
            [(&case.before, "before", Color::MUTED), (&case.now, "now", Color::INK), (step, "start", Color::SKY)]
        {
            for (&position, velocity) in state.positions.iter().zip(&state.velocities) {
                canvas.arrow(position, velocity * state.dt, color);
                points.extend([views::point(canvas, position, name, color), position + velocity * state.dt]);
            }
        }
        points
    };
    let check = Check::new("values", 4, several(3, history), |rules: &Rules, case: &History| {
        rules.bdf2(&case.before, &case.now)
    })
    .example(History { before: state(0, 1), now: state(3, 4) })
    .snapshot(FIVE)
    .shown(|case| views::around(case.before.positions.iter().chain(&case.now.positions).map(|at| 1.6 * at)), draw);
    vec![Task::extra_credit("bdf2", hints).check(check)]
}
