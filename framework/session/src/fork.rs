//! Other runs that leave a session at one moment and then follow its clock and its input.

use super::{HistoryBudget, Session};
use authoring::params::{self, Effect, Value};
use authoring::protocol::Opaque;
use authoring::rules::Swap;
use authoring::{Fault, FaultKind, Timing};
use base::Program;
use host::{Host, Limits};
use serde::{Deserialize, Serialize};

const FORK_BUDGET: HistoryBudget = HistoryBudget { checkpoints: 64 << 20, history: 16 << 20, stride: 1 };

/// How a fork differs from the run that it left.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Variation {
    /// Changes to parameters, each as `NAME=VALUE`.
    pub settings: Vec<String>,
    pub swaps: Vec<Swap>,
}

impl Variation {
    pub fn sets(&self, name: &str) -> bool {
        self.settings.iter().any(|setting| params::name_in(setting) == name)
    }
}

/// A session's state at one frame.
#[derive(Debug, Clone)]
pub struct ForkPoint {
    pub frame: u64,
    pub(super) dt: f64,
    /// `None` at the very start, where forks may differ in their initial conditions too.
    state: Option<Opaque>,
    params: Vec<Value>,
    /// How many of this frame's events the state already includes.
    pub(super) events_done: usize,
    epoch: u64,
    /// How many times the timeline had branched.
    branches: usize,
    is_animation: bool,
}

impl ForkPoint {
    /// Whether a fork from here can have other initial conditions.
    pub fn is_start(&self) -> bool {
        self.state.is_none() || self.is_animation
    }

    /// False once the session has been reset or edited, or has taken another course before this moment.
    pub fn is_in_past_of(&self, session: &Session) -> bool {
        let mut later_branches = session.timeline.branches.iter().skip(self.branches);
        self.epoch == session.epoch && later_branches.all(|&frame| frame >= self.frame)
    }
}

pub struct Fork {
    pub session: Session,
    pub(super) variation: Variation,
    /// The parameters with which it left, and the step that they gave.
    pub(super) first_params: Vec<Value>,
    pub(super) first_dt: f64,
    /// The parameters after each of its changes, with the step that they give.
    pub(super) steps: Vec<(Vec<Value>, f64)>,
}

impl Session {
    pub fn moment(&mut self) -> Result<ForkPoint, Fault> {
        self.revive()?;
        let Timing { dt, is_animation, .. } = self.status.timing;
        let (frame, epoch) = (if is_animation { 0 } else { self.status.frame }, self.epoch);
        let (params, branches) = (self.first_params.clone(), self.timeline.branches.len());
        let start = ForkPoint { frame, dt, state: None, params, events_done: 0, epoch, branches, is_animation };
        if frame == 0 && self.origin.is_none() && !(is_animation && self.has_new_input) {
            return Ok(start);
        }
        let events_done = self.timeline.events.get(&frame).map_or(0, Vec::len);
        Ok(ForkPoint { state: Some(self.save_state()?), params: self.params.clone(), events_done, ..start })
    }

    /// A run of `program` that leaves this one at `moment`.
    pub fn fork(&self, moment: &ForkPoint, program: &Program, variation: &Variation) -> Result<Fork, Fault> {
        let params =
            params::changed(&self.info.params, moment.params.clone(), &variation.settings).map_err(Fault::bad_input)?;
        let host = Host::start(program, Limits::default())?;
        let mut session =
            Self::loaded(program, host, self.info.clone(), self.edits.current.clone(), params.clone(), FORK_BUDGET)?;
        let kept = self.swaps.iter().filter(|swap| variation.swaps.iter().all(|own| own.rule != swap.rule));
        session.swaps = kept.chain(&variation.swaps).cloned().collect();
        let restarts =
            self.info.params.iter().any(|param| param.effect == Effect::Restart && variation.sets(&param.name));
        session.origin = moment.state.clone().filter(|_| !(moment.is_animation && restarts));
        session.first_frame = moment.frame;
        session.reload(*program != self.program || session.swaps != self.swaps);
        if let Some(refusal) = session.fault.take_if(|fault| fault.kind == FaultKind::BadInput) {
            return Err(refusal);
        }
        let (variation, first_dt) = (variation.clone(), session.status.timing.dt);
        Ok(Fork { session, variation, first_params: params, first_dt, steps: Vec::new() })
    }
}
