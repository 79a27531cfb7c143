//! The mouse's hold on a rope or a cloth.

use authoring::Grip;

use crate::{Particle, Vector3};

/// How quickly the held particle makes up its distance from the mouse (1/s).
const GAIN: f64 = 12.0;
const MAX_SPEED: f64 = 3.0;
/// The mouse's greatest pull, as an acceleration of all the particles (m/s²). With no limit it would tear them apart.
const MAX_PULL: f64 = 16.0;

/// Leads the held particle, and those around it, towards the mouse for one step.
pub struct Pull {
    held: usize,
    patch: Vec<usize>,
    goal: Vector3<f64>,
    velocity: Vector3<f64>,
}

impl Pull {
    pub fn new(grip: Grip, patch: Vec<usize>, particles: &[Particle]) -> Self {
        let goal = particles[grip.held].position;
        Self { held: grip.held, patch, goal, velocity: (GAIN * (grip.target - goal)).cap_magnitude(MAX_SPEED) }
    }

    pub fn apply(&mut self, particles: &mut [Particle], dt: f64) {
        self.goal += self.velocity * dt;
        let acceleration = MAX_PULL * particles.len() as f64 / self.patch.len() as f64;
        let shift = (self.goal - particles[self.held].position).cap_magnitude(acceleration * dt * dt);
        for &index in &self.patch {
            if particles[index].inverse_mass > 0.0 {
                particles[index].position += shift;
            }
        }
    }
}
