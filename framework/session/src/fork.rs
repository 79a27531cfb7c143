//! Other runs that leave a session at one moment and then follow its clock and its input.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{Event, HistoryBudget, Session};
use authoring::params::{self, Effect, Value};
use authoring::protocol::Opaque;
use authoring::rules::Swap;
use authoring::{Fault, FaultKind};
use base::Program;
use host::{Host, Limits};

const FORK_BUDGET: HistoryBudget = HistoryBudget { checkpoints: 64 << 20, history: 16 << 20, stride: 1 };

/// How a fork differs from the run that it left.
#[derive(Debug, Clone, Default, PartialEq)]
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
    time: f64,
    dt: f64,
    /// `None` at the very start, where forks may differ in their initial conditions too.
    state: Option<Opaque>,
    params: Vec<Value>,
    /// How many of this frame's events the state already includes.
    events_done: usize,
    epoch: u64,
}

impl ForkPoint {
    pub fn is_start(&self) -> bool {
        self.state.is_none()
    }

    /// False once the session has been reset or edited, or has taken another course before this moment.
    pub fn is_in_past_of(&self, session: &Session) -> bool {
        self.epoch == session.epoch && self.frame <= session.end()
    }
}

pub struct Fork {
    pub session: Session,
    variation: Variation,
}

impl Session {
    pub fn moment(&mut self) -> Result<ForkPoint, Fault> {
        self.revive()?;
        let (status, epoch) = (&self.status, self.epoch);
        let (frame, time) = if status.timing.is_animation { (0, 0.0) } else { (status.frame, status.time) };
        let start = ForkPoint {
            frame,
            time,
            dt: status.timing.dt,
            state: None,
            params: self.first_params.clone(),
            events_done: 0,
            epoch,
        };
        if frame == 0 && self.origin.is_none() {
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
            Self::loaded(program, host, self.info.clone(), self.edits.current.clone(), params, FORK_BUDGET)?;
        let kept = self.swaps.iter().filter(|swap| variation.swaps.iter().all(|own| own.rule != swap.rule));
        session.swaps = kept.chain(&variation.swaps).cloned().collect();
        (session.origin, session.first_frame) = (moment.state.clone(), moment.frame);
        session.reload(true);
        let refused = session.fault.take_if(|fault| fault.kind == FaultKind::BadInput);
        refused.map_or(Ok(Fork { session, variation: variation.clone() }), Err)
    }
}

impl Fork {
    /// Works for about `budget` towards the leader's time, under the leader's input. Returns whether it is there.
    pub fn follow(&mut self, leader: &Session, moment: &ForkPoint, budget: Duration) -> bool {
        let timing = self.session.status.timing;
        for (index, param) in leader.info.params.iter().enumerate() {
            let is_logged = param.effect != Effect::View && !timing.is_animation;
            if !is_logged && !self.variation.sets(&param.name) && self.session.params[index] != leader.params[index] {
                self.session.set(&param.name, leader.params[index].clone());
            }
        }
        let frame_at = |time: f64| moment.frame + ((time - moment.time) / timing.dt).round() as u64;
        let mut events: BTreeMap<u64, Vec<Event>> = BTreeMap::new();
        for (&frame, logged) in leader.timeline.events.range(moment.frame..) {
            let new = logged.iter().skip(if frame == moment.frame { moment.events_done } else { 0 });
            let shared = new.filter(|event| !matches!(event, Event::Set(name, _) if self.variation.sets(name)));
            events
                .entry(frame_at(moment.time + (frame - moment.frame) as f64 * moment.dt))
                .or_default()
                .extend(shared.cloned());
        }
        self.session.adopt(events);
        let frame = frame_at(leader.status.time).min(timing.last_frame.unwrap_or(u64::MAX));
        // Trying again at every frame would only repeat the fault.
        let is_stuck = self.session.fault.is_some() && frame > self.session.status.frame;
        is_stuck || self.session.seek_for(frame, budget)
    }
}

impl Session {
    /// Takes `events` as the log, and goes back to where it first differs from the old one.
    pub(super) fn adopt(&mut self, events: BTreeMap<u64, Vec<Event>>) {
        let old = std::mem::replace(&mut self.timeline.events, events);
        let new = &self.timeline.events;
        let Some(&first) = old.keys().chain(new.keys()).filter(|frame| old.get(frame) != new.get(frame)).min() else {
            return;
        };
        self.timeline.forget_states_after(first);
        self.history.forget_after(first);
        if self.status.frame >= first {
            self.fault = None;
            self.guarded(|session| session.restore(first));
        }
    }
}
