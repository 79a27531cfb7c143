//! One step of the cloth.

use authoring::{Grip, Result};

use super::Params;
use super::layout::Layout;
use super::sheet::{AREAL_DENSITY, Sheet};
use crate::xpbd::{Contacts, Group, Link, Particles, Pull, Resists, Schedule, SelfCollision, Substeps, Tether};
use crate::{Particle, Rules, Vector3};

/// The most substeps for which one visit to a soft constraint may stand.
const MAX_STRIDE: f64 = 4.0;
/// The mouse holds the particles that are this near to the one that it took (m).
const GRIP_RADIUS: f64 = 0.09;
/// The air's drag along the cloth, as a share of that across it.
const SKIN_DRAG: f64 = 0.05;

pub struct Step<'a> {
    pub rules: &'a Rules,
    pub params: &'a Params,
    pub sheet: &'a Sheet,
    pub tethers: &'a [Link],
    pub grip: Option<Grip>,
    pub time: f64,
}

impl Step<'_> {
    pub fn take(&self, cloth: &mut Particles) -> Result<()> {
        let Self { rules, params, sheet, .. } = *self;
        let (count, substeps) = (cloth.all.len(), params.chosen_substeps());
        let (dt, accelerations) = (params.dt / substeps as f64, self.accelerations(cloth));

        let mut threads = Group::new(&sheet.thread_schedule, params.compliance, params.iterations);
        let mut diagonals = Group::new(&sheet.diagonal_schedule, params.compliance, params.iterations);
        let bend_compliance = sheet.spacing * sheet.spacing / params.bending;
        let mut bends = Group::new(&sheet.bend_schedule, bend_compliance, params.iterations);
        let mut shears = Group::new(&sheet.diagonal_schedule, params.shear, params.iterations);
        // A diagonal that resists both ways alike is a plain link, and needs one visit rather than two.
        let has_shear = params.shear != params.compliance;
        let tether = |&Link { ends: [particle, pin], length }| Tether { particle, pin: cloth.all[pin], length };
        let tethers = Schedule::new(&Vec::from_iter(self.tethers.iter().map(tether)), count, sheet.band);
        let mut tethers = Group::new(&tethers, 0.0, params.iterations);
        // These are the squared frequencies of the fastest ripples that bending and shear allow.
        let strides =
            [32.0 / bend_compliance, 4.0 / params.shear].map(|squared| stride(squared * sheet.inverse_mass(), dt));
        let mut contacts = Contacts::new(&params.layout.obstacles(), sheet.reach(), params.friction, count);
        let patch = |held| (0..count).filter(|&other| sheet.flat_distance(held, other) <= GRIP_RADIUS).collect();
        let mut pull = self.grip.map(|grip| Pull::new(grip, patch(grip.held), &cloth.all));

        let mut layers = SelfCollision::new(sheet.spacing, |a, b| sheet.are_neighbours(a, b));
        let first_search = || layers.search_if_stale(rules, &Vec::from_iter(cloth.positions()));
        let collides = params.collide && authoring::attempt(first_search).transpose()?.is_some();

        let constrain = |substep: usize, particles: &mut [Particle], previous: &[Vector3<f64>]| {
            // A rule divides the compliance by the square of its step, so a longer step makes the constraint stiffer.
            let [bend_dt, shear_dt] = strides.map(|stride| {
                (substep.is_multiple_of(stride)).then(|| dt * (stride.min(substeps - substep) as f64).sqrt())
            });
            if let Some(pull) = &mut pull {
                pull.apply(particles, dt);
            }
            for group in [&mut shears, &mut diagonals, &mut threads] {
                group.reset();
            }
            bends.reset();
            tethers.reset();
            for _ in 0..params.iterations {
                if let Some(dt) = bend_dt.filter(|_| params.bending > 0.0) {
                    bends.project(rules, particles, dt);
                }
                if let Some(dt) = shear_dt.filter(|_| has_shear) {
                    shears.project(rules, particles, dt, Resists::Shortening);
                }
                tethers.project(rules, particles, dt);
                diagonals.project(rules, particles, dt, if has_shear { Resists::Stretching } else { Resists::Both });
                threads.project(rules, particles, dt, Resists::Both);
            }
            if collides {
                layers.search_if_stale(rules, previous)?;
                layers.resolve(rules, particles, previous, dt);
            }
            Ok(())
        };
        let cuts = Substeps { count: substeps, dt, band: sheet.band };
        let accelerations = &accelerations[..];
        cloth.step(rules, cuts, &mut contacts, move |index, _| accelerations[index], constrain)
    }

    /// Gravity, and the air's drag, which is held steady through the step.
    fn accelerations(&self, cloth: &Particles) -> Vec<Vector3<f64>> {
        let Params { gravity, air, wind, dt, layout, .. } = *self.params;
        let gust = Vector3::new(1.0 + 0.15 * (1.3 * self.time).sin(), 0.0, 0.2 * (2.9 * self.time).sin());
        let wind = if layout == Layout::Flag { wind * gust } else { Vector3::zeros() };
        let acceleration = |index: usize| {
            let (flow, normal) = (wind - cloth.velocities[index], self.sheet.normal(&cloth.all, index));
            // Drag that took away more than the whole flow in a step would blow up.
            let rate = (air * flow.norm() / (2.0 * AREAL_DENSITY)).min(0.5 / dt);
            rate * (normal * normal.dot(&flow) + SKIN_DRAG * flow) - gravity * Vector3::y()
        };
        parallel::collect(cloth.all.len(), self.sheet.band, acceleration)
    }
}

/// A soft constraint is visited once in this many substeps, at as many times its stiffness.
///
/// That is stable while the visits are less than a radian apart in its fastest vibration.
fn stride(frequency_squared: f64, dt: f64) -> usize {
    (frequency_squared.sqrt() * dt).recip().clamp(1.0, MAX_STRIDE) as usize
}
