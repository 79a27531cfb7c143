use grading::prelude::*;

use super::systems::{Cascade, Coordinate, Driven, Oscillator, STAND_IN, draw_step};
use crate::Rules;
use crate::nalgebra::Matrix2;
use crate::ode::Solver;

pub fn tasks() -> Vec<Task<Rules>> {
    vec![midpoint(), newmark()]
}

/// An iteration that has converged differs from the exact solution by more than rounding, but not in five digits.
const SOLVED: Tolerance = Tolerance::approximate(1e-4, 1e-4);
const UNSETTLED: &str =
    "where the iteration needs many rounds. Look at your stopping test, and at your limit on rounds";

#[derive(Serialize, Deserialize)]
struct NewmarkCase<S> {
    beta: f64,
    gamma: f64,
    #[serde(flatten)]
    system: S,
}

#[derive(Serialize, Deserialize)]
struct Halved {
    with_whole_steps: Coordinate,
    with_half_steps: Coordinate,
}

fn midpoint() -> Task<Rules> {
    const STEPS: usize = 32;
    let step = |rules: &Rules, case: &Driven| case.step(rules, Solver::Midpoint);
    let fine = several(3, |random| Oscillator { dt: random.range(0.01..0.02), ..Oscillator::new(random) });
    let halved = |rules: &Rules, case: &Oscillator| Halved {
        with_whole_steps: case.run(rules, Solver::Midpoint, STEPS),
        with_half_steps: Oscillator { dt: case.dt / 2.0, ..*case }.run(rules, Solver::Midpoint, 2 * STEPS),
    };
    let second_order = |case: &Oscillator, rows: &[Halved], verdict: &mut Verdict| {
        let (sin, cos) = (case.frequency * case.dt * STEPS as f64).sin_cos();
        let exact = Matrix2::new(cos, sin, -sin, cos) * Vector2::new(case.position, case.velocity / case.frequency);
        let error = |end: &Coordinate| (Vector2::new(end.position, end.velocity / case.frequency) - exact).norm();
        laws::converges(verdict, [error(&rows[0].with_whole_steps), error(&rows[0].with_half_steps)], 2.0);
    };
    let hints = &[
        "Treat (q, q̇) as one state whose derivative is (q̇, a). You need `acceleration` twice.",
        "Take an Euler step of dt / 2 in both q and q̇. That is the midpoint, and its time is t + dt / 2.",
        "Go back to `now`, and take the whole step with the midpoint's velocity and the midpoint's acceleration.",
    ];
    let one_step = |name, points, drive: f64| {
        let cases = several(6, move |random| {
            let case = Driven::new(random);
            Driven { drive: drive * case.drive, dt: 3.0 * case.dt, ..case }
        });
        let check = Check::new(name, points, cases, step).example(Driven { drive, ..Driven::example() });
        check.snapshot(Tolerance::FIVE_DIGITS).glossary(STAND_IN).drawn(|case, end| draw_step(&case.now, end))
    };
    Task::required("midpoint", hints)
        .check(one_step("step", 4, 0.0))
        .check(one_step("time", 2, 1.0).covers("when the acceleration depends on the time"))
        .check(Check::new("order", 4, fine, halved).example(Oscillator::example(0.02)).law(second_order).drawn(
            |case, ends| {
                case.draw(&[
                    ("end with whole steps", ends.with_whole_steps),
                    ("end with half steps", ends.with_half_steps),
                ])
            },
        ))
}

/// The first three checks need at most two rounds of iteration, so that a loose stopping test costs only the others.
fn newmark() -> Task<Rules> {
    const STEPS: usize = 20;
    let oscillators = |random: &mut Random| {
        let named = [(0.25, 0.5), (1.0 / 6.0, 0.5), (0.0, 0.5)];
        let weights = named.into_iter().chain(several(3, random_weights)(random));
        let mut cases: Vec<_> =
            weights.map(|(beta, gamma)| NewmarkCase { beta, gamma, system: Oscillator::new(random) }).collect();
        // These start with accelerations of exactly 0 and 1, which trip a solver that takes its scale from them.
        cases.extend([0.0, -0.25].map(|position| {
            let system = Oscillator { position, frequency: 2.0, ..Oscillator::new(random) };
            NewmarkCase { beta: 0.25, gamma: 0.5, system }
        }));
        cases
    };
    let oscillate = |rules: &Rules, case: &NewmarkCase<Oscillator>| case.system.run(rules, case.solver(), 1);
    let driven = |random: &mut Random| {
        let systems = several(6, Driven::new)(random).into_iter().chain([Driven::far_from_linear()]);
        let case = |system| {
            let (beta, gamma) = random_weights(random);
            NewmarkCase { beta, gamma, system }
        };
        systems.map(case).collect()
    };
    let drive = |rules: &Rules, case: &NewmarkCase<Driven>| case.system.step(rules, case.solver());
    let average = |rules: &Rules, case: &Oscillator| case.run(rules, Solver::Newmark { beta: 0.25, gamma: 0.5 }, STEPS);
    let hints = &[
        "The only unknown is the acceleration at the end of the step. Given a guess at it, the two equations give q and q̇.",
        "A guess is right when `acceleration(t + dt, &q, &q̇)`, at the state that it leads to, returns the guess itself.",
        "Start from the acceleration at t. Replace the guess with what `acceleration` returns, and repeat until \
         `(&new - &old).amax()` is below 1e-12, or 100 times at most. The acceleration at t never changes.",
    ];
    let cascade = |name, points, size: usize, has_beta: bool| {
        let inputs = several(4, move |random| {
            let (beta, gamma) = random_weights(random);
            NewmarkCase { beta: if has_beta { beta } else { 0.0 }, gamma, system: Cascade::new(random, size) }
        });
        let example =
            NewmarkCase { beta: if has_beta { 0.25 } else { 0.0 }, gamma: 0.5, system: Cascade::example(size) };
        let probe = |rules: &Rules, case: &NewmarkCase<Cascade>| case.system.step(rules, case.solver());
        Check::new(name, points, inputs, probe)
            .example(example)
            .snapshot(Tolerance::FIVE_DIGITS)
            .glossary(STAND_IN)
            .drawn(|case, end| draw_step(&case.system.now, end))
    };
    let (oscillator, ring) = (
        NewmarkCase { beta: 0.25, gamma: 0.5, system: Oscillator::example(0.5) },
        NewmarkCase { beta: 0.25, gamma: 0.5, system: Driven::example() },
    );
    Task::required("newmark", hints)
        .check(cascade("formulas", 9, 1, true))
        .check(cascade("implicit", 8, 2, true).covers("when the acceleration depends on the new position and velocity"))
        .check(
            cascade("beta-zero", 2, 2, false).covers("when β is 0, so that only the velocity changes between rounds"),
        )
        .check(
            Check::new("oscillator", 2, oscillators, oscillate)
                .example(oscillator)
                .covers(UNSETTLED)
                .law(exact_update)
                .drawn(|case, end| case.system.draw(&[("end", *end)])),
        )
        .check(
            Check::new("driven", 2, driven, drive)
                .example(ring)
                .covers(UNSETTLED)
                .snapshot(SOLVED)
                .without_experiments()
                .drawn(|case, end| draw_step(&case.system.now, end)),
        )
        .check(
            Check::new("energy", 2, several(3, Oscillator::new), average)
                .example(Oscillator::example(0.5))
                .covers(UNSETTLED)
                .law(keeps_energy)
                .drawn(|case, end| case.draw(&[("end", *end)])),
        )
}

fn random_weights(random: &mut Random) -> (f64, f64) {
    (random.range(0.28..0.45), random.range(0.6..0.9))
}

/// On a linear system the method is a matrix, which can be written down.
fn exact_update(case: &NewmarkCase<Oscillator>, rows: &[Coordinate], verdict: &mut Verdict) {
    let NewmarkCase { beta, gamma, system: Oscillator { position, velocity, frequency, dt } } = *case;
    let square = (frequency * dt).powi(2);
    let update = Matrix2::new(
        1.0 + (beta - 0.5) * square,
        1.0,
        -square * (1.0 + (beta - gamma / 2.0) * square),
        1.0 + (beta - gamma) * square,
    ) / (1.0 + beta * square);
    let expected = update * Vector2::new(position, velocity * dt);
    let meaning = "The expected value solves Newmark's two equations exactly for q̈ = −frequency²·q, with this β and γ.";
    verdict.explained(meaning, |verdict| {
        verdict.near("The position after one step", rows[0].position, expected.x, SOLVED);
        verdict.near("The velocity after one step", rows[0].velocity, expected.y / dt, SOLVED);
    });
}

fn keeps_energy(case: &Oscillator, rows: &[Coordinate], verdict: &mut Verdict) {
    let energy = |position: f64, velocity: f64| 0.5 * (velocity.powi(2) + (case.frequency * position).powi(2));
    let (position, velocity) = (rows[0].position, rows[0].velocity);
    laws::moves(verdict, &[case.position, case.velocity], &[position, velocity]);
    verdict.explained(
        "With β = ¼ and γ = ½ the method keeps an oscillator's energy exactly, at any step.",
        |verdict| {
            let (start, tolerance) = (energy(case.position, case.velocity), Tolerance::approximate(0.0, 1e-3));
            verdict.near("The energy at the end", energy(position, velocity), start, tolerance);
        },
    );
}

impl<S> NewmarkCase<S> {
    fn solver(&self) -> Solver {
        Solver::Newmark { beta: self.beta, gamma: self.gamma }
    }
}
