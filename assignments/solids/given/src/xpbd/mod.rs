//! Extended position-based dynamics: the loop that calls the rules.

mod constraints;
mod group;
mod obstacles;
mod pull;
mod schedule;
mod self_collision;

use authoring::{Result, RuleTable};
pub use constraints::{Link, Resists, Tether, greatest_stretch};
pub use group::Group;
pub use obstacles::{Contacts, Obstacle};
pub use pull::Pull;
pub use schedule::Schedule;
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

/// How a step is cut, in time and among threads.
#[derive(Clone, Copy)]
pub struct Substeps {
    pub count: usize,
    /// The length of one (s).
    pub dt: f64,
    /// The particles that a thread takes at a time.
    pub band: usize,
}

impl Particles {
    pub fn at_rest(all: Vec<Particle>) -> Self {
        Self { velocities: vec![Vector3::zeros(); all.len()], all, previous: Vec::new() }
    }

    pub fn positions(&self) -> impl Iterator<Item = Vector3<f64>> {
        self.all.iter().map(|particle| particle.position)
    }

    /// In each substep: predicts, lets `constrain` correct the particles, resolves contacts, and finds the velocities.
    ///
    /// `acceleration` is given a particle's index and velocity. `constrain` is given the substep's number, the
    /// particles, and where each began. Contacts come after it, so that nothing undoes them.
    pub fn step(
        &mut self,
        rules: &Rules,
        Substeps { count, dt, band }: Substeps,
        contacts: &mut Contacts,
        acceleration: impl Fn(usize, Vector3<f64>) -> Vector3<f64> + Copy + Sync,
        mut constrain: impl FnMut(usize, &mut [Particle], &[Vector3<f64>]) -> Result<()>,
    ) -> Result<()> {
        self.previous.resize(self.all.len(), Vector3::zeros());
        // The end of one substep and the start of the next are a single pass over the particles.
        for substep in 0..=count {
            let states = self.all.chunks_mut(band).zip(self.velocities.chunks_mut(band));
            let bands = states.zip(self.previous.chunks_mut(band)).zip(contacts.bands(band)).enumerate();
            parallel::for_each(bands, |(number, (((particles, velocities), previous), mut contacts))| {
                if substep > 0 {
                    contacts.resolve(rules, particles, previous);
                    find_velocities(rules, previous, particles, velocities, dt);
                }
                if substep < count {
                    let first = number * band;
                    let acceleration = move |index, velocity| acceleration(first + index, velocity);
                    predict(rules, previous, particles, velocities, acceleration, dt);
                }
            });
            if substep < count {
                constrain(substep, &mut self.all, &self.previous)?;
            }
        }
        Ok(())
    }
}

fn predict(
    rules: &Rules,
    previous: &mut [Vector3<f64>],
    particles: &mut [Particle],
    velocities: &[Vector3<f64>],
    acceleration: impl Fn(usize, Vector3<f64>) -> Vector3<f64>,
    dt: f64,
) {
    Rules::in_one_call("predict", rules.predict, |predict| {
        let (previous, velocities) = (&mut previous[..particles.len()], &velocities[..particles.len()]);
        let mut greatest = 0;
        for (index, particle) in particles.iter_mut().enumerate() {
            previous[index] = particle.position;
            let acceleration = acceleration(index, velocities[index]);
            store(predict(*particle, velocities[index], acceleration, dt), &mut particle.position, &mut greatest);
        }
        f64::from_bits(greatest)
    });
}

fn find_velocities(
    rules: &Rules,
    previous: &[Vector3<f64>],
    particles: &[Particle],
    velocities: &mut [Vector3<f64>],
    dt: f64,
) {
    Rules::in_one_call("velocity", rules.velocity, |velocity_of| {
        let mut greatest = 0;
        for ((velocity, particle), &previous) in velocities.iter_mut().zip(particles).zip(previous) {
            store(velocity_of(previous, particle.position, dt), velocity, &mut greatest);
        }
        f64::from_bits(greatest)
    });
}

/// Copies a rule's result number by number, as it was written. Copied whole, it would stall the processor's stores.
///
/// `greatest` keeps the bits of the greatest size so far. Those order as the sizes do, with NaN last, and comparing
/// them leaves the floating-point units to the rule.
#[inline(always)]
fn store(result: Vector3<f64>, place: &mut Vector3<f64>, greatest: &mut u64) {
    let size = |number: f64| number.to_bits() & (u64::MAX >> 1);
    (place.x, place.y, place.z) = (result.x, result.y, result.z);
    *greatest = (*greatest).max(size(result.x).max(size(result.y)).max(size(result.z)));
}
