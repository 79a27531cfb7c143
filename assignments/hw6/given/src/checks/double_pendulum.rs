//! The checks of `double-pendulum`. They are those of the single pendulum, for two bobs.

use grading::prelude::*;

use super::bobs::{self, flatten, unflatten};
use crate::pendulum::Chain;
use crate::{Bob, DoublePendulum, Link, Rules};

const HINTS: &[&str] = &[
    "q now has four coordinates and U four terms: two springs and two heights. The DEL equations keep their form.",
    "The lower spring's energy depends on q₂ − q₁, so it has a gradient at both bobs: equal and opposite.",
    "Find all the forces from the old positions first. Then update each bobs as you did the single one, with its own mass.",
];

pub fn tasks() -> Vec<Task<Rules>> {
    let task = Task::required("double-pendulum", HINTS);
    vec![task.check(one_step()).check(symplectic()).check(convergence()).check(energy()).check(symmetry())]
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Case {
    bobs: [Bob; 2],
    pendulum: DoublePendulum,
    dt: f64,
}

impl Case {
    /// Two bobs that are far from rest.
    fn swinging(random: &mut Random) -> Self {
        let gravity = random.range(4.0..12.0);
        let pendulum = DoublePendulum::new(|| bobs::random_link(random), gravity);
        let upper = bobs::random_bob(random, Vector2::zeros(), pendulum.upper.rest_length);
        let bobs = [upper, bobs::random_bob(random, upper.position, pendulum.lower.rest_length)];
        Self { bobs, pendulum, dt: random.range(0.08..0.12) }
    }

    /// A case that can be worked by hand.
    fn example(position: Vector2<f64>, gravity: f64, dt: f64) -> Self {
        let upper = Link { mass: 2.0, stiffness: 20.0, rest_length: 2.0 };
        let pendulum = DoublePendulum { upper, lower: Link { mass: 1.0, stiffness: 10.0, rest_length: 1.0 }, gravity };
        let lower = Bob { position: position - Vector2::new(0.0, 2.0), momentum: Vector2::zeros() };
        Self { bobs: [Bob { position, momentum: Vector2::new(2.0, 0.0) }, lower], pendulum, dt }
    }

    /// Where your rule takes the bobs in so many `steps`.
    fn run(&self, rules: &Rules, steps: usize) -> [Bob; 2] {
        let mut bobs = self.bobs;
        for _ in 0..steps {
            bobs = rules.double_pendulum(bobs, &self.pendulum, self.dt);
        }
        bobs
    }
}

/// One step gives the solution's numbers.
fn one_step() -> Check<Rules, Case, [Bob; 2]> {
    Check::new("step", 8, several(8, Case::swinging), |rules, case| case.run(rules, 1))
        .example(Case::example(Vector2::new(3.0, -4.0), 10.0, 0.1))
        .snapshot(Tolerance::FIVE_DIGITS)
        .shown(camera, draw)
}

#[derive(Serialize, Deserialize)]
struct Nearby {
    bobs: [Bob; 2],
    /// The result of the same step, with each coordinate of the start nudged in turn.
    nudged: Vec<Vec<f64>>,
}

/// A step keeps areas in phase space.
fn symplectic() -> Check<Rules, Case, Nearby> {
    let probe = |rules: &Rules, case: &Case| {
        let step = |state: &[f64]| {
            let start = unflatten(state);
            flatten(&Case { bobs: [start[0], start[1]], ..*case }.run(rules, 1))
        };
        Nearby { bobs: case.run(rules, 1), nudged: laws::nudged(&flatten(&case.bobs), step) }
    };
    let law = |case: &Case, rows: &[Nearby], verdict: &mut Verdict| {
        laws::moves(verdict, &flatten(&case.bobs), &flatten(&rows[0].bobs));
        laws::symplectic(verdict, &rows[0].nudged);
    };
    Check::new("symplectic", 4, several(4, Case::swinging), probe)
        .example(Case::example(Vector2::new(3.0, -4.0), 10.0, 0.1))
        .law(law)
        .shown(camera, |case, nearby, canvas| draw(case, &nearby.bobs, canvas))
}

/// Halving the step halves the error against the true motion.
fn convergence() -> Check<Rules, Case, [Bob; 2]> {
    const STEPS: usize = 40;
    let inputs = several(3, |random| Case { dt: random.range(0.002..0.004), ..Case::swinging(random) });
    let probe = |rules: &Rules, case: &Case| {
        let halved = Case { dt: case.dt / 2.0, ..*case };
        vec![case.run(rules, STEPS), halved.run(rules, 2 * STEPS)]
    };
    let law = |case: &Case, ends: &[[Bob; 2]], verdict: &mut Verdict| {
        let error = |end: [Bob; 2]| bobs::error_after(&case.pendulum, &case.bobs, case.dt * STEPS as f64, &end);
        verdict.at_most("The distance from the true motion", error(ends[1]), 0.5);
        laws::converges(verdict, [error(ends[0]), error(ends[1])], 1.0);
    };
    Check::series("convergence", 3, "run", inputs, probe)
        .example(Case::example(Vector2::new(3.0, -4.0), 10.0, 0.002))
        .law(law)
        .shown(camera, draw)
}

/// Over 2,000 steps the energy wobbles, but does not drift.
fn energy() -> Check<Rules, Case, [Bob; 2]> {
    let inputs = several(3, |random| {
        let pendulum = Case::swinging(random).pendulum;
        let frequency = pendulum.links().iter().map(|link| link.stiffness / link.mass).sum::<f64>().sqrt();
        let start = bobs::near_rest(random, &pendulum);
        Case { bobs: [start[0], start[1]], pendulum, dt: 0.06 / frequency }
    });
    let probe = |rules: &Rules, case: &Case| {
        let (mut now, mut samples) = (*case, Vec::new());
        for _ in 0..20 {
            now.bobs = now.run(rules, 100);
            samples.push(now.bobs);
        }
        samples
    };
    let law = |case: &Case, samples: &[[Bob; 2]], verdict: &mut Verdict| {
        laws::moves(verdict, &flatten(&case.bobs), &flatten(&samples[0]));
        let start = case.pendulum.energy(&case.bobs);
        let band = 0.2 * bobs::energy_above_rest(&case.pendulum, &case.bobs);
        let energies = samples.iter().map(|bobs| case.pendulum.energy(bobs));
        laws::no_drift(verdict, "The total energy, sampled every 100 steps,", start, energies, band);
    };
    Check::series("energy", 3, "sample", inputs, probe)
        .example(Case::example(Vector2::new(0.0, -3.0), 10.0, 0.01))
        .law(law)
        .shown(camera, draw)
}

/// Without gravity no direction is special, and so by Noether's theorem angular momentum is conserved.
fn symmetry() -> Check<Rules, Case, [Bob; 2]> {
    let inputs = several(4, |random| {
        let mut case = Case::swinging(random);
        case.pendulum.gravity = 0.0;
        case
    });
    let probe = |rules: &Rules, case: &Case| {
        let rotated = Case { bobs: case.bobs.map(bobs::rotated), ..*case };
        vec![case.run(rules, 1), rotated.run(rules, 1)]
    };
    let law = |case: &Case, ends: &[[Bob; 2]], verdict: &mut Verdict| {
        laws::moves(verdict, &flatten(&case.bobs), &flatten(&ends[0]));
        let (actual, expected) = (flatten(&ends[1]), flatten(&ends[0].map(bobs::rotated)));
        laws::symmetric(verdict, "turning a weightless pendulum by 1 radian", &actual, &expected);
        let (before, after) = (bobs::angular_momentum(&case.bobs), bobs::angular_momentum(&ends[0]));
        laws::conserved(verdict, "Without gravity, the angular momentum", before, [after], Tolerance::FIVE_DIGITS);
    };
    Check::series("symmetry", 2, "run", inputs, probe)
        .example(Case::example(Vector2::new(3.0, -4.0), 0.0, 0.1))
        .law(law)
        .shown(camera, draw)
}

fn camera(case: &Case) -> Camera {
    bobs::camera(&case.bobs)
}

fn draw(_: &Case, bobs: &[Bob; 2], canvas: &mut Canvas) -> Vec<Vector3<f64>> {
    bobs::draw(bobs, canvas)
}
