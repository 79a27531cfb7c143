//! Answers the requests about one scene, whatever its type.

use std::time::{Duration, Instant};

use anyhow::Result;
use base::process::note;
use base::rules::Rule;

use super::erased::AnyRun;
use crate::fault::{self, catch};
use crate::protocol::{Opaque, Progress, Reply, Row, SceneRequest, Status};
use crate::{Fault, FaultKind, Input, Readouts};

/// A loaded scene, for the length of one request.
pub struct Stage<'a> {
    pub run: &'a mut dyn AnyRun,
    /// The document as the host last saw it.
    pub document: &'a mut Opaque,
    pub rules: &'static [Rule],
}

#[derive(Default)]
struct Outcome {
    rows: Vec<Row>,
    used: bool,
    edited: Option<Opaque>,
}

impl Stage<'_> {
    /// Says where the scene stands.
    pub fn report(&mut self) -> Reply {
        self.progress(FaultKind::Stopped, |_, _| Ok(()))
    }

    pub fn handle(&mut self, request: SceneRequest) -> Result<Reply> {
        Ok(match request {
            SceneRequest::Start => self.progress(FaultKind::BadInput, |stage, _| stage.run.start()),
            SceneRequest::SaveState => Reply::Bytes(self.run.save_state()?),
            SceneRequest::Restore { state, rules_changed } => {
                self.run.restore_state(&state, rules_changed)?;
                self.report()
            }
            SceneRequest::SetParams(values) => {
                self.run.set_params(&values)?;
                fault::forget_skipped();
                self.report()
            }
            SceneRequest::Advance { frame, stride, budget } => {
                self.progress(FaultKind::Stopped, |stage, out| stage.advance(frame, stride, budget, &mut out.rows))
            }
            SceneRequest::Jump(frame) => {
                self.progress(FaultKind::Stopped, |stage, out| stage.visit(frame, 1, &mut out.rows))
            }
            SceneRequest::Input(input) => self.progress(FaultKind::Stopped, |stage, out| stage.input(&input, out)),
            SceneRequest::Draw { view, .. } => Reply::Picture(self.run.draw(&view)),
            SceneRequest::Mesh => Reply::Mesh(self.run.mesh()),
            SceneRequest::Gltf { first, last } => {
                self.run.gltf(first, last).transpose()?.map_or(Reply::Done, |bytes| Reply::Bytes(bytes.into()))
            }
            SceneRequest::SaveDocument(path) => {
                self.run.save_document(&path)?;
                self.report()
            }
        })
    }

    /// Does `work`, and reports where that left the scene. An error from it becomes a fault of the given kind.
    fn progress(&mut self, kind: FaultKind, work: impl FnOnce(&mut Self, &mut Outcome) -> Result<()>) -> Reply {
        let mut outcome = Outcome::default();
        let worked = catch(self.rules, || work(self, &mut outcome));
        self.reply(kind, worked, outcome)
    }

    fn reply(&mut self, kind: FaultKind, worked: Result<Result<()>, Fault>, outcome: Outcome) -> Reply {
        let fault = match worked {
            Ok(result) => result.err().map(|error| Fault::new(kind, format!("{error:#}"))),
            Err(fault) => Some(fault),
        };
        let (status, readout_fault) = self.status();
        let Outcome { rows, used, edited } = outcome;
        let commands = self.run.take_commands();
        Reply::Progress(Box::new(Progress { status, rows, fault: fault.or(readout_fault), used, edited, commands }))
    }

    fn status(&self) -> (Status, Option<Fault>) {
        let (readouts, fault) = match catch(self.rules, || self.run.readouts(Readouts::named())) {
            Ok(readouts) => (readouts, None),
            Err(fault) => (Readouts::named(), Some(fault)),
        };
        let (frame, time) = self.run.now();
        let status = Status {
            frame,
            time,
            timing: self.run.timing(),
            camera: self.run.camera(),
            columns: readouts.names.unwrap_or_default(),
            readouts: readouts.values,
            plots: self.run.plots(),
            skipped: fault::skipped(self.rules),
            starts_paused: self.run.starts_paused(),
            stored_params: self.run.stored_params(),
            watched: self.run.watched(),
        };
        (status, fault)
    }

    fn advance(&mut self, last_frame: u64, stride: u64, budget: Duration, rows: &mut Vec<Row>) -> Result<()> {
        let (began, (present, _)) = (Instant::now(), self.run.now());
        for frame in present + 1..=last_frame {
            self.visit(frame, stride, rows)?;
            if began.elapsed() >= budget {
                break;
            }
        }
        Ok(())
    }

    fn visit(&mut self, frame: u64, stride: u64, rows: &mut Vec<Row>) -> Result<()> {
        note::set_frame(frame);
        self.run.go_to(frame)?;
        if frame.is_multiple_of(stride) {
            let (_, time) = self.run.now();
            rows.push(Row { frame, time, values: self.run.readouts(Readouts::default()).into_finite()? });
        }
        Ok(())
    }

    fn input(&mut self, input: &Input, outcome: &mut Outcome) -> Result<()> {
        outcome.used = self.run.input(input);
        if let Some(document) = self.run.touched_document()?.filter(|document| document != self.document) {
            self.document.clone_from(&document);
            outcome.edited = Some(document);
            if !self.run.timing().is_animation {
                self.run.rewind_clock();
            }
        }
        Ok(())
    }
}
