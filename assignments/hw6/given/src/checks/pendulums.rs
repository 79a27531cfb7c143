//! The five checks that the single and the double pendulum both face.
//!
//! Each has inputs, a probe that calls your rule, and something to hold the results to.

use grading::prelude::*;
use serde::de::DeserializeOwned;

use super::bobs::{self, flatten, unflatten};
use crate::pendulum::Chain;
use crate::{Bob, Rules};

/// What the checks need to know about one kind of pendulum.
pub trait Tested: Chain {
    /// What the rule takes and returns: one bob, or two.
    type State: Copy + Serialize + DeserializeOwned;

    /// A pendulum that can be worked by hand.
    fn example(gravity: f64) -> Self;
    /// Calls your rule once.
    fn step(&self, rules: &Rules, state: Self::State, dt: f64) -> Self::State;
    fn to_bobs(state: Self::State) -> Vec<Bob>;
    fn from_bobs(bobs: &[Bob]) -> Self::State;
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Case<P: Tested> {
    start: P::State,
    pendulum: P,
    dt: f64,
}

impl<P: Tested> Case<P> {
    /// A pendulum that is far from rest.
    fn swinging(random: &mut Random, gravity: f64) -> Self {
        let pendulum = P::new(|| bobs::random_link(random), gravity);
        Self { start: P::from_bobs(&bobs::far_from_rest(random, &pendulum)), pendulum, dt: random.range(0.08..0.12) }
    }

    fn with_gravity(random: &mut Random) -> Self {
        let gravity = random.range(4.0..12.0);
        Self::swinging(random, gravity)
    }

    /// A case that can be worked by hand. The first bob is at (x, y), and any second one is at rest 2 m below it.
    fn example([x, y]: [f64; 2], gravity: f64, dt: f64) -> Self {
        let first = Bob { position: Vector2::new(x, y), momentum: Vector2::new(2.0, 0.0) };
        let second = Bob { position: Vector2::new(x, y - 2.0), momentum: Vector2::zeros() };
        Self { start: P::from_bobs(&[first, second]), pendulum: P::example(gravity), dt }
    }

    /// Where your rule takes the pendulum in so many `steps`.
    fn run(&self, rules: &Rules, steps: usize) -> P::State {
        let mut state = self.start;
        for _ in 0..steps {
            state = self.pendulum.step(rules, state, self.dt);
        }
        state
    }

    fn start_bobs(&self) -> Vec<Bob> {
        P::to_bobs(self.start)
    }

    fn draw(&self, end: &P::State) -> Figure {
        let mut figure = Figure::plane("The pendulum at the start, and where your rule takes it.");
        figure.dot([0.0, 0.0], "anchor", Color::MUTED);
        bobs::draw(&mut figure, &self.start_bobs(), "start", Color::ORANGE);
        bobs::draw(&mut figure, &P::to_bobs(*end), "end", Color::SKY);
        figure
    }
}

/// One step gives the solution's numbers.
pub fn one_step<P: Tested>(points: u32) -> Check<Rules, Case<P>, P::State> {
    Check::new("step", points, several(8, Case::with_gravity), |rules, case| case.run(rules, 1))
        .example(Case::example([3.0, -4.0], 10.0, 0.1))
        .snapshot(Tolerance::FIVE_DIGITS)
        .drawn(Case::draw)
}

#[derive(Serialize, Deserialize)]
pub struct Nearby {
    end: Vec<Bob>,
    /// The result of the same step, with each coordinate of the start nudged in turn.
    nudged: Vec<Vec<f64>>,
}

/// A step keeps areas in phase space.
pub fn symplectic<P: Tested>(points: u32) -> Check<Rules, Case<P>, Nearby> {
    let probe = |rules: &Rules, case: &Case<P>| {
        let step = |bobs: &[Bob]| P::to_bobs(case.pendulum.step(rules, P::from_bobs(bobs), case.dt));
        let start = case.start_bobs();
        Nearby { end: step(&start), nudged: laws::nudged(&flatten(&start), |state| flatten(&step(&unflatten(state)))) }
    };
    let law = |case: &Case<P>, rows: &[Nearby], verdict: &mut Verdict| {
        laws::moves(verdict, &flatten(&case.start_bobs()), &flatten(&rows[0].end));
        laws::symplectic(verdict, &rows[0].nudged);
    };
    Check::new("symplectic", points, several(4, Case::with_gravity), probe)
        .example(Case::example([3.0, -4.0], 10.0, 0.1))
        .law(law)
        .drawn(|case, nearby| case.draw(&P::from_bobs(&nearby.end)))
}

/// Halving the step halves the error against the true motion.
pub fn convergence<P: Tested>(points: u32) -> Check<Rules, Case<P>, P::State> {
    const STEPS: usize = 40;
    let inputs = several(3, |random| Case { dt: random.range(0.002..0.004), ..Case::with_gravity(random) });
    let probe = |rules: &Rules, case: &Case<P>| {
        let halved = Case { dt: case.dt / 2.0, ..*case };
        vec![case.run(rules, STEPS), halved.run(rules, 2 * STEPS)]
    };
    let law = |case: &Case<P>, ends: &[P::State], verdict: &mut Verdict| {
        let error =
            |end| bobs::error_after(&case.pendulum, &case.start_bobs(), case.dt * STEPS as f64, &P::to_bobs(end));
        verdict.at_most("The distance from the true motion", error(ends[1]), 0.5);
        laws::converges(verdict, [error(ends[0]), error(ends[1])], 1.0);
    };
    Check::series("convergence", points, "run", inputs, probe)
        .example(Case::example([3.0, -4.0], 10.0, 0.002))
        .law(law)
        .drawn(Case::draw)
}

/// Over 2,000 steps the energy wobbles, but does not drift.
pub fn energy<P: Tested>(points: u32) -> Check<Rules, Case<P>, P::State> {
    let inputs = several(3, |random| {
        let pendulum = Case::<P>::with_gravity(random).pendulum;
        let frequency = pendulum.links().iter().map(|link| link.stiffness / link.mass).sum::<f64>().sqrt();
        Case { start: P::from_bobs(&bobs::near_rest(random, &pendulum)), pendulum, dt: 0.06 / frequency }
    });
    let probe = |rules: &Rules, case: &Case<P>| {
        let (mut now, mut samples) = (*case, Vec::new());
        for _ in 0..20 {
            now.start = now.run(rules, 100);
            samples.push(now.start);
        }
        samples
    };
    let law = |case: &Case<P>, samples: &[P::State], verdict: &mut Verdict| {
        let start = case.start_bobs();
        laws::moves(verdict, &flatten(&start), &flatten(&P::to_bobs(samples[0])));
        let band = 0.2 * bobs::energy_above_rest(&case.pendulum, &start);
        let energies = samples.iter().map(|&state| case.pendulum.energy(&P::to_bobs(state)));
        laws::no_drift(
            verdict,
            "The total energy, sampled every 100 steps,",
            case.pendulum.energy(&start),
            energies,
            band,
        );
    };
    Check::series("energy", points, "sample", inputs, probe)
        .example(Case::example([0.0, -3.0], 10.0, 0.01))
        .law(law)
        .drawn(Case::draw)
}

/// Without gravity no direction is special, and so by Noether's theorem angular momentum is conserved.
pub fn symmetry<P: Tested>(points: u32) -> Check<Rules, Case<P>, P::State> {
    let probe = |rules: &Rules, case: &Case<P>| {
        let rotated = Case { start: P::from_bobs(&bobs::rotated(&case.start_bobs())), ..*case };
        vec![case.run(rules, 1), rotated.run(rules, 1)]
    };
    let law = |case: &Case<P>, ends: &[P::State], verdict: &mut Verdict| {
        let (start, end, end_of_rotated) = (case.start_bobs(), P::to_bobs(ends[0]), P::to_bobs(ends[1]));
        laws::moves(verdict, &flatten(&start), &flatten(&end));
        let symmetry = "turning a weightless pendulum by 1 radian";
        laws::symmetric(verdict, symmetry, &flatten(&end_of_rotated), &flatten(&bobs::rotated(&end)));
        let (before, after) = (bobs::angular_momentum(&start), bobs::angular_momentum(&end));
        laws::conserved(verdict, "Without gravity, the angular momentum", before, [after], Tolerance::FIVE_DIGITS);
    };
    Check::series("symmetry", points, "run", several(4, |random| Case::swinging(random, 0.0)), probe)
        .example(Case::example([3.0, -4.0], 0.0, 0.1))
        .law(law)
        .drawn(Case::draw)
}
