//! Moving a session through time: stepping, seeking, recording input, and finding the way back after a fault.

use std::time::{Duration, Instant};

use super::timeline::{Checkpoint, Event};
use super::{FILE_LIMIT, STEP_LIMIT, Session};
use authoring::params::Effect;
use authoring::protocol::{Opaque, Progress, Reply, Request, Row, SceneRequest};
use authoring::{Fault, Input};
use host::{Host, Limits, Printing};

/// The longest that a worker steps before it reports back.
const SLICE: Duration = Duration::from_millis(15);

impl Session {
    /// Moves towards `frame` for about `budget`, so that a long replay can show progress and be interrupted.
    /// Returns whether there is nothing more to do: it has arrived, or has met a [`fault`](Self::fault).
    pub fn seek_for(&mut self, frame: u64, budget: Duration) -> bool {
        let frame = frame.max(self.first_frame);
        if frame == self.status.frame {
            return true;
        }
        self.fault = None;
        if self.status.timing.is_animation {
            self.status.frame = frame;
            self.guarded(Self::show_again);
            return true;
        }
        if let Err(fault) = self.revive().and_then(|()| self.replay_towards(frame, budget)) {
            // The failed step may have left the state half updated, so go back to the frame before it.
            let failed = if fault.is_fatal() { self.host.noted_frame() } else { self.status.frame };
            self.status.frame = failed.min(frame).saturating_sub(1).max(self.first_frame);
            self.fault = Some(fault);
            self.host.set_printing(Printing::Hidden);
            let _ = self.recover();
            self.host.set_printing(Printing::Limited);
        }
        self.status.frame == frame || self.fault.is_some()
    }

    /// Goes to `frame`, however long that takes.
    pub fn seek(&mut self, frame: u64) -> Result<(), Fault> {
        self.seek_for(frame, Duration::MAX);
        self.fault.clone().map_or(Ok(()), Err)
    }

    /// Gives the worker the scene afresh, and forgets everything that was computed.
    pub(super) fn reload(&mut self, rules_changed: bool) {
        self.epoch += 1;
        self.timeline.void_checkpoints();
        self.history.clear();
        let frame = self.status.frame;
        self.fault = self.load().and_then(|()| self.begin(frame, rules_changed)).err();
    }

    /// Replaces a worker that has died, and brings the new one to the present frame.
    pub(super) fn revive(&mut self) -> Result<(), Fault> {
        if self.host.is_alive() { Ok(()) } else { self.recover() }
    }

    /// Does `work` with a live worker, and keeps any fault.
    pub(super) fn guarded(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Fault>) {
        if let Err(fault) = self.revive().and_then(|()| work(self)) {
            self.fault = Some(fault);
        }
    }

    /// Poses an animation at the present frame.
    pub(super) fn show_again(&mut self) -> Result<(), Fault> {
        self.origin_is_stale = true;
        self.ask(SceneRequest::Jump(self.status.frame))?;
        self.fault = None;
        Ok(())
    }

    /// Copies an animation's state out of the worker, which may be lost at any time. It can be large, so this is for
    /// pauses rather than for every frame.
    pub fn keep_animation_state(&mut self) {
        if std::mem::take(&mut self.origin_is_stale) && self.host.is_alive() {
            self.origin = self.save_state().ok().or(self.origin.take());
        }
    }

    /// Applies what the user has just done, and adds it to the timeline. Returns whether the scene used it.
    pub(super) fn record(&mut self, event: Event) -> bool {
        let mut used = false;
        self.guarded(|session| {
            let frame = session.status.frame;
            let progress = session.apply(&event).inspect_err(|_| {
                if !session.status.timing.is_animation {
                    session.status.frame = frame;
                    let _ = session.recover();
                }
            })?;
            used = progress.used || matches!(event, Event::Set(..));
            session.has_new_input |= used;
            session.commands.extend(progress.commands);
            let (edited, is_animation) = (progress.edited.is_some(), session.status.timing.is_animation);
            if edited && !is_animation {
                let mut prelude = session.prelude.take().unwrap_or_else(|| session.beginning());
                let log = session.timeline.log().take_while(|(logged, _)| *logged <= frame);
                prelude.events.extend(log.chain([(frame, event.clone())]));
                session.prelude = Some(prelude);
            }
            if let Some(document) = progress.edited {
                session.edits.current = document;
            }
            session.epoch += u64::from(edited || used && is_animation);
            if is_animation {
                if edited {
                    session.history.clear();
                }
                return if used || edited { session.show_again() } else { Ok(()) };
            }
            if edited {
                session.first_params = session.params.clone();
                session.origin = Some(session.save_state()?);
                session.timeline.clear();
                session.history.clear();
                session.fault = None;
                session.note_first_frame()?;
            } else if used {
                session.branch_with(event)?;
            }
            Ok(())
        });
        used
    }

    fn branch_with(&mut self, event: Event) -> Result<(), Fault> {
        let frame = self.status.frame;
        let is_pointer = matches!(event, Event::Input(Input::Pointer(_)));
        let release =
            self.timeline.branch_at(frame).filter(|_| !is_pointer).map(|pointer| Event::Input(Input::Pointer(pointer)));
        self.history.forget_after(frame);
        self.timeline.events.entry(frame).or_default().extend([event].into_iter().chain(release.clone()));
        release.map_or(Ok(()), |release| self.apply(&release).map(drop))
    }

    fn apply(&mut self, event: &Event) -> Result<Box<Progress>, Fault> {
        match event {
            Event::Input(input) => self.ask(SceneRequest::Input(input.clone())),
            Event::Set(name, value) => {
                if let Some(index) = self.info.params.iter().position(|param| param.name == *name) {
                    self.params[index] = value.clone();
                }
                self.ask(SceneRequest::SetParams(self.params.clone()))
            }
        }
    }

    fn apply_logged_events(&mut self) -> Result<(), Fault> {
        let events = self.timeline.events.get(&self.status.frame).cloned().unwrap_or_default();
        events.iter().try_for_each(|event| self.apply(event).map(drop))
    }

    fn load(&mut self) -> Result<(), Fault> {
        if !self.host.is_alive() {
            self.host = Host::start(&self.program, Limits::default())?;
        }
        self.host.ask(&Request::Swap(self.swaps.clone()), STEP_LIMIT)?;
        let (scene, document) = (self.info.id.clone(), self.edits.current.clone());
        self.host.ask(&Request::Load { scene, document, params: self.first_params.clone() }, FILE_LIMIT).map(drop)
    }

    /// Starts a loaded scene: a simulation at frame 0, an animation at `frame`.
    fn begin(&mut self, frame: u64, rules_changed: bool) -> Result<(), Fault> {
        self.params = self.first_params.clone();
        self.status.frame = 0;
        let restored = self.origin.clone().map(|state| self.ask(SceneRequest::Restore { state, rules_changed }));
        // A stored state cannot be read once the scene's own code has changed.
        if restored.is_none_or(|result| result.is_err() && self.host.is_alive()) {
            self.ask(SceneRequest::Start)?;
        }
        if self.status.timing.is_animation {
            self.status.frame = frame;
            return self.show_again();
        }
        self.note_first_frame()?;
        self.apply_logged_events()
    }

    fn note_first_frame(&mut self) -> Result<(), Fault> {
        self.history.add(Row {
            frame: self.status.frame,
            time: self.status.time,
            values: self.status.readouts.clone(),
        });
        self.take_checkpoint()
    }

    /// Rebuilds the worker's state at the present frame without repeating what went wrong.
    fn recover(&mut self) -> Result<(), Fault> {
        let frame = self.status.frame;
        self.load()?;
        if self.status.timing.is_animation {
            self.ask(
                self.origin
                    .clone()
                    .map_or(SceneRequest::Start, |state| SceneRequest::Restore { state, rules_changed: false }),
            )?;
            self.status.frame = frame;
        } else if self.timeline.checkpoint_for(frame).is_some() {
            self.restore(frame)?;
            self.replay_towards(frame, Duration::MAX)?;
        }
        Ok(())
    }

    fn replay_towards(&mut self, target: u64, budget: Duration) -> Result<(), Fault> {
        let began = Instant::now();
        match self.timeline.checkpoint_for(target) {
            None => self.begin(0, false)?,
            // The very next frame is computed even if it has a checkpoint, so that its rules print.
            Some((nearest, _)) if target < self.status.frame || nearest > self.status.frame + 1 => {
                self.restore(target)?
            }
            Some(_) => {}
        }
        while self.status.frame < target {
            let frame = self.timeline.next_stop_after(self.status.frame).map_or(target, |stop| stop.min(target));
            let slice_began = Instant::now();
            self.ask(SceneRequest::Advance { frame, stride: self.history.stride(), budget: budget.min(SLICE) })?;
            if self.timeline.arrive(self.status.frame, slice_began.elapsed()) {
                self.take_checkpoint()?;
            }
            self.apply_logged_events()?;
            if began.elapsed() >= budget {
                break;
            }
        }
        Ok(())
    }

    /// Goes to the last checkpoint at or before `frame`.
    pub(super) fn restore(&mut self, frame: u64) -> Result<(), Fault> {
        let Some((_, Checkpoint { state, params })) = self.timeline.checkpoint_for(frame) else { return Ok(()) };
        for ((value, stored), info) in self.params.iter_mut().zip(params).zip(&self.info.params) {
            if info.effect != Effect::View {
                value.clone_from(stored);
            }
        }
        let restore = SceneRequest::Restore { state: state.clone(), rules_changed: false };
        // Readouts may not make sense until the state and the parameters are both in place.
        self.host.ask(&Request::Scene(SceneRequest::SetParams(self.params.clone())), STEP_LIMIT)?;
        self.ask(restore)?;
        self.apply_logged_events()
    }

    fn take_checkpoint(&mut self) -> Result<(), Fault> {
        let began = Instant::now();
        let checkpoint = Checkpoint { state: self.save_state()?, params: self.params.clone() };
        self.timeline.keep(self.status.frame, checkpoint, began.elapsed());
        Ok(())
    }

    pub(super) fn save_state(&mut self) -> Result<Opaque, Fault> {
        match self.host.ask(&Request::Scene(SceneRequest::SaveState), FILE_LIMIT)? {
            Reply::Bytes(state) => Ok(state),
            _ => Err(self.host.garbled()),
        }
    }
}
