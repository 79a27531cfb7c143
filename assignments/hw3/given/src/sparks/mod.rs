//! The particles that leave the model's emitters.

mod bake;

use authoring::attempt;
pub use bake::Bake;
use numerics::Random;
use numerics::nalgebra::Vector3;
use particles::{Element, Emitter, Grid, Motion, Step, System};

use crate::project::Settings;
use crate::{Ground, Particle, Rules};

/// The simulation's own rate, which the usual frame rates divide.
pub const STEPS_PER_SECOND: f64 = 120.0;
pub const RADIUS: f64 = 0.025;
const MASS: f64 = 0.01;
/// A curve may jump, which would give an emitter any speed at all. No more than this is inherited.
const MAX_EMITTER_SPEED: f64 = 50.0;

/// An emitter at one moment.
pub struct Nozzle {
    pub position: Vector3<f64>,
    /// The unit vector along which particles leave.
    pub aim: Vector3<f64>,
    /// How many leave in a second.
    pub rate: f64,
    pub speed: f64,
    pub spread: f64,
}

/// Everything that the particles depend on.
pub struct World<'a> {
    pub rules: &'a Rules,
    pub nozzles_at: &'a dyn Fn(f64) -> Vec<Nozzle>,
    pub settings: Settings,
    pub gravity: f64,
    pub seed: u64,
}

pub struct Sparks {
    system: System,
    /// How many steps after time 0 the system is.
    step: u64,
    /// The emitters at that step, once they are known.
    nozzles: Option<Vec<Nozzle>>,
}

impl Sparks {
    pub fn none_at(time: f64) -> Self {
        Self { system: System::default(), step: steps_to(time), nozzles: None }
    }

    pub fn particles(&self) -> Vec<Particle> {
        self.system.elements.iter().map(|element| particle(element.motion(), element.state.age)).collect()
    }

    pub fn advance_to(&mut self, time: f64, world: &World) {
        while self.step < steps_to(time) {
            self.emit(world);
            self.integrate(world);
            self.step += 1;
        }
    }

    /// Each step has its own random numbers, so the same particles are born wherever a simulation began.
    fn emit(&mut self, world: &World) {
        let nozzles_at = |step: u64| (world.nozzles_at)(step as f64 / STEPS_PER_SECOND);
        let before = self.nozzles.take().unwrap_or_else(|| nozzles_at(self.step));
        let after = self.nozzles.insert(nozzles_at(self.step + 1));
        let mut random = Random::new(Random::new(world.seed).bits() ^ self.step);
        for (before, after) in before.iter().zip(after) {
            let (from, to) = (before.position, after.position);
            let inherited = ((to - from) * STEPS_PER_SECOND).cap_magnitude(MAX_EMITTER_SPEED);
            let rate = before.rate + random.unit() * STEPS_PER_SECOND;
            Emitter::new(random.bits()).emit(&mut self.system, rate, STEPS_PER_SECOND.recip(), |random| {
                let stray = random.direction() * random.unit();
                let velocity = inherited + after.speed * (after.aim + after.spread * stray);
                let position = from.lerp(&to, 0.5) + 2.0 * RADIUS * stray;
                Element::new(position, velocity, ()).with_mass(MASS).lasting(world.settings.lifespan)
            });
        }
    }

    fn integrate(&mut self, world: &World) {
        let World { rules, settings, gravity, .. } = *world;
        let ground = Ground { height: RADIUS, restitution: settings.restitution, friction: settings.friction };
        let wind = settings.wind * Vector3::x();
        let mut step = Step::new(STEPS_PER_SECOND.recip())
            .force(|spark: &Element, _: f64| rules.gravity(&particle(spark.motion(), 0.0), gravity))
            .force(|spark: &Element, _: f64| rules.drag(&particle(spark.motion(), 0.0), wind, settings.drag))
            .integrate_forces(|motion, forces, dt| {
                let on_particle = |index: usize| move |at: &Particle| forces[index](motion_of(*at));
                let (weight, drag) = (on_particle(0), on_particle(1));
                motion_of(rules.particle_step(particle(motion, 0.0), &[&weight, &drag], ground, dt))
            });
        if settings.collide {
            step = step.collisions(|elements| {
                attempt(|| collide(elements, rules, settings.restitution));
            });
        }
        step.run(&mut self.system);
    }
}

fn collide(elements: &mut [Element], rules: &Rules, restitution: f64) {
    let grid = Grid::new(elements.iter().map(|element| element.state.position), 2.0 * RADIUS);
    grid.for_each_pair(|a, b| {
        let pair = rules.collide([a, b].map(|index| particle(elements[index].motion(), 0.0)), RADIUS, restitution);
        for (index, mut bounced) in [a, b].into_iter().zip(pair) {
            bounced.position.y = bounced.position.y.max(RADIUS);
            elements[index].set_motion(motion_of(bounced));
        }
    });
}

fn steps_to(time: f64) -> u64 {
    (time * STEPS_PER_SECOND + 1e-6) as u64
}

fn particle(Motion { position, velocity }: Motion, age: f64) -> Particle {
    Particle { position, velocity, mass: MASS, age }
}

fn motion_of(Particle { position, velocity, .. }: Particle) -> Motion {
    Motion { position, velocity }
}
