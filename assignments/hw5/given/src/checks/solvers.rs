//! The solvers are graded on systems that have nothing to do with a rigid body.

use grading::prelude::*;

use crate::nalgebra::Matrix2;
use crate::ode::Solver;
use crate::{DVector, Motion, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![midpoint(), newmark()]
}

/// An iteration that has converged differs from the exact solution by more than rounding, but not in five digits.
const SOLVED: Tolerance = Tolerance::approximate(1e-4, 1e-4);
const UNSETTLED: &str =
    "where the iteration needs many rounds. Look at your stopping test, and at your limit on rounds";

/// A [`Motion`] in plain lists, which read better in a failure.
#[derive(Clone, Serialize, Deserialize)]
struct Phase {
    position: Vec<f64>,
    velocity: Vec<f64>,
}

/// A ring of pendulums: q̈ᵢ = −stiffness·sin(qᵢ − ½qᵢ₊₁) − drag·q̇ᵢ³ + drive·cos(3t + i). It uses all of t, q and q̇.
#[derive(Serialize, Deserialize)]
struct Driven {
    now: Phase,
    t: f64,
    dt: f64,
    stiffness: f64,
    drag: f64,
    drive: f64,
}

/// q̈₀ = drive·t, and each further coordinate follows the one before: q̈ᵢ = stiffness·qᵢ₋₁ + drag·q̇ᵢ₋₁.
///
/// Nothing acts back, so each round of iteration gets one more coordinate exactly.
#[derive(Serialize, Deserialize)]
struct Cascade {
    now: Phase,
    t: f64,
    dt: f64,
    drive: f64,
    stiffness: f64,
    drag: f64,
}

/// q̈ = −frequency²·q.
#[derive(Serialize, Deserialize)]
struct Oscillator {
    position: f64,
    velocity: f64,
    frequency: f64,
    dt: f64,
}

#[derive(Serialize, Deserialize)]
struct NewmarkCase<S> {
    beta: f64,
    gamma: f64,
    #[serde(flatten)]
    system: S,
}

#[derive(Serialize, Deserialize)]
struct Halved {
    with_whole_steps: Phase,
    with_half_steps: Phase,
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
        let error = |end: &Phase| (Vector2::new(end.position[0], end.velocity[0] / case.frequency) - exact).norm();
        laws::converges(verdict, [error(&rows[0].with_whole_steps), error(&rows[0].with_half_steps)], 2.0);
    };
    let hints = &[
        "Treat (q, q̇) as one state whose derivative is (q̇, a). You need `acceleration` twice.",
        "Take an Euler step of dt / 2 in both q and q̇. That is the midpoint, and its time is t + dt / 2.",
        "Go back to `now`, and take the whole step with the midpoint's velocity and the midpoint's acceleration.",
    ];
    Task::required("midpoint", hints)
        .check(
            Check::new("step", 6, several(6, Driven::new), step)
                .example(Driven::example())
                .snapshot(Tolerance::FIVE_DIGITS),
        )
        .check(Check::new("order", 4, fine, halved).example(Oscillator::example(0.02)).law(second_order))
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
    let driven = several(6, |random| {
        let (beta, gamma) = random_weights(random);
        NewmarkCase { beta, gamma, system: Driven::new(random) }
    });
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
        Check::new(name, points, inputs, probe).example(example).snapshot(Tolerance::FIVE_DIGITS)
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
            Check::new("oscillator", 2, oscillators, oscillate).example(oscillator).covers(UNSETTLED).law(exact_update),
        )
        .check(Check::new("driven", 2, driven, drive).example(ring).covers(UNSETTLED).snapshot(SOLVED))
        .check(
            Check::new("energy", 2, several(3, Oscillator::new), average)
                .example(Oscillator::example(0.5))
                .covers(UNSETTLED)
                .law(keeps_energy),
        )
}

fn random_weights(random: &mut Random) -> (f64, f64) {
    (random.range(0.28..0.45), random.range(0.6..0.9))
}

/// On a linear system the method is a matrix, which can be written down.
fn exact_update(case: &NewmarkCase<Oscillator>, rows: &[Phase], verdict: &mut Verdict) {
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
        verdict.all_near("The position after one step", &rows[0].position, &[expected.x], SOLVED);
        verdict.all_near("The velocity after one step", &rows[0].velocity, &[expected.y / dt], SOLVED);
    });
}

fn keeps_energy(case: &Oscillator, rows: &[Phase], verdict: &mut Verdict) {
    let energy = |position: f64, velocity: f64| 0.5 * (velocity.powi(2) + (case.frequency * position).powi(2));
    let (position, velocity) = (rows[0].position[0], rows[0].velocity[0]);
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

impl From<Motion> for Phase {
    fn from(motion: Motion) -> Self {
        Self { position: motion.position.data.into(), velocity: motion.velocity.data.into() }
    }
}

impl From<Phase> for Motion {
    fn from(phase: Phase) -> Self {
        Self { position: phase.position.into(), velocity: phase.velocity.into() }
    }
}

impl Cascade {
    fn new(random: &mut Random, size: usize) -> Self {
        let mut numbers = || (0..size).map(|_| random.signed(0.4..1.5)).collect();
        Self {
            now: Phase { position: numbers(), velocity: numbers() },
            t: random.range(0.5..3.0),
            dt: random.range(0.5..0.9),
            drive: random.range(2.0..4.0),
            stiffness: random.range(2.0..5.0),
            drag: random.range(1.5..3.0),
        }
    }

    /// A case that can be worked by hand.
    fn example(size: usize) -> Self {
        Self {
            now: Phase { position: vec![1.0; size], velocity: vec![3.0; size] },
            t: 1.0,
            dt: 2.0,
            drive: 2.0,
            stiffness: 1.0,
            drag: 1.0,
        }
    }

    fn step(&self, rules: &Rules, solver: Solver) -> Phase {
        let acceleration = |t: f64, position: &DVector<f64>, velocity: &DVector<f64>| {
            DVector::from_fn(position.len(), |i, _| match i {
                0 => self.drive * t,
                _ => self.stiffness * position[i - 1] + self.drag * velocity[i - 1],
            })
        };
        solver.step(rules, &acceleration, self.t, &self.now.clone().into(), self.dt).into()
    }
}

impl Driven {
    /// One coordinate under drag alone, which can be worked by hand.
    fn example() -> Self {
        Self {
            now: Phase { position: vec![1.0], velocity: vec![1.0] },
            t: 0.0,
            dt: 0.5,
            stiffness: 0.0,
            drag: 0.2,
            drive: 0.0,
        }
    }

    /// Gentle enough for fixed-point iteration to gain most of a digit each time.
    fn new(random: &mut Random) -> Self {
        let size = random.index(2..5);
        let mut numbers = || (0..size).map(|_| random.signed(0.4..1.5)).collect();
        Self {
            now: Phase { position: numbers(), velocity: numbers() },
            t: random.range(0.5..3.0),
            dt: random.range(0.05..0.1),
            stiffness: random.range(2.0..5.0),
            drag: random.range(0.1..0.2),
            drive: random.range(1.5..3.0),
        }
    }

    fn step(&self, rules: &Rules, solver: Solver) -> Phase {
        let acceleration = |t: f64, position: &DVector<f64>, velocity: &DVector<f64>| {
            DVector::from_fn(position.len(), |i, _| {
                let angle = position[i] - 0.5 * position[(i + 1) % position.len()];
                self.drive * (3.0 * t + i as f64).cos() - self.stiffness * angle.sin() - self.drag * velocity[i].powi(3)
            })
        };
        solver.step(rules, &acceleration, self.t, &self.now.clone().into(), self.dt).into()
    }
}

impl Oscillator {
    /// A case that can be worked by hand.
    fn example(dt: f64) -> Self {
        Self { position: 1.0, velocity: 2.0, frequency: 2.0, dt }
    }

    fn new(random: &mut Random) -> Self {
        Self {
            position: random.signed(0.5..2.0),
            velocity: random.signed(1.5..4.0),
            frequency: random.range(2.5..3.5),
            dt: random.range(0.12..0.17),
        }
    }

    fn run(&self, rules: &Rules, solver: Solver, steps: usize) -> Phase {
        let acceleration = |_: f64, position: &DVector<f64>, _: &DVector<f64>| -self.frequency.powi(2) * position;
        let mut now = Motion::from(Phase { position: vec![self.position], velocity: vec![self.velocity] });
        for step in 0..steps {
            now = solver.step(rules, &acceleration, step as f64 * self.dt, &now, self.dt);
        }
        now.into()
    }
}
