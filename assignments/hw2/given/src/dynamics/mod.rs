//! Runs a toy on the student's rules.

mod forces;
mod report;
mod rows;
mod simulation;
mod state;

pub use report::{Report, Trouble};
use rows::WrittenRules;
pub use rows::{circle_row, is_collapsed};
pub use simulation::Simulation;
use state::State;

use crate::{Feedback, MouseSpring, Particle, Rules, Vector3};

/// Everything that acts on a toy from outside.
#[derive(Debug, Clone, Copy)]
pub struct Surroundings {
    /// The acceleration of gravity (m/s²).
    pub gravity: f64,
    /// The rate at which the air slows a particle (1/s).
    pub drag: f64,
    pub feedback: Feedback,
    pub pull: Option<Pull>,
}

/// A mouse spring, and the particle that it holds.
#[derive(Debug, Clone, Copy)]
pub struct Pull {
    pub particle: usize,
    pub spring: MouseSpring,
}

impl Pull {
    /// The spring's force, which is zero while the extra-credit rule is unwritten.
    pub fn force(&self, held: Particle, rules: &Rules) -> Vector3<f64> {
        authoring::attempt(|| rules.mouse_spring(held, self.spring)).unwrap_or_default()
    }
}

impl Surroundings {
    /// The force of gravity and drag together.
    #[inline]
    pub fn force(&self, mass: f64, velocity: Vector3<f64>) -> Vector3<f64> {
        -mass * (self.gravity * Vector3::y() + self.drag * velocity)
    }
}
