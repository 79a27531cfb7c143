//! Sweeps over distance and bending constraints.

use serde::{Deserialize, Serialize};

use super::schedule::{Constraint, Schedule, Stage};
use super::{in_one_call, rule_index, total};
use crate::{Particle, Rules};

/// The links that a thread measures at a time.
const PIECE_LINKS: usize = 1024;

/// A distance constraint.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Link {
    pub ends: [usize; 2],
    pub length: f64,
}

/// A distance constraint that keeps a particle within reach of a pin. It has its own copy of the pin, which many share.
#[derive(Debug, Clone, Copy)]
pub struct Tether {
    pub particle: usize,
    pub pin: Particle,
    pub length: f64,
}

impl Constraint for Link {
    fn particles(&mut self) -> &mut [usize] {
        &mut self.ends
    }
}

impl Constraint for Tether {
    fn particles(&mut self) -> &mut [usize] {
        std::slice::from_mut(&mut self.particle)
    }
}

impl Constraint for [usize; 3] {
    fn particles(&mut self) -> &mut [usize] {
        self
    }
}

/// The links that a sweep visits: those that are too long, those that are too short, or all.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Resists {
    Stretching,
    Shortening,
    Both,
}

/// Constraints of one kind and one compliance, with their multipliers.
pub struct Group<'a, C> {
    schedule: &'a Schedule<C>,
    compliance: f64,
    /// The multipliers of each piece of each stage, where a substep has a second sweep to read them.
    lambdas: Option<Vec<Vec<Vec<f64>>>>,
    /// Whether the next sweep is a substep's first.
    is_reset: bool,
}

impl<'a, C: Constraint> Group<'a, C> {
    /// A substep will sweep it `iterations` times.
    pub fn new(schedule: &'a Schedule<C>, compliance: f64, iterations: usize) -> Self {
        let zeros = |stage: &Stage<C>| stage.constraints().map(|piece| vec![0.0; piece.len()]).collect();
        let lambdas = (iterations > 1).then(|| schedule.stages.iter().map(zeros).collect());
        Self { schedule, compliance, lambdas, is_reset: true }
    }

    /// Every multiplier begins a substep at zero.
    pub fn reset(&mut self) {
        self.is_reset = true;
    }

    /// Has `visit` move the particles of each constraint. It is given the rule and the multiplier, and returns the next.
    fn sweep<F: Copy + Sync>(
        &mut self,
        (index, rule): (u16, Option<F>),
        particles: &mut [Particle],
        visit: impl Fn(F, &C, &mut [Particle], f64) -> f64 + Copy + Sync,
    ) {
        let is_reset = std::mem::take(&mut self.is_reset);
        for (number, stage) in self.schedule.stages.iter().enumerate() {
            let mut lambdas = self.lambdas.iter_mut().flat_map(|stages| &mut stages[number]);
            let pieces = stage.pieces(particles).map(|piece| (piece, lambdas.next()));
            parallel::for_each(pieces, |((constraints, particles), lambdas)| {
                in_one_call(index, rule, |rule| {
                    // A copy of its own stays in registers across the rule's calls.
                    let (visit, mut sum) = (visit, 0.0);
                    if let Some(lambdas) = lambdas {
                        for (constraint, lambda) in constraints.iter().zip(lambdas) {
                            *lambda = visit(rule, constraint, particles, if is_reset { 0.0 } else { *lambda });
                            sum += *lambda;
                        }
                    } else {
                        for constraint in constraints {
                            sum += visit(rule, constraint, particles, 0.0);
                        }
                    }
                    sum + total(particles.iter().map(|particle| &particle.position))
                });
            });
        }
    }
}

impl Group<'_, Link> {
    pub fn project(&mut self, rules: &Rules, particles: &mut [Particle], dt: f64, resists: Resists) {
        match resists {
            Resists::Stretching => self.project_if(rules, particles, dt, |squared, at_rest| squared > at_rest),
            Resists::Shortening => self.project_if(rules, particles, dt, |squared, at_rest| squared <= at_rest),
            Resists::Both => self.project_if(rules, particles, dt, |_, _| true),
        }
    }

    /// `is_active` is given the squares of a link's length, now and at rest.
    fn project_if(
        &mut self,
        rules: &Rules,
        particles: &mut [Particle],
        dt: f64,
        is_active: impl Fn(f64, f64) -> bool + Copy + Sync,
    ) {
        let (rule, compliance) = ((const { rule_index("distance") }, rules.distance), self.compliance);
        self.sweep(
            rule,
            particles,
            #[inline(always)]
            move |distance, &Link { ends: [a, b], length }, particles, lambda| {
                if lambda == 0.0
                    && !is_active((particles[a].position - particles[b].position).norm_squared(), length * length)
                {
                    return lambda;
                }
                let projection = distance(&[particles[a], particles[b]], length, compliance, lambda, dt);
                particles[a].position += &projection.moves[0];
                particles[b].position += &projection.moves[1];
                projection.lambda
            },
        );
    }
}

impl Group<'_, Tether> {
    pub fn project(&mut self, rules: &Rules, particles: &mut [Particle], dt: f64) {
        let (rule, compliance) = ((const { rule_index("distance") }, rules.distance), self.compliance);
        self.sweep(
            rule,
            particles,
            #[inline(always)]
            move |distance, &Tether { particle, ref pin, length }, particles, lambda| {
                if lambda == 0.0 && (particles[particle].position - pin.position).norm_squared() <= length * length {
                    return lambda;
                }
                let projection = distance(&[particles[particle], *pin], length, compliance, lambda, dt);
                particles[particle].position += &projection.moves[0];
                projection.lambda
            },
        );
    }
}

/// Bending constraints, each on three particles in a row.
impl Group<'_, [usize; 3]> {
    pub fn project(&mut self, rules: &Rules, particles: &mut [Particle], dt: f64) {
        let (rule, compliance) = ((const { rule_index("bending") }, rules.bending), self.compliance);
        self.sweep(
            rule,
            particles,
            #[inline(always)]
            move |bending, &[a, b, c], particles, lambda| {
                let projection = bending(&[particles[a], particles[b], particles[c]], compliance, lambda, dt);
                particles[a].position += &projection.moves[0];
                particles[b].position += &projection.moves[1];
                particles[c].position += &projection.moves[2];
                projection.lambda
            },
        );
    }
}

/// The most that any of some links is longer than at rest, as a share.
pub fn greatest_stretch(links: &[Link], particles: &[Particle]) -> f64 {
    let stretch =
        |&Link { ends: [a, b], length }: &Link| (particles[a].position - particles[b].position).norm() / length - 1.0;
    let of_piece = |links: &[Link]| links.iter().map(stretch).fold(0.0, f64::max);
    parallel::map(links.chunks(PIECE_LINKS), of_piece).into_iter().fold(0.0, f64::max)
}
