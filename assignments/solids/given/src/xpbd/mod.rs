//! Extended position-based dynamics: the loop that calls the rules.

mod obstacles;
mod pull;
mod self_collision;

pub use obstacles::{Contacts, Obstacle};
pub use pull::Pull;
pub use self_collision::SelfCollision;
use serde::{Deserialize, Serialize};

use crate::{Particle, Rules, Vector3};

#[derive(Serialize, Deserialize)]
pub struct Particles {
    pub all: Vec<Particle>,
    pub velocities: Vec<Vector3<f64>>,
    /// Where each began the present substep.
    #[serde(skip)]
    previous: Vec<Vector3<f64>>,
}

impl Particles {
    pub fn at_rest(all: Vec<Particle>) -> Self {
        Self { velocities: vec![Vector3::zeros(); all.len()], all, previous: Vec::new() }
    }

    pub fn positions(&self) -> impl Iterator<Item = Vector3<f64>> {
        self.all.iter().map(|particle| particle.position)
    }

    /// Predicts, lets `constrain` correct the particles, and finds their velocities.
    ///
    /// `acceleration` is given a particle's index and velocity, and `constrain` is also given where each began.
    pub fn substep(
        &mut self,
        rules: &Rules,
        dt: f64,
        acceleration: impl Fn(usize, Vector3<f64>) -> Vector3<f64>,
        constrain: impl FnOnce(&mut [Particle], &[Vector3<f64>]),
    ) {
        self.previous.clear();
        self.previous.extend(self.all.iter().map(|particle| particle.position));
        for (index, (particle, &velocity)) in self.all.iter_mut().zip(&self.velocities).enumerate() {
            particle.position = rules.predict(*particle, velocity, acceleration(index, velocity), dt);
        }
        constrain(&mut self.all, &self.previous);
        for ((velocity, particle), &previous) in self.velocities.iter_mut().zip(&self.all).zip(&self.previous) {
            *velocity = rules.velocity(previous, particle.position, dt);
        }
    }
}

/// A distance constraint.
#[derive(Debug, Clone, Copy)]
pub struct Link {
    pub ends: [usize; 2],
    pub length: f64,
}

impl Link {
    /// How much longer it is than at rest, as a share.
    pub fn stretch(&self, particles: &[Particle]) -> f64 {
        (particles[self.ends[0]].position - particles[self.ends[1]].position).norm() / self.length - 1.0
    }

    #[inline(always)]
    pub fn project(&self, rules: &Rules, particles: &mut [Particle], compliance: f64, lambda: f64, dt: f64) -> f64 {
        let [a, b] = self.ends;
        let projection = rules.distance(&[particles[a], particles[b]], self.length, compliance, lambda, dt);
        particles[a].position += projection.moves[0];
        particles[b].position += projection.moves[1];
        projection.lambda
    }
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
    pub fn project(&mut self, rules: &Rules, particles: &mut [Particle], dt: f64) {
        for (link, lambda) in self.constraints.iter().zip(&mut self.lambdas) {
            *lambda = link.project(rules, particles, self.compliance, *lambda, dt);
        }
    }
}

/// Bending constraints, each on three particles in a row.
impl Group<'_, [usize; 3]> {
    pub fn project(&mut self, rules: &Rules, particles: &mut [Particle], dt: f64) {
        for (&[a, b, c], lambda) in self.constraints.iter().zip(&mut self.lambdas) {
            let projection = rules.bending(&[particles[a], particles[b], particles[c]], self.compliance, *lambda, dt);
            particles[a].position += projection.moves[0];
            particles[b].position += projection.moves[1];
            particles[c].position += projection.moves[2];
            *lambda = projection.lambda;
        }
    }
}

/// The greatest stretch among some links.
pub fn greatest_stretch(links: &[Link], particles: &[Particle]) -> f64 {
    links.iter().map(|link| link.stretch(particles)).fold(0.0, f64::max)
}
