//! One step of the cloth.

use authoring::{Grip, Result};

use super::Params;
use super::layout::Layout;
use super::sheet::{AREAL_DENSITY, Sheet};
use crate::xpbd::{Contacts, Group, Link, Particles, Pull, Resists, SelfCollision};
use crate::{Rules, Vector3};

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

        let mut threads = Group::new(&sheet.threads, params.compliance);
        let mut diagonals = Group::new(&sheet.diagonals, params.compliance);
        let bends = if params.bending > 0.0 { &sheet.bends[..] } else { &[] };
        let bend_compliance = sheet.spacing * sheet.spacing / params.bending;
        let mut bends = Group::new(bends, bend_compliance);
        let mut shears = Group::new(&sheet.diagonals, params.shear);
        let mut tethers = Group::new(self.tethers, 0.0);
        // These are the squared frequencies of the fastest ripples that bending and shear allow.
        let strides =
            [32.0 / bend_compliance, 4.0 / params.shear].map(|squared| stride(squared * sheet.inverse_mass(), dt));
        let mut contacts = Contacts::new(&params.layout.obstacles(), sheet.reach(), params.friction, count);
        let patch = |held| (0..count).filter(|&other| sheet.flat_distance(held, other) <= GRIP_RADIUS).collect();
        let mut pull = self.grip.map(|grip| Pull::new(grip, patch(grip.held), &cloth.all));

        let are_neighbours = |a: usize, b: usize| {
            let (a, b) = (sheet.place(a), sheet.place(b));
            a[0].abs_diff(b[0]) + a[1].abs_diff(b[1]) <= 1
        };
        let mut layers = SelfCollision::new(sheet.spacing, &are_neighbours);
        let collides =
            params.collide && authoring::attempt(|| layers.search_if_stale(rules, &cloth.all)).transpose()?.is_some();

        for substep in 0..substeps {
            // A rule divides the compliance by the square of its step, so a longer step makes the constraint stiffer.
            let [bend_dt, shear_dt] = strides
                .map(|stride| (substep % stride == 0).then(|| dt * (stride.min(substeps - substep) as f64).sqrt()));
            if collides {
                layers.search_if_stale(rules, &cloth.all)?;
            }
            cloth.substep(
                rules,
                dt,
                |index, _| accelerations[index],
                |particles, previous| {
                    if let Some(pull) = &mut pull {
                        pull.apply(particles, dt);
                    }
                    for group in [&mut tethers, &mut shears, &mut diagonals, &mut threads] {
                        group.reset();
                    }
                    bends.reset();
                    for _ in 0..params.iterations {
                        if let Some(dt) = bend_dt {
                            bends.project(rules, particles, dt);
                        }
                        if let Some(dt) = shear_dt {
                            shears.project(rules, particles, dt, Resists::Shortening);
                        }
                        tethers.project(rules, particles, dt, Resists::Stretching);
                        diagonals.project(rules, particles, dt, Resists::Stretching);
                        threads.project(rules, particles, dt, Resists::Both);
                    }
                    layers.resolve(rules, particles, previous, dt);
                    // Contacts come last, so that nothing undoes them.
                    contacts.resolve(rules, particles, previous);
                },
            );
        }
        Ok(())
    }

    /// Gravity, and the air's drag, which is held steady through the step.
    fn accelerations(&self, cloth: &Particles) -> Vec<Vector3<f64>> {
        let Params { gravity, air, wind, dt, layout, .. } = *self.params;
        let gust = Vector3::new(1.0 + 0.15 * (1.3 * self.time).sin(), 0.0, 0.2 * (2.9 * self.time).sin());
        let wind = if layout == Layout::Flag { wind * gust } else { Vector3::zeros() };
        let acceleration = |(index, velocity): (usize, &Vector3<f64>)| {
            let (flow, normal) = (wind - velocity, self.sheet.normal(&cloth.all, index));
            // Drag that took away more than the whole flow in a step would blow up.
            let rate = (air * flow.norm() / (2.0 * AREAL_DENSITY)).min(0.5 / dt);
            rate * (normal * normal.dot(&flow) + SKIN_DRAG * flow) - gravity * Vector3::y()
        };
        cloth.velocities.iter().enumerate().map(acceleration).collect()
    }
}

/// A soft constraint is visited once in this many substeps, at as many times its stiffness.
///
/// That is stable while the visits are less than a radian apart in its fastest vibration.
fn stride(frequency_squared: f64, dt: f64) -> usize {
    (frequency_squared.sqrt() * dt).recip().clamp(1.0, MAX_STRIDE) as usize
}
