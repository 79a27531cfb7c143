//! Answers the requests about one scene, whatever its type.

use std::time::{Duration, Instant};

use anyhow::Result;
use base::blame::{self, catch};
use base::process::note;
use base::rules::Rule;

use super::erased::AnyRun;
use crate::draw::picture::{Picture, View};
use crate::protocol::{Opaque, Progress, Reply, Row, SceneRequest, Status};
use crate::sketch::Sketchbook;
use crate::{Fault, FaultKind, Input, Readouts, Timing};

/// A loaded scene, for the length of one request.
pub struct Stage<'a> {
    pub run: &'a mut dyn AnyRun,
    pub backstage: &'a mut Backstage,
    pub rules: &'static [Rule],
}

/// What is kept about a scene from one request to the next.
pub struct Backstage {
    /// The document as the host last saw it.
    document: Opaque,
    sketchbook: Sketchbook,
    /// The last picture's row, if a rule plotted while it was drawn. It goes out with the next step.
    late_row: Option<Row>,
}

impl Backstage {
    pub fn new(document: Opaque) -> Self {
        Self { document, sketchbook: Sketchbook::default(), late_row: None }
    }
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
            SceneRequest::Start => {
                (self.backstage.sketchbook, self.backstage.late_row) = Default::default();
                self.progress(FaultKind::BadInput, |stage, _| stage.run.start())
            }
            SceneRequest::SaveState => {
                let mut state = postcard::to_stdvec(&self.backstage.sketchbook)?;
                state.extend_from_slice(&self.run.save_state()?);
                Reply::Bytes(state.into())
            }
            SceneRequest::Restore { state, rules_changed } => {
                let (sketchbook, state) = postcard::take_from_bytes(&state)?;
                self.run.restore_state(state, rules_changed)?;
                self.backstage.sketchbook = if rules_changed { Sketchbook::default() } else { sketchbook };
                self.backstage.late_row = None;
                self.report()
            }
            SceneRequest::SetParams(values) => {
                self.run.set_params(&values)?;
                blame::forget_skipped();
                self.report()
            }
            SceneRequest::Advance { frame, stride, budget } => {
                self.progress(FaultKind::Stopped, |stage, out| stage.advance(frame, stride, budget, &mut out.rows))
            }
            SceneRequest::Jump(frame) => {
                self.progress(FaultKind::Stopped, |stage, out| stage.visit(frame, 1, &mut out.rows))
            }
            SceneRequest::Input(input) => self.progress(FaultKind::Stopped, |stage, out| stage.input(&input, out)),
            SceneRequest::Draw { view, .. } => Reply::Picture(self.draw(&view)),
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
        self.backstage.sketchbook.collect();
        let (mut status, readout_fault) = self.status();
        self.backstage.sketchbook.collect();
        self.backstage.sketchbook.extend(&mut status);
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
        let (timing, fault) = match self.run.timing() {
            timing if (timing.pace / timing.dt).is_finite() && timing.dt > 0.0 && timing.pace > 0.0 => (timing, fault),
            _ => (Timing::simulation(1.0), Some(Fault::new(FaultKind::Stopped, "the time step must be positive"))),
        };
        let status = Status {
            frame,
            time,
            timing,
            camera: self.run.camera(),
            columns: readouts.names.unwrap_or_default(),
            readouts: readouts.values,
            sketched: 0,
            plots: self.run.plots(),
            skipped: blame::skipped(self.rules),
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
        rows.extend(self.backstage.late_row.take());
        let (page, returns) = (self.backstage.sketchbook.turn_page(), note::returns());
        self.run.go_to(frame)?;
        // An animation that calls no rule is still showing the results that it has cached.
        if !page.is_empty() && note::returns() == returns && self.run.timing().is_animation {
            self.backstage.sketchbook.turn_back(page);
        }
        self.backstage.sketchbook.collect();
        if frame.is_multiple_of(stride) {
            let mut row = self.row()?;
            row.values.extend(self.backstage.sketchbook.values());
            rows.push(row);
        }
        Ok(())
    }

    /// The scene's own readouts.
    fn row(&mut self) -> Result<Row> {
        let ((frame, time), values) = (self.run.now(), self.run.readouts(Readouts::default()).into_finite()?);
        self.backstage.sketchbook.collect();
        Ok(Row { frame, time, values })
    }

    fn draw(&mut self, view: &View) -> Picture {
        let mut picture = self.run.draw(view);
        if let Some(plotted) = self.backstage.sketchbook.paint(&mut picture)
            && let Ok(Ok(mut row)) = catch(self.rules, || self.row())
        {
            row.values.extend(plotted);
            self.backstage.late_row = Some(row);
        }
        picture
    }

    fn input(&mut self, input: &Input, outcome: &mut Outcome) -> Result<()> {
        outcome.used = self.run.input(input);
        if let Some(document) = self.run.touched_document()?.filter(|document| *document != self.backstage.document) {
            // The past is about to be forgotten, and with it what the rules drew.
            *self.backstage = Backstage::new(document.clone());
            outcome.edited = Some(document);
            if !self.run.timing().is_animation {
                self.run.rewind_clock();
            }
        }
        Ok(())
    }
}
