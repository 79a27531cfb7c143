//! Extended position-based dynamics: the loop that calls the rules.

mod constraints;
mod obstacles;
mod pull;
mod self_collision;

use authoring::RuleTable;
pub use constraints::{Group, Link, Resists, greatest_stretch};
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
        self.previous.resize(self.all.len(), Vector3::zeros());
        in_one_call("predict", rules.predict, |predict| {
            let mut sum = 0.0;
            for (index, (particle, &velocity)) in self.all.iter_mut().zip(&self.velocities).enumerate() {
                self.previous[index] = particle.position;
                sum += store(predict(*particle, velocity, acceleration(index, velocity), dt), &mut particle.position);
            }
            sum
        });
        constrain(&mut self.all, &self.previous);
        in_one_call("velocity", rules.velocity, |velocity_of| {
            let mut sum = 0.0;
            for ((velocity, particle), &previous) in self.velocities.iter_mut().zip(&self.all).zip(&self.previous) {
                sum += store(velocity_of(previous, particle.position, dt), velocity);
            }
            sum
        });
    }
}

/// Runs a whole `sweep` as one call of the rule `id`, which is still named if it is unwritten, panics or hangs.
///
/// These rules take less time than the note that is made of each call. `sweep` returns the sum of the numbers that the
/// rule gave, which is finite only if they all are.
fn in_one_call<F>(id: &str, rule: Option<F>, sweep: impl FnOnce(F) -> f64) {
    authoring::rules::call(authoring::rules::index_of(id, Rules::RULES), rule, sweep);
}

/// Copies a rule's result, and returns the sum of its numbers. Copied whole, it would stall the processor's stores.
#[inline(always)]
fn store(result: Vector3<f64>, place: &mut Vector3<f64>) -> f64 {
    (place.x, place.y, place.z) = (result.x, result.y, result.z);
    result.x + result.y + result.z
}
