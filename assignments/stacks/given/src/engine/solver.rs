//! The loop of substeps and sweeps: sequential impulses.

use super::batch::in_turns;
use super::manifold::Manifold;
use super::track::Track;
use super::{Joint, PIECE, Settings, World, two_of};
use crate::{Body, Impulse, Response, Rules, Vector3};

/// The share of an overlap, or of a joint's error, that one step undoes.
const CORRECTION: f64 = 0.2;
/// How much of its push a contact forgets in a step. That makes it a very stiff spring, and a tall stack would sway
/// ever further if this were not greater than `CORRECTION`.
const FORGETTING: f64 = 0.3;
const BOUNCE_THRESHOLD: f64 = 1.0;
const MAX_PUSH: f64 = 2.0;
/// A contact that must change its velocity by more than this is an impact, rather than a steady load (m/s).
const IMPACT: f64 = 0.5;
/// An impact is visited this many times before the first sweep, so that a fast body stops before it has sunk in.
const IMPACT_VISITS: usize = 3;
/// Until `warm-start` is written, a scene that asks for it gets this many times the sweeps instead.
const COLD_SWEEPS: usize = 10;

/// What every visit of one step has in common.
pub struct Sweep {
    pub friction: f64,
    pub rolling: f64,
    /// The share of a total that counts at the next visit.
    pub kept: f64,
    /// How quickly errors of position are undone (1/s).
    pub rate: f64,
    pub is_warm: bool,
}

impl World {
    /// Finds the velocities at the end of the step, which it leaves in `tracks`, and their means, in `slots`.
    pub(super) fn solve(&mut self, rules: &Rules, settings: &Settings) {
        let Settings { friction, rolling, dt, substeps, .. } = *settings;
        let is_written = || authoring::attempt(|| rules.warm_start(Vector3::y(), 1.0, Vector3::y(), 0.5)).is_some();
        let is_warm = settings.warm_start && is_written();
        let sweeps = settings.sweeps * if settings.warm_start && !is_warm { COLD_SWEEPS } else { 1 };
        let kept = 1.0 - FORGETTING / (substeps * sweeps) as f64;
        let sweep = Sweep { friction, rolling, kept, rate: CORRECTION / dt, is_warm };

        self.fill_slots(settings);
        let has_impacts = self.begin(rules, settings, is_warm);
        for _ in (0..IMPACT_VISITS).filter(|_| has_impacts) {
            let sweep = Sweep { kept: 1.0, ..sweep };
            in_turns(&mut self.batches, &mut self.slots, &|batch, bodies| {
                batch.for_each_impact(|manifold, points| manifold.visit(points, rules, bodies, &sweep));
            });
        }
        (0..sweeps).for_each(|_| self.sweep(rules, settings, &sweep));
        for _ in 1..substeps {
            self.for_each_slot(settings, |track, body, settings| track.carry_on(body, is_warm, settings));
            if !is_warm {
                self.forget_totals();
            } else if has_impacts {
                // An impact happens once. Repeating it would add a bounce that nobody asked for.
                in_turns(&mut self.batches, &mut self.slots, &|batch, bodies| {
                    batch.for_each_impact(|manifold, points| manifold.undo(points, rules, bodies));
                });
            }
            (0..sweeps).for_each(|_| self.sweep(rules, settings, &sweep));
        }
        self.for_each_slot(settings, Track::end);
        parallel::for_each(&mut self.batches, |batch| {
            let travel = &self.slots[batch.span.clone()];
            batch.for_each_active(|manifold, points| manifold.follow(points, rules, travel, dt, &sweep));
        });
    }

    /// Copies each body to its slot, and begins its first substep.
    fn fill_slots(&mut self, settings: &Settings) {
        let occupants = &self.slabs.occupants;
        self.slots.resize(occupants.len(), Body::default());
        self.tracks.resize(occupants.len(), Track::default());
        let pieces = self.slots.chunks_mut(PIECE).zip(self.tracks.chunks_mut(PIECE)).zip(occupants.chunks(PIECE));
        parallel::for_each(pieces, |((slots, tracks), occupants)| {
            for ((slot, track), occupant) in slots.iter_mut().zip(tracks).zip(occupants) {
                let index = occupant.map(|index| index as usize);
                *slot = index.map_or_else(Body::default, |index| self.bodies[index]);
                *track = Track::begin(slot, index.is_some_and(|index| self.solids[index].is_awake()), settings);
            }
        });
    }

    #[inline]
    fn for_each_slot(&mut self, settings: &Settings, work: impl Fn(&mut Track, &mut Body, &Settings) + Sync) {
        parallel::for_each(self.tracks.chunks_mut(PIECE).zip(self.slots.chunks_mut(PIECE)), |(tracks, bodies)| {
            // With a copy of its own, the loop need not work out the length of a substep for each body.
            let settings = *settings;
            tracks.iter_mut().zip(bodies).for_each(|(track, body)| work(track, body, &settings));
        });
    }

    /// Sets each contact's targets, and gives the bodies its first guess. Returns whether any is an impact.
    fn begin(&mut self, rules: &Rules, settings: &Settings, is_warm: bool) -> bool {
        let Settings { dt, restitution, friction, .. } = *settings;
        let response = Response {
            dt,
            restitution,
            bounce_threshold: BOUNCE_THRESHOLD,
            correction: CORRECTION,
            max_push: MAX_PUSH,
        };
        let step_ratio = self.last_settings.map_or(1.0, |last| settings.substep() / last.substep());
        if let Some(pull) = &mut self.pull {
            pull.total = Vector3::zeros();
        }
        for joint in &mut self.joints {
            let bodies = two_of(&mut self.slots, joint.bodies.map(|body| self.slabs.slot_of(body, 0)));
            joint.restart(rules, &self.solids, bodies, if is_warm { step_ratio } else { 0.0 });
        }
        in_turns(&mut self.batches, &mut self.slots, &|batch, bodies| {
            let tracks = &self.tracks[batch.span.clone()];
            batch.impacts.clear();
            for (index, color) in batch.colors.iter_mut().enumerate() {
                for place in 0..color.manifolds.len() {
                    let (manifold, points) = color.get_mut(place);
                    manifold.is_active = manifold.slots().iter().any(|&slot| tracks[slot].is_awake);
                    if !manifold.is_active {
                        continue;
                    }
                    if points.iter_mut().map(|point| point.aim(rules, &response)).fold(0.0, f64::max) > IMPACT {
                        batch.impacts.push((index, place));
                    }
                    let (old, normal) = (manifold.contact.impulse(), manifold.contact.normal);
                    let guess =
                        if is_warm { rules.warm_start(old, step_ratio, normal, friction) } else { Impulse::default() };
                    manifold.restart(points, rules, bodies, guess);
                }
            }
        });
        self.batches.iter().any(|batch| !batch.impacts.is_empty())
    }

    /// Visits everything once. Contacts come last, so that they have the last word.
    fn sweep(&mut self, rules: &Rules, settings: &Settings, sweep: &Sweep) {
        if let Some(pull) = &mut self.pull {
            pull.visit(rules, &self.solids[pull.body], &mut self.slots[self.slabs.slot_of(pull.body, 0)], settings);
        }
        for joint in &mut self.joints {
            let bodies = two_of(&mut self.slots, joint.bodies.map(|body| self.slabs.slot_of(body, 0)));
            joint.visit(rules, &self.solids, bodies, sweep);
        }
        in_turns(&mut self.batches, &mut self.slots, &|batch, bodies| {
            batch.for_each_active(|manifold, points| manifold.visit(points, rules, bodies, sweep));
        });
    }

    fn forget_totals(&mut self) {
        if let Some(pull) = &mut self.pull {
            pull.total = Vector3::zeros();
        }
        self.joints.iter_mut().for_each(Joint::forget);
        parallel::for_each(&mut self.batches, |batch| batch.for_each_active(Manifold::forget));
    }
}
