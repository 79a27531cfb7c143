//! The checks of `single-pendulum`. Each has inputs, a probe that calls your rule, and something to hold the results to.

use grading::prelude::*;

use super::bobs::{self, flatten, unflatten};
use crate::pendulum::Chain;
use crate::{Bob, Pendulum, Rules};

const HINTS: &[&str] = &[
    "Write L_d for this system, then differentiate it with respect to q_k (that is D1) and q_k+1 (D2).",
    "U appears only at q_k, so the force is needed only there. The gradient of |q| is the unit vector q / |q|.",
    "Subtract the first DEL equation from the second: q_k+1 drops out, and p_k+1 is p_k plus an impulse.",
    "With F = −∇U(q_k), the spring's pull plus the weight: the momentum gains dt·F, and then the position moves \
             for dt at the velocity that the second DEL equation gives, which uses the new momentum.",
];

pub fn tasks() -> Vec<Task<Rules>> {
    let task = Task::required("single-pendulum", HINTS);
    vec![task.check(one_step()).check(symplectic()).check(convergence()).check(energy()).check(symmetry())]
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Case {
    bob: Bob,
    pendulum: Pendulum,
    dt: f64,
}

impl Case {
    /// A bob that is far from rest.
    fn swinging(random: &mut Random) -> Self {
        let gravity = random.range(4.0..12.0);
        let pendulum = Pendulum::new(|| bobs::random_link(random), gravity);
        let bob = bobs::random_bob(random, Vector2::zeros(), pendulum.rest_length);
        Self { bob, pendulum, dt: random.range(0.08..0.12) }
    }

    /// A case that can be worked by hand.
    fn example(position: Vector2<f64>, gravity: f64, dt: f64) -> Self {
        let pendulum = Pendulum { mass: 2.0, stiffness: 20.0, rest_length: 2.0, gravity };
        Self { bob: Bob { position, momentum: Vector2::new(2.0, 0.0) }, pendulum, dt }
    }

    /// Where your rule takes the bob in so many `steps`.
    fn run(&self, rules: &Rules, steps: usize) -> Bob {
        let mut bob = self.bob;
        for _ in 0..steps {
            bob = rules.single_pendulum(bob, &self.pendulum, self.dt);
        }
        bob
    }
}

/// One step gives the solution's numbers.
fn one_step() -> Check<Rules, Case, Bob> {
    Check::new("step", 8, several(8, Case::swinging), |rules, case| case.run(rules, 1))
        .example(Case::example(Vector2::new(3.0, -4.0), 10.0, 0.1))
        .snapshot(Tolerance::FIVE_DIGITS)
        .shown(camera, draw)
}

#[derive(Serialize, Deserialize)]
struct Nearby {
    bob: Bob,
    /// The result of the same step, with each coordinate of the start nudged in turn.
    nudged: Vec<Vec<f64>>,
}

/// A step keeps areas in phase space.
fn symplectic() -> Check<Rules, Case, Nearby> {
    let probe = |rules: &Rules, case: &Case| {
        let step = |state: &[f64]| flatten(&[Case { bob: unflatten(state)[0], ..*case }.run(rules, 1)]);
        Nearby { bob: case.run(rules, 1), nudged: laws::nudged(&flatten(&[case.bob]), step) }
    };
    let law = |case: &Case, rows: &[Nearby], verdict: &mut Verdict| {
        laws::moves(verdict, &flatten(&[case.bob]), &flatten(&[rows[0].bob]));
        laws::symplectic(verdict, &rows[0].nudged);
    };
    Check::new("symplectic", 4, several(4, Case::swinging), probe)
        .example(Case::example(Vector2::new(3.0, -4.0), 10.0, 0.1))
        .law(law)
        .shown(camera, |case, nearby, canvas| draw(case, &nearby.bob, canvas))
}

/// Halving the step halves the error against the true motion.
fn convergence() -> Check<Rules, Case, Bob> {
    const STEPS: usize = 40;
    let inputs = several(3, |random| Case { dt: random.range(0.002..0.004), ..Case::swinging(random) });
    let probe = |rules: &Rules, case: &Case| {
        let halved = Case { dt: case.dt / 2.0, ..*case };
        vec![case.run(rules, STEPS), halved.run(rules, 2 * STEPS)]
    };
    let law = |case: &Case, ends: &[Bob], verdict: &mut Verdict| {
        let error = |end: Bob| bobs::error_after(&case.pendulum, &[case.bob], case.dt * STEPS as f64, &[end]);
        verdict.at_most("The distance from the true motion", error(ends[1]), 0.5);
        laws::converges(verdict, [error(ends[0]), error(ends[1])], 1.0);
    };
    Check::series("convergence", 3, "run", inputs, probe)
        .example(Case::example(Vector2::new(3.0, -4.0), 10.0, 0.002))
        .law(law)
        .shown(camera, draw)
}

/// Over 2,000 steps the energy wobbles, but does not drift.
fn energy() -> Check<Rules, Case, Bob> {
    let inputs = several(3, |random| {
        let pendulum = Case::swinging(random).pendulum;
        let frequency = (pendulum.stiffness / pendulum.mass).sqrt();
        Case { bob: bobs::near_rest(random, &pendulum)[0], pendulum, dt: 0.06 / frequency }
    });
    let probe = |rules: &Rules, case: &Case| {
        let (mut now, mut samples) = (*case, Vec::new());
        for _ in 0..20 {
            now.bob = now.run(rules, 100);
            samples.push(now.bob);
        }
        samples
    };
    let law = |case: &Case, samples: &[Bob], verdict: &mut Verdict| {
        laws::moves(verdict, &flatten(&[case.bob]), &flatten(&[samples[0]]));
        let start = case.pendulum.energy(&[case.bob]);
        let band = 0.2 * bobs::energy_above_rest(&case.pendulum, &[case.bob]);
        let energies = samples.iter().map(|&bob| case.pendulum.energy(&[bob]));
        laws::no_drift(verdict, "The total energy, sampled every 100 steps,", start, energies, band);
    };
    Check::series("energy", 3, "sample", inputs, probe)
        .example(Case::example(Vector2::new(0.0, -3.0), 10.0, 0.01))
        .law(law)
        .shown(camera, draw)
}

/// Without gravity no direction is special, and so by Noether's theorem angular momentum is conserved.
fn symmetry() -> Check<Rules, Case, Bob> {
    let inputs = several(4, |random| {
        let mut case = Case::swinging(random);
        case.pendulum.gravity = 0.0;
        case
    });
    let probe = |rules: &Rules, case: &Case| {
        let rotated = Case { bob: bobs::rotated(case.bob), ..*case };
        vec![case.run(rules, 1), rotated.run(rules, 1)]
    };
    let law = |case: &Case, ends: &[Bob], verdict: &mut Verdict| {
        laws::moves(verdict, &flatten(&[case.bob]), &flatten(&[ends[0]]));
        let (actual, expected) = (flatten(&[ends[1]]), flatten(&[bobs::rotated(ends[0])]));
        laws::symmetric(verdict, "turning a weightless pendulum by 1 radian", &actual, &expected);
        let (before, after) = (bobs::angular_momentum(&[case.bob]), bobs::angular_momentum(&[ends[0]]));
        laws::conserved(verdict, "Without gravity, the angular momentum", before, [after], Tolerance::FIVE_DIGITS);
    };
    Check::series("symmetry", 2, "run", inputs, probe)
        .example(Case::example(Vector2::new(3.0, -4.0), 0.0, 0.1))
        .law(law)
        .shown(camera, draw)
}

fn camera(case: &Case) -> Camera {
    bobs::camera(&[case.bob])
}

fn draw(_: &Case, bob: &Bob, canvas: &mut Canvas) -> Vec<Vector3<f64>> {
    bobs::draw(&[*bob], canvas)
}
