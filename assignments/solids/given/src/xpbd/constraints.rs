//! Sweeps over distance and bending constraints.

use serde::{Deserialize, Serialize};

use super::in_one_call;
use crate::{Particle, Projection, Rules};

/// A distance constraint.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Link {
    pub ends: [usize; 2],
    pub length: f64,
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
    constraints: &'a [C],
    compliance: f64,
    lambdas: Vec<f64>,
}

impl<'a, C> Group<'a, C> {
    pub fn new(constraints: &'a [C], compliance: f64) -> Self {
        Self { constraints, compliance, lambdas: vec![0.0; constraints.len()] }
    }

    /// Every multiplier begins a substep at zero.
    pub fn reset(&mut self) {
        self.lambdas.fill(0.0);
    }
}

impl Group<'_, Link> {
    pub fn project(&mut self, rules: &Rules, particles: &mut [Particle], dt: f64, resists: Resists) {
        in_one_call("distance", rules.distance, |distance| {
            let mut sum = 0.0;
            for (&Link { ends: [a, b], length }, lambda) in self.constraints.iter().zip(&mut self.lambdas) {
                let is_long = || (particles[a].position - particles[b].position).norm_squared() > length * length;
                if resists != Resists::Both && *lambda == 0.0 && is_long() != (resists == Resists::Stretching) {
                    continue;
                }
                let projection = distance(&[particles[a], particles[b]], length, self.compliance, *lambda, dt);
                sum += apply(&projection, [a, b], particles, lambda);
            }
            sum
        });
    }
}

/// Bending constraints, each on three particles in a row.
impl Group<'_, [usize; 3]> {
    pub fn project(&mut self, rules: &Rules, particles: &mut [Particle], dt: f64) {
        if self.constraints.is_empty() {
            return;
        }
        in_one_call("bending", rules.bending, |bending| {
            let mut sum = 0.0;
            for (&[a, b, c], lambda) in self.constraints.iter().zip(&mut self.lambdas) {
                let projection = bending(&[particles[a], particles[b], particles[c]], self.compliance, *lambda, dt);
                sum += apply(&projection, [a, b, c], particles, lambda);
            }
            sum
        });
    }
}

/// Carries a projection out, and returns the sum of its numbers.
#[inline(always)]
fn apply<const N: usize>(
    projection: &Projection<N>,
    indices: [usize; N],
    particles: &mut [Particle],
    lambda: &mut f64,
) -> f64 {
    *lambda = projection.lambda;
    let mut sum = projection.lambda;
    for (index, shift) in indices.into_iter().zip(&projection.moves) {
        particles[index].position += shift;
        sum += shift.x + shift.y + shift.z;
    }
    sum
}

/// The most that any of some links is longer than at rest, as a share.
pub fn greatest_stretch(links: &[Link], particles: &[Particle]) -> f64 {
    let stretch =
        |&Link { ends: [a, b], length }: &Link| (particles[a].position - particles[b].position).norm() / length - 1.0;
    links.iter().map(stretch).fold(0.0, f64::max)
}
