//! A simulation's past: what the user did at each frame, and states from which to replay it.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use authoring::params::{ParamInfo, Value};
use authoring::protocol::Opaque;
use authoring::{Input, Phase, Pointer};

/// Something that the user did. It takes effect on arrival at its frame, before the next step.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Input(Input),
    Set(String, Value),
}

impl Event {
    /// Makes the change to the `values` of `params`, if the event is one.
    pub(super) fn change(&self, params: &[ParamInfo], values: &mut [Value]) {
        if let Self::Set(name, value) = self
            && let Some(index) = params.iter().position(|param| param.name == *name)
        {
            values[index] = value.clone();
        }
    }
}

/// The state on arrival at a frame, before that frame's events.
#[derive(Debug, Clone)]
pub struct Checkpoint {
    pub state: Opaque,
    pub params: Vec<Value>,
}

#[derive(Debug)]
pub struct Timeline {
    pub events: BTreeMap<u64, Vec<Event>>,
    /// The furthest frame simulated.
    pub end: u64,
    /// The time step from each frame at which a parameter was changed, as far as the `end`.
    pub steps: BTreeMap<u64, f64>,
    /// Each frame at which a future was dropped, in the order in which that happened.
    pub branches: Vec<u64>,
    checkpoints: BTreeMap<u64, Checkpoint>,
    room: usize,
    /// How much computing lies between checkpoints, which is the most that a seek has to repeat.
    spacing: Duration,
    since_last: Duration,
    /// If set, a checkpoint is also due at each multiple of this frame number.
    pub stride: Option<u64>,
}

impl Timeline {
    pub fn new(room: usize) -> Self {
        Self {
            events: BTreeMap::new(),
            end: 0,
            steps: BTreeMap::new(),
            branches: Vec::new(),
            checkpoints: BTreeMap::new(),
            room,
            spacing: Duration::from_millis(15),
            since_last: Duration::ZERO,
            stride: None,
        }
    }

    pub fn clear(&mut self) {
        *self = Self { stride: self.stride, ..Self::new(self.room) };
    }

    /// Forgets what the old rules computed, and keeps what the user did.
    pub fn void_checkpoints(&mut self) {
        *self = Self { events: std::mem::take(&mut self.events), stride: self.stride, ..Self::new(self.room) };
    }

    /// The last checkpoint at or before `frame`.
    pub fn checkpoint_for(&self, frame: u64) -> Option<(u64, &Checkpoint)> {
        self.checkpoints.range(..=frame).next_back().map(|(&frame, checkpoint)| (frame, checkpoint))
    }

    /// Counts the `work` that reached `frame`, and says whether a checkpoint is due there.
    pub fn arrive(&mut self, frame: u64, work: Duration) -> bool {
        if frame > self.end {
            self.end = frame;
            self.since_last += work;
        }
        let is_due = self.since_last >= self.spacing || self.stride.is_some_and(|stride| frame.is_multiple_of(stride));
        self.room > 0 && frame == self.end && is_due
    }

    /// Stores a checkpoint that took `cost` to make, and thins the others to stay within the room.
    pub fn keep(&mut self, frame: u64, checkpoint: Checkpoint, cost: Duration) {
        self.checkpoints.insert(frame, checkpoint);
        self.since_last = Duration::ZERO;
        // Large states are saved less often, so that saving stays a small part of the work.
        self.spacing = self.spacing.max((cost * 8).min(Duration::from_millis(400)));
        while self.bytes() > self.room && self.checkpoints.len() > 1 {
            let mut keep = false;
            self.checkpoints.retain(|_, _| {
                keep = !keep;
                keep
            });
            self.spacing = self.spacing.saturating_mul(2);
        }
    }

    pub fn bytes(&self) -> usize {
        self.checkpoints.values().map(|checkpoint| checkpoint.state.len()).sum()
    }

    pub fn checkpoint_frames(&self) -> impl Iterator<Item = u64> {
        self.checkpoints.keys().copied()
    }

    /// The next frame at which stepping must pause, for an event or for a checkpoint.
    pub fn next_stop_after(&self, frame: u64) -> Option<u64> {
        let event = self.events.range(frame + 1..).next().map(|(&frame, _)| frame);
        event.into_iter().chain(self.stride.map(|stride| (frame + 1).next_multiple_of(stride))).min()
    }

    /// Every event with its frame, in order.
    pub fn log(&self) -> impl Iterator<Item = (u64, Event)> {
        self.events.iter().flat_map(|(&frame, events)| events.iter().map(move |event| (frame, event.clone())))
    }

    pub fn forget_states_after(&mut self, frame: u64) {
        self.checkpoints.split_off(&(frame + 1));
        self.steps.split_off(&(frame + 1));
        self.end = self.end.min(frame);
    }

    /// Drops the future beyond `frame`. If that cuts a drag short, returns the release that would end it.
    pub fn branch_at(&mut self, frame: u64) -> Option<Pointer> {
        if frame < self.end {
            self.branches.push(frame);
        }
        self.forget_states_after(frame);
        if self.events.split_off(&(frame + 1)).is_empty() {
            return None;
        }
        let last = self.events.values().flatten().rev().find_map(|event| match event {
            Event::Input(Input::Pointer(pointer)) if !matches!(pointer.phase, Phase::Wheel(_)) => Some(*pointer),
            _ => None,
        });
        last.filter(|pointer| pointer.phase != Phase::Release)
            .map(|pointer| Pointer { phase: Phase::Release, ..pointer })
    }
}
