//! A sweep over constraints of one kind, shared among threads.

use std::borrow::Borrow;

use authoring::RuleTable;

use super::schedule::{Constraint, Piece, Schedule, Stage};
use crate::{Particle, Projection, Rules, Vector3};

/// The constraints that are looked over at a time, to pick out those that need a visit.
const BATCH: usize = 64;

/// Constraints of one kind and one compliance, with their multipliers.
pub struct Group<'a, C> {
    schedule: &'a Schedule<C>,
    pub(super) compliance: f64,
    /// The multipliers of each piece of each stage, where a substep has a second sweep to read them.
    lambdas: Option<Vec<Vec<Vec<f64>>>>,
    /// Whether the next sweep is a substep's first.
    is_reset: bool,
}

impl<'a, C: Constraint> Group<'a, C> {
    /// A substep will sweep it `iterations` times.
    pub fn new(schedule: &'a Schedule<C>, compliance: f64, iterations: usize) -> Self {
        let zeros = |stage: &Stage<C>| stage.pieces.iter().map(|piece| vec![0.0; piece.constraints.len()]).collect();
        let lambdas = (iterations > 1).then(|| schedule.stages.iter().map(zeros).collect());
        Self { schedule, compliance, lambdas, is_reset: true }
    }

    /// Every multiplier begins a substep at zero.
    pub fn reset(&mut self) {
        self.is_reset = true;
    }

    /// Visits each constraint. `project` is given the rule, and the constraint's multiplier.
    ///
    /// With a test `is_active`, one that fails it is passed over unless it has a multiplier.
    pub(super) fn sweep<F: Copy + Sync, const N: usize>(
        &mut self,
        (id, rule): (&str, Option<F>),
        particles: &mut [Particle],
        is_active: Option<impl Fn(&C, &[Particle]) -> bool + Copy + Sync>,
        project: impl Fn(F, &C, &[Particle], f64) -> Projection<N> + Copy + Sync,
    ) {
        let is_reset = std::mem::take(&mut self.is_reset);
        for (number, stage) in self.schedule.stages.iter().enumerate() {
            let mut lambdas = self.lambdas.as_mut().map(|stages| stages[number].iter_mut()).unwrap_or_default();
            let pieces = stage.share_out(particles).map(|(piece, particles)| (piece, particles, lambdas.next()));
            parallel::for_each(pieces, |(piece, particles, lambdas)| {
                Rules::in_one_call(id, rule, |rule| {
                    let project = move |constraint: &C, particles: &[Particle], lambda| {
                        project(rule, constraint, particles, lambda)
                    };
                    let multipliers = match lambdas {
                        Some(lambdas) => {
                            if is_reset {
                                lambdas.fill(0.0);
                            }
                            sweep_again(&piece.constraints, lambdas, particles, is_active, project)
                        }
                        None => sweep_once(piece, particles, is_active, project),
                    };
                    // Summed between the rule's calls, the moves would hold each call up.
                    let zero = Vector3::new(0.0, 0.0, 0.0);
                    multipliers + particles.iter().fold(zero, |sum, particle| sum + particle.position).sum()
                });
            });
        }
    }
}

/// Sweeps constraints that keep their multipliers, and returns the sum of those.
fn sweep_again<C: Constraint, const N: usize>(
    constraints: &[C],
    lambdas: &mut [f64],
    particles: &mut [Particle],
    is_active: Option<impl Fn(&C, &[Particle]) -> bool>,
    project: impl Fn(&C, &[Particle], f64) -> Projection<N>,
) -> f64 {
    let mut sum = 0.0;
    for (constraint, lambda) in constraints.iter().zip(lambdas) {
        if *lambda != 0.0 || is_active.as_ref().is_none_or(|is_active| is_active(constraint, particles)) {
            *lambda = apply(&project(constraint, particles, *lambda), constraint, particles);
            sum += *lambda;
        }
    }
    sum
}

/// Does the same for a substep's only sweep, in which every multiplier starts at zero and is never read.
#[inline(never)]
fn sweep_once<C: Constraint, const N: usize>(
    piece: &Piece<C>,
    particles: &mut [Particle],
    is_active: Option<impl Fn(&C, &[Particle]) -> bool>,
    project: impl Fn(&C, &[Particle], f64) -> Projection<N>,
) -> f64 {
    let Some(is_active) = is_active else {
        return piece.runs().map(|run| visit_independent(run, particles, &project)).sum();
    };
    let (mut sum, mut active) = (0.0, [&piece.constraints[0]; BATCH]);
    for batch in piece.runs().flat_map(|run| run.chunks(BATCH)) {
        // Which are active is all but random, so they are picked out with no branch to mispredict.
        let mut count = 0;
        for constraint in batch {
            active[count] = constraint;
            count += usize::from(is_active(constraint, particles));
        }
        sum += visit_independent::<C, N>(&active[..count], particles, &project);
    }
    sum
}

/// Visits constraints that share no particle, and returns the sum of their multipliers.
///
/// A visit mostly waits for a square root and a division, so four are begun before any is applied.
#[inline(always)]
fn visit_independent<C: Constraint, const N: usize>(
    constraints: &[impl Borrow<C>],
    particles: &mut [Particle],
    project: &impl Fn(&C, &[Particle], f64) -> Projection<N>,
) -> f64 {
    let ((fours, rest), mut sum) = (constraints.as_chunks::<4>(), 0.0);
    for [a, b, c, d] in fours {
        let [a, b, c, d]: [&C; 4] = [a.borrow(), b.borrow(), c.borrow(), d.borrow()];
        let (first, second) = (&project(a, particles, 0.0), &project(b, particles, 0.0));
        let (third, fourth) = (&project(c, particles, 0.0), &project(d, particles, 0.0));
        sum += apply(first, a, particles) + apply(second, b, particles);
        sum += apply(third, c, particles) + apply(fourth, d, particles);
    }
    for constraint in rest.iter().map(Borrow::<C>::borrow) {
        sum += apply(&project(constraint, particles, 0.0), constraint, particles);
    }
    sum
}

/// Carries a projection out, and returns its multiplier.
#[inline(always)]
fn apply<const N: usize>(projection: &Projection<N>, constraint: &impl Constraint, particles: &mut [Particle]) -> f64 {
    for (&index, shift) in constraint.particles().iter().zip(&projection.moves) {
        particles[index].position += shift;
    }
    projection.lambda
}
