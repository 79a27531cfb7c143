//! Keeps a fork at its leader's time, under its leader's input, although either may change its step on the way.

use std::collections::BTreeMap;
use std::time::Duration;

use authoring::params::{Effect, Value};
use authoring::protocol::{Reply, Request, SceneRequest};

use super::{Event, Fork, ForkPoint, STEP_LIMIT, Session};

/// A span of the two runs in which neither changes its step.
#[derive(Clone, Copy)]
struct Span {
    leader_frame: u64,
    leader_dt: f64,
    fork_frame: u64,
    fork_dt: f64,
    /// How far the leader's time is past the fork's at those frames (s). It is less than one of the fork's steps.
    lead: f64,
}

impl Span {
    /// The span that begins at one of the leader's later frames, and at the fork's frame that is nearest in time.
    fn at(self, leader_frame: u64) -> Self {
        let elapsed = self.lead + leader_frame.saturating_sub(self.leader_frame) as f64 * self.leader_dt;
        let steps = (elapsed / self.fork_dt).round() as u64;
        Self { leader_frame, fork_frame: self.fork_frame + steps, lead: elapsed - steps as f64 * self.fork_dt, ..self }
    }
}

impl Fork {
    /// Works for about `budget` towards the leader's time, under the leader's input. Returns whether it is there.
    pub fn follow(&mut self, leader: &Session, moment: &ForkPoint, budget: Duration) -> bool {
        let is_animation = leader.status.timing.is_animation;
        for (param, (index, value)) in leader.info.params.iter().zip(leader.params.iter().enumerate()) {
            let is_logged = param.effect != Effect::View && !is_animation;
            if !is_logged && !self.variation.sets(&param.name) && self.session.params[index] != *value {
                self.session.set(&param.name, value.clone());
            }
        }
        let mut frame = if is_animation {
            (leader.status.time / self.session.status.timing.dt).round() as u64
        } else {
            self.copy_input(leader, moment)
        };
        if !self.variation.settings.is_empty() {
            frame = frame.min(self.session.status.timing.last_frame.unwrap_or(u64::MAX));
        }
        // Trying again at every frame would only repeat the fault.
        let is_stuck = !is_animation && self.session.fault.is_some() && frame > self.session.status.frame;
        is_stuck || self.session.seek_for(frame, budget)
    }

    /// Takes on the leader's events, each at its own time. Returns the frame that matches the leader's present one.
    fn copy_input(&mut self, leader: &Session, moment: &ForkPoint) -> u64 {
        let (first, present) = (moment.frame, leader.status.frame);
        let mut span =
            Span { leader_frame: first, leader_dt: moment.dt, fork_frame: first, fork_dt: self.first_dt, lead: 0.0 };
        let (mut params, mut changes, mut matching) = (self.first_params.clone(), 0, span.at(present).fork_frame);
        let mut events: BTreeMap<u64, Vec<Event>> = BTreeMap::new();
        // The leader's step is known only as far as it has been.
        for (&frame, logged) in leader.timeline.events.range(first..=leader.timeline.end.max(first)) {
            let new = logged.iter().skip(if frame == first { moment.events_done } else { 0 });
            let is_shared = |event: &&Event| !matches!(event, Event::Set(name, _) if self.variation.sets(name));
            let shared: Vec<_> = new.filter(is_shared).cloned().collect();
            let here = span.at(frame);
            if let Some(&leader_dt) = leader.timeline.steps.get(&frame) {
                shared.iter().for_each(|event| event.change(&leader.info.params, &mut params));
                let fork_dt = if self.variation.settings.is_empty() { leader_dt } else { self.dt_of(changes, &params) };
                (span, changes) = (Span { leader_dt, fork_dt, ..here }, changes + 1);
                if frame < present {
                    matching = span.at(present).fork_frame;
                }
            }
            if !shared.is_empty() {
                events.entry(here.fork_frame).or_default().extend(shared);
            }
        }
        self.session.adopt(events);
        matching
    }

    /// The fork's step after its `change`th change of parameters. Only the scene knows how one follows from the other.
    fn dt_of(&mut self, change: usize, params: &[Value]) -> f64 {
        if let Some((_, dt)) = self.steps.get(change).filter(|(known, _)| known == params) {
            return *dt;
        }
        let session = &mut self.session;
        let _ = session.revive();
        let own = session.params.clone();
        let mut set = |params| session.host.ask(&Request::Scene(SceneRequest::SetParams(params)), STEP_LIMIT);
        let (tried, _) = (set(params.to_vec()), set(own));
        let dt = if let Ok(Reply::Progress(progress)) = tried { progress.status.timing.dt } else { self.first_dt };
        self.steps.truncate(change);
        self.steps.push((params.to_vec(), dt));
        dt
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
