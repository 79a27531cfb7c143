//! Water: particles carry the velocity, and the grid finds the pressure.

mod extension;
mod fill;
mod measures;
mod particles;

use authoring::prelude::*;
use extension::Extension;
pub use fill::{Fill, SURFACE};
pub use particles::{GOLDEN_SHARE, seed};

use crate::calls::side_by_side;
use crate::grid::Domain;
use crate::obstacle::Obstacle;
use crate::pressure::{Equations, Projection, Report, Solver};
use crate::{Field, Particle, Rules, Stagger, Velocity};

/// The density of water (kg/m³).
pub const DENSITY: f64 = 1000.0;

/// The most cells that the water may cross in one substep.
const MAX_CELLS_CROSSED: f64 = 2.0;
const MAX_SUBSTEPS: f64 = 200.0;

/// The share of the particles' crowding that each substep undoes.
const SPREADING: f64 = 0.8;
/// The share of the crowding that its solve may leave. The next substep sees what is left.
const SPREADING_TOLERANCE: f64 = 0.02;

/// With fewer particles, the stages of a substep are too short to be worth a thread each.
const MIN_SHARED_PARTICLES: usize = 1500;

authoring::choice! {
    /// How velocity passes between the particles and the grid.
    pub enum Transfers {
        Blend = "pic-flip",
        Apic = "apic",
    }
}

/// What one step depends on.
pub struct Settings {
    /// Gravity, less the acceleration of the tank (m/s²).
    pub acceleration: Vector2<f64>,
    pub transfers: Transfers,
    /// The share of FLIP in the blend.
    pub flip: f64,
    /// Whether crowded particles are moved apart.
    pub keep_volume: bool,
    pub solver: Solver,
    pub dt: f64,
}

/// Water in a closed tank. Positions are on the grid, whose first cell along each axis is wall.
#[derive(Serialize, Deserialize)]
pub struct Water {
    pub particles: Vec<Particle>,
    /// How white each particle is, from 0 to 1. It is only drawn.
    pub foam: Vec<f32>,
    pub obstacle: Option<Obstacle>,
    pub fill: Fill,
    pub pressure: Field,
    pub report: Report,
    /// The length of the last substep (s).
    last_substep: f64,
}

impl Water {
    /// `area` is the area of all the water (m²), and the tank has so many `inner` cells.
    pub fn new(particles: Vec<Particle>, area: f64, inner: [usize; 2], dx: f64, obstacle: Option<Obstacle>) -> Self {
        let pressure = Field::filled(Stagger::Centre, inner.map(|count| count + 2), dx, 0.0);
        let fill = Fill::of(&particles, area / particles.len() as f64, obstacle.as_ref(), &pressure);
        let foam = vec![0.0; particles.len()];
        Self { particles, foam, obstacle, fill, pressure, report: Report::default(), last_substep: 0.0 }
    }

    pub fn dx(&self) -> f64 {
        self.pressure.dx
    }

    /// The width and height of the tank's inside (m).
    pub fn size(&self) -> Vector2<f64> {
        Vector2::new((self.pressure.columns - 2) as f64, (self.pressure.rows - 2) as f64) * self.dx()
    }

    pub fn step(&mut self, rules: &Rules, settings: &Settings) -> Result<()> {
        // A ripple two cells long must be followed too, even where the water is still.
        let ripple_speed = 4.0 * (settings.acceleration.norm() * self.dx()).sqrt();
        let speed = self.greatest_speed().max(ripple_speed);
        let substeps = (speed * settings.dt / (MAX_CELLS_CROSSED * self.dx())).ceil().max(1.0);
        ensure!(
            substeps <= MAX_SUBSTEPS,
            "the water has reached {speed:.0} m/s, which is too fast to follow. Either a rule adds energy, or `dt` is too long"
        );
        (0..substeps as usize).try_for_each(|_| self.substep(rules, settings, settings.dt / substeps))
    }

    fn substep(&mut self, rules: &Rules, settings: &Settings, dt: f64) -> Result<()> {
        // Velocities belong to the middles of the substeps, as in leapfrog. So forces act from one middle to the next.
        let force_time = 0.5 * (std::mem::replace(&mut self.last_substep, dt) + dt);
        // The obstacle is no faster than water that has fallen half the tank's height on Earth.
        let max_speed = (9.8 * self.size().y).sqrt();
        self.obstacle.iter_mut().for_each(|obstacle| obstacle.advance(max_speed, dt));
        let is_large = self.particles.len() >= MIN_SHARED_PARTICLES;

        // The equations depend only on where the water is, so they are set up while its velocity goes to the grid.
        let [mut old, mut new] = [(); 2].map(|()| Velocity::zeros([0; 2], self.dx()));
        let (particles, cells) = (&self.particles, [self.pressure.columns, self.pressure.rows]);
        let transfers = old.components_mut().into_iter().zip(new.components_mut()).map(|(old, new)| {
            move || {
                *new = Field::filled(old.stagger, cells, old.dx, 0.0);
                *old = particles::to_grid(rules, particles, new, settings.transfers)?;
                let gain = settings.acceleration[old.stagger.axis()] * force_time;
                new.values.iter_mut().zip(&old.values).for_each(|(new, old)| *new = old + gain);
                Ok(())
            }
        });
        let (equations, extension, domain) = side_by_side(is_large, transfers, || {
            let domain = self.fill.domain(self.obstacle.as_ref(), &self.pressure);
            Ok((Equations::assemble(rules, &domain)?, Extension::of(&domain), domain))
        })?;

        // The same equations give the pressure and the spreading, and neither needs the other.
        let project = || {
            let projection = Projection { rules, domain: &domain, density: DENSITY, dt: force_time };
            self.report = projection.run(&equations, settings.solver, &mut new, &mut self.pressure)?;
            extension.apply(&mut new, &domain);
            Ok(())
        };
        let shifts = side_by_side(is_large, [project], || {
            let spread = || spread(rules, settings.solver, &equations, &extension, &domain, &self.fill);
            let on_grid = settings.keep_volume.then(spread).transpose()?;
            Ok(particles::shifts(rules, particles, on_grid.as_ref()))
        })?;

        self.move_particles(rules, settings, [&old, &new], &shifts, dt);
        self.fill = Fill::of(&self.particles, self.fill.particle_area, self.obstacle.as_ref(), &self.pressure);
        Ok(())
    }
}

/// Finds shifts from crowded cells to sparse ones (m). They move the particles, and leave their velocities alone.
///
/// Projection keeps the volume from changing in one step, but knows nothing of the errors of earlier ones.
fn spread(
    rules: &Rules,
    solver: Solver,
    equations: &Equations,
    extension: &Extension,
    domain: &Domain,
    fill: &Fill,
) -> Result<Velocity> {
    let crowding = fill.crowding(domain);
    let mut potential = crowding.with_all(0.0);
    equations.solve(rules, solver, &crowding, SPREADING_TOLERANCE * crowding.largest(), &mut potential)?;
    let (mut shifts, mut at_rest) = (Velocity::zeros(domain.cells(), crowding.dx), domain.clone());
    at_rest.obstacle_velocity = Vector2::zeros();
    Projection { rules, domain: &at_rest, density: 1.0, dt: SPREADING }.push(&mut shifts, &potential);
    extension.apply(&mut shifts, &at_rest);
    Ok(shifts)
}
