use std::f64::consts::PI;

use grading::prelude::*;

use crate::Rules;
use crate::nalgebra::Rotation2;

pub fn tasks() -> Vec<Task<Rules>> {
    vec![stable_step()]
}

const HINTS: &[&str] = &[
    "ω_max² is the largest eigenvalue of K, divided by the mass. Multiplying by K again and again leaves only its mode.",
    "Start from `guess`. In each round replace the vector by `stiffness` of it, divided by its own length over all the \
     vertices, so that it cannot overflow.",
    "For a vector u of unit length, u · K u estimates the eigenvalue. The answer is 2 / ω_max, and ω is a square root.",
];

/// Enough for the chains below to converge to rounding, and for a vector that is never rescaled to overflow.
const ROUNDS: usize = 400;

/// Beads in a row between two walls. Each spring is `stiffness` along a direction at `angle`, and a third of that across.
#[derive(Serialize, Deserialize)]
struct Beads {
    stiffness: f64,
    angle: f64,
    mass: f64,
    guess: Vec<Vector2<f64>>,
}

fn stable_step() -> Task<Rules> {
    let probe = |rules: &Rules, beads: &Beads| {
        rules.stable_step(&|displacements| beads.holding_forces(displacements), &beads.guess, beads.mass, ROUNDS)
    };
    // The last row is so soft that a loose absolute test takes its eigenvalue for settled too soon.
    let rows = |random: &mut Random| {
        let stiffnesses = several(5, |random| random.range(5.0..30.0))(random).into_iter().chain([5e-5]);
        stiffnesses.map(|stiffness| Beads::new(random, stiffness)).collect()
    };
    Task::extra_credit("stable-step", HINTS).check(
        Check::new("limit", 4, rows, probe)
            .example(Beads { stiffness: 4.0, angle: 0.0, mass: 2.0, guess: vec![Vector2::new(3.0, 4.0)] })
            .law(is_the_limit)
            .snapshot(Tolerance::approximate(0.0, 1e-4))
            .without_experiments(),
    )
}

fn is_the_limit(beads: &Beads, rows: &[f64], verdict: &mut Verdict) {
    let count = beads.guess.len() as f64;
    let highest = 2.0 * (beads.stiffness / beads.mass).sqrt() * (PI * count / (2.0 * count + 2.0)).sin();
    verdict.explained(
        "The expected value is 2 / ω_max for a row of beads on springs, whose modes are known.",
        |verdict| {
            verdict.near("The longest stable step", rows[0], 2.0 / highest, Tolerance::approximate(0.0, 1e-4));
        },
    );
}

impl Beads {
    fn new(random: &mut Random, stiffness: f64) -> Self {
        let angle = random.range(0.3..1.2);
        // A little of the fastest mode is always there, and much of the slowest.
        let bead = |index: usize| {
            let along = random.range(2.0..2.2) + if index.is_multiple_of(2) { 0.6 } else { -0.6 };
            Rotation2::new(angle) * Vector2::new(along, random.signed(0.5..1.5))
        };
        let guess = (0..7).map(bead).collect();
        Self { stiffness, angle, mass: random.range(1.5..3.0), guess }
    }

    fn holding_forces(&self, displacements: &[Vector2<f64>]) -> Vec<Vector2<f64>> {
        let along = Rotation2::new(self.angle) * Vector2::x();
        let at = |index: usize| displacements.get(index).copied().unwrap_or_default();
        let force = |index: usize| {
            let stretch = 2.0 * at(index) - at(index.wrapping_sub(1)) - at(index + 1);
            self.stiffness * (stretch + 2.0 * along * along.dot(&stretch)) / 3.0
        };
        (0..displacements.len()).map(force).collect()
    }
}
