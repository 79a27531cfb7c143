//! The stages of the solver's work, and what each does to the bodies, the joints and the contacts.

use super::batch::Batch;
use super::manifold::Manifold;
use super::slabs::Slabs;
use super::solver::Sweep;
use super::track::Track;
use super::{Joint, Pull, Settings, Solid};
use crate::{Body, Impulse, Response, Rules, Vector3};

/// A contact that must change its velocity by more than this is an impact, rather than a steady load (m/s).
const IMPACT: f64 = 0.5;
/// An impact is visited this many times before the first sweep, so that a fast body stops before it has sunk in.
const IMPACT_VISITS: usize = 3;

#[derive(Clone, Copy)]
pub enum Stage {
    /// Sets each contact's targets, and gives the bodies its first guess.
    Aim,
    /// Gives the impacts their extra visits.
    Strike,
    /// Visits everything once. It may be the first after the end of a substep, or the last before another begins.
    Sweep { after_substep: bool, before_substep: bool },
    /// Moves each contact's gaps on to the end of the step.
    Follow,
}

/// What all the stages of one step read.
pub struct Solver<'a> {
    pub rules: &'a Rules,
    pub settings: Settings,
    pub sweep: Sweep,
    pub response: Response,
    /// The length of a substep, over that in the last step.
    pub step_ratio: f64,
    pub solids: &'a [Solid],
    /// The bodies as they were before the step.
    pub bodies: &'a [Body],
    pub slabs: &'a Slabs,
}

impl Stage {
    pub fn all(&Settings { substeps, sweeps, .. }: &Settings) -> impl Iterator<Item = Self> + use<> {
        let of_substep = move |substep: usize| {
            (0..sweeps).map(move |sweep| Self::Sweep {
                after_substep: sweep == 0 && substep > 0,
                before_substep: sweep + 1 == sweeps && substep + 1 < substeps,
            })
        };
        [Self::Aim, Self::Strike].into_iter().chain((0..substeps).flat_map(of_substep)).chain([Self::Follow])
    }
}

impl Solver<'_> {
    /// Makes the bodies in the slots from `first` on ready for a stage.
    pub fn prepare(&self, stage: Stage, first: usize, bodies: &mut [Body], tracks: &mut [Track]) {
        let (settings, both) = (&self.settings, tracks.iter_mut().zip(bodies));
        match stage {
            Stage::Aim => {
                for ((track, body), occupant) in both.zip(&self.slabs.occupants[first..]) {
                    let index = occupant.map(|index| index as usize);
                    *body = index.map_or_else(Body::default, |index| self.bodies[index]);
                    *track = Track::begin(body, index.is_some_and(|index| self.solids[index].is_awake()), settings);
                }
            }
            Stage::Sweep { after_substep: true, .. } => {
                both.for_each(|(track, body)| track.carry_on(body, self.sweep.is_warm, settings));
            }
            Stage::Follow => both.for_each(|(track, body)| track.end(body, settings)),
            Stage::Strike | Stage::Sweep { .. } => {}
        }
    }

    /// Takes a batch through a stage, given the bodies and the tracks of its span.
    pub fn work(&self, stage: Stage, batch: &mut Batch, bodies: &mut [Body], tracks: &mut [Track]) {
        let (rules, sweep) = (self.rules, &self.sweep);
        match stage {
            Stage::Aim => self.aim(batch, bodies, tracks),
            Stage::Strike => {
                let sweep = Sweep { kept: 1.0, ..*sweep };
                for _ in 0..IMPACT_VISITS {
                    batch.for_each_impact(|manifold, points| manifold.visit(points, rules, bodies, &sweep));
                }
            }
            Stage::Sweep { before_substep, .. } => {
                batch.for_each_active(|manifold, points| manifold.visit(points, rules, bodies, sweep));
                if before_substep && sweep.is_warm {
                    // An impact happens once. Repeating it would add a bounce that nobody asked for.
                    batch.for_each_impact(|manifold, points| manifold.write_off(points, rules, bodies, tracks));
                } else if before_substep {
                    batch.for_each_active(Manifold::forget);
                }
            }
            Stage::Follow => {
                let dt = self.settings.dt;
                batch.for_each_active(|manifold, points| manifold.follow(points, rules, bodies, dt, sweep));
                let points = batch.colors.iter().flat_map(|color| &color.points);
                batch.depth =
                    points.fold(0.0, |deepest, point| if -point.gap > deepest { -point.gap } else { deepest });
            }
        }
    }

    pub fn work_on_joint(&self, stage: Stage, joint: &mut Joint, ends: [&mut Body; 2]) {
        let Self { rules, solids, ref sweep, .. } = *self;
        match stage {
            Stage::Aim => joint.restart(rules, solids, ends, if sweep.is_warm { self.step_ratio } else { 0.0 }),
            Stage::Sweep { after_substep, .. } => {
                if after_substep && !sweep.is_warm {
                    joint.forget();
                }
                joint.visit(rules, ends, sweep);
            }
            Stage::Strike | Stage::Follow => {}
        }
    }

    pub fn work_on_pull(&self, stage: Stage, pull: &mut Pull, body: &mut Body) {
        match stage {
            Stage::Aim => pull.total = Vector3::zeros(),
            Stage::Sweep { after_substep, .. } => {
                if after_substep && !self.sweep.is_warm {
                    pull.total = Vector3::zeros();
                }
                pull.visit(self.rules, &self.solids[pull.body], body, &self.settings);
            }
            Stage::Strike | Stage::Follow => {}
        }
    }

    fn aim(&self, batch: &mut Batch, bodies: &mut [Body], tracks: &[Track]) {
        let Self { rules, ref response, step_ratio, sweep: Sweep { friction, is_warm, .. }, .. } = *self;
        batch.impacts.clear();
        for (index, color) in batch.colors.iter_mut().enumerate() {
            for place in 0..color.manifolds.len() {
                let (manifold, points) = color.get_mut(place);
                manifold.is_active = manifold.slots().iter().any(|&slot| tracks[slot].is_awake);
                if !manifold.is_active {
                    continue;
                }
                if points.iter_mut().map(|point| point.aim(rules, response)).fold(0.0, f64::max) > IMPACT {
                    batch.impacts.push((index, place));
                }
                let (old, normal) = (manifold.contact.impulse(), manifold.contact.normal);
                let guess =
                    if is_warm { rules.warm_start(old, step_ratio, normal, friction) } else { Impulse::default() };
                manifold.restart(points, rules, bodies, guess);
            }
        }
    }
}
