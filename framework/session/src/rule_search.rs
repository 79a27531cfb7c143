//! Finds out which of a homework's rules a scene calls.
//!
//! A second worker plays the scene with every rule unwritten. Each rule that it then asks for is given back.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use authoring::draw::picture::View;
use authoring::rules::Swap;
use authoring::{Fault, FaultKind};
use host::{Host, Limits};

use super::{HistoryBudget, Session};

/// How far past the present the scene is played, in real seconds: long enough for a first bounce.
const LOOK_AHEAD: f64 = 8.0;
/// A heavy scene is given up on after this long.
const PATIENCE: Duration = Duration::from_secs(20);
/// The scene is drawn this many times on the way, since drawing may call rules too.
const STOPS: u64 = 16;

impl Session {
    /// Sends the id of each rule that this run calls, under its input so far, or will call in the next few seconds.
    /// The search runs on a thread of its own, and closes the channel when it is over.
    pub fn search_for_rules(&self) -> Receiver<String> {
        let (found, receiver) = mpsc::channel();
        let (program, info, document) = (self.program.clone(), self.info.clone(), self.edits.current.clone());
        let (params, events) = (self.first_params.clone(), self.timeline.events.clone());
        let (origin, first_frame, timing) = (self.origin.clone(), self.first_frame, self.status.timing);
        let ahead = self.status.frame.saturating_add((LOOK_AHEAD * timing.pace / timing.dt) as u64);
        let last = if timing.is_animation { self.end() } else { ahead.min(timing.last_frame.unwrap_or(u64::MAX)) };
        std::thread::spawn(move || -> Result<(), Fault> {
            let host = Host::start(&program, Limits { output: 0, ..Limits::default() })?;
            let budget = HistoryBudget { checkpoints: 0, history: 0, stride: 1 };
            let mut scout = Self::loaded(&program, host, info, document, params, budget)?;
            scout.swaps =
                scout.catalog().rules.iter().map(|rule| Swap { rule: rule.id.clone(), variant: None }).collect();
            (scout.origin, scout.first_frame, scout.timeline.events) = (origin, first_frame, events);
            scout.give_back_rules(last, &found);
            Ok(())
        });
        receiver
    }

    fn give_back_rules(&mut self, last: u64, found: &Sender<String>) {
        let deadline = Instant::now() + PATIENCE;
        while let Some(rule) = self.first_missing_rule(last, deadline) {
            let Some(index) = self.swaps.iter().position(|swap| swap.rule == rule) else { return };
            self.swaps.remove(index);
            if found.send(rule).is_err() {
                return;
            }
        }
    }

    /// Plays from the start, until the scene asks for a rule that is unwritten.
    fn first_missing_rule(&mut self, last: u64, deadline: Instant) -> Option<String> {
        self.status.frame = 0;
        self.reload(true);
        let view = View { interactive: true, ..View::new(self.status.camera, [640.0, 480.0].into()) };
        for frame in (0..=STOPS).map(|stop| last / STOPS * stop + last % STOPS * stop / STOPS) {
            if self.fault.is_none() {
                self.seek_for(frame, deadline.checked_duration_since(Instant::now())?);
            }
            if let Some(fault) = self.fault.clone().or_else(|| self.draw(&view).fault) {
                return fault.rule.filter(|_| fault.kind == FaultKind::Unwritten);
            }
            if let Some(skipped) = self.status.skipped.first() {
                return Some(skipped.clone());
            }
        }
        None
    }
}
