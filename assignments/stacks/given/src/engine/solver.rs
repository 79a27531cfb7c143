//! The loop of substeps and sweeps: sequential impulses. `stage.rs` has what is done at each stage of it.

use super::batch::take_turn;
use super::stage::{Solver, Stage};
use super::track::Track;
use super::{Settings, World, two_of};
use crate::{Body, Response, Rules, Vector3};

/// The share of an overlap, or of a joint's error, that one step undoes.
const CORRECTION: f64 = 0.2;
/// How much of its push a contact forgets in a step. That makes it a very stiff spring, and a tall stack would sway
/// ever further if this were not greater than `CORRECTION`.
const FORGETTING: f64 = 0.3;
const BOUNCE_THRESHOLD: f64 = 1.0;
const MAX_PUSH: f64 = 2.0;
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
    ///
    /// Every contact goes through each stage before any goes through the next. In a big world, the even batches begin
    /// one stage and the odd ones the next. So in one turn a batch ends a stage and begins another, while its contacts
    /// are in the cache, and the threads meet only once for each stage.
    pub(super) fn solve(&mut self, rules: &Rules, settings: &Settings) {
        let (settings, sweep, response) = plan(rules, settings);
        let step_ratio = self.last_settings.map_or(1.0, |last| settings.substep() / last.substep());
        let Self { solids, bodies, joints, pull, slabs, batches, slots, tracks, .. } = self;
        let solver = Solver { rules, settings, sweep, response, step_ratio, solids, bodies, slabs };
        let Some((last, others)) = batches.split_last_mut() else { return };
        slots.resize(last.span.len(), Body::default());
        tracks.resize(last.span.len(), Track::default());

        let mut before = None;
        for (turn, stage) in Stage::all(&settings).map(Some).chain([None]).enumerate() {
            if !others.is_empty() {
                take_turn(turn, others, (slots, tracks), |batch, bodies, tracks| {
                    if let Some(before) = before {
                        solver.work(before, batch, bodies, tracks);
                    }
                    if let Some(stage) = stage {
                        solver.prepare(stage, batch.span.start, bodies, tracks);
                        solver.work(stage, batch, bodies, tracks);
                    }
                });
            }
            let Some(stage) = stage else { break };
            if others.is_empty() {
                solver.prepare(stage, 0, slots, tracks);
            }
            if let Some(pull) = pull {
                solver.work_on_pull(stage, pull, &mut slots[slabs.slot_of(pull.body, 0)]);
            }
            for joint in joints.iter_mut() {
                let ends = two_of(slots, joint.bodies.map(|body| slabs.slot_of(body, 0)));
                solver.work_on_joint(stage, joint, ends);
            }
            // Contacts come after joints, so that they have the last word.
            solver.work(stage, last, slots, tracks);
            before = Some(stage);
        }
    }
}

/// The settings with the number of sweeps that are really made, and what follows from them.
fn plan(rules: &Rules, settings: &Settings) -> (Settings, Sweep, Response) {
    let Settings { friction, restitution, rolling, dt, substeps, .. } = *settings;
    let is_written = || authoring::attempt(|| rules.warm_start(Vector3::y(), 1.0, Vector3::y(), 0.5)).is_some();
    let is_warm = settings.warm_start && is_written();
    let sweeps = settings.sweeps * if settings.warm_start && !is_warm { COLD_SWEEPS } else { 1 };
    let kept = 1.0 - FORGETTING / (substeps * sweeps) as f64;
    (
        Settings { sweeps, ..*settings },
        Sweep { friction, rolling, kept, rate: CORRECTION / dt, is_warm },
        Response { dt, restitution, bounce_threshold: BOUNCE_THRESHOLD, correction: CORRECTION, max_push: MAX_PUSH },
    )
}
