//! Answers the requests about one scene, whatever its type.

use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};
use serde::Serialize;

use crate::fault::{self, catch};
use crate::params::{Params, Value};
use crate::process::note;
use crate::protocol::{Opaque, Progress, Reply, Row, SceneRequest, Status};
use crate::{Document, Fault, FaultKind, Input, Readouts, RuleTable, Run, Scene};

pub trait Stage<R> {
    /// Says where the scene stands.
    fn report(&mut self) -> Reply;
    fn handle(&mut self, request: SceneRequest, rules: R) -> Result<Reply>;
}

pub fn encode(value: &impl Serialize) -> Result<Opaque> {
    Ok(postcard::to_stdvec(value)?.into())
}

pub fn load<S: Scene>(rules: S::Rules, document: Opaque, params: &[Value]) -> Result<Box<dyn Stage<S::Rules>>> {
    let run = Run::<S>::new(rules, postcard::from_bytes(&document)?, params)?;
    Ok(Box::new(Loaded { run, document }))
}

struct Loaded<S: Scene> {
    run: Run<S>,
    /// As the host last saw it.
    document: Opaque,
}

impl<S: Scene> Stage<S::Rules> for Loaded<S> {
    fn report(&mut self) -> Reply {
        self.progress(FaultKind::Stopped, |_, _| Ok(()))
    }

    fn handle(&mut self, request: SceneRequest, rules: S::Rules) -> Result<Reply> {
        let run = &mut self.run;
        run.cx.rules = rules;
        Ok(match request {
            SceneRequest::Start => self.progress(FaultKind::BadInput, |stage, _| stage.run.start()),
            SceneRequest::SaveState => Reply::Bytes(encode(&(run.cx.frame, run.cx.time, run.clock, &run.state))?),
            SceneRequest::Restore { state, rules_changed } => {
                (run.cx.frame, run.cx.time, run.clock, run.state) = postcard::from_bytes(&state)?;
                run.state.iter_mut().filter(|_| rules_changed).for_each(S::rules_changed);
                self.report()
            }
            SceneRequest::SetParams(values) => {
                run.cx.params = S::Params::from_values(&values).context("the parameters do not fit this scene")?;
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
            SceneRequest::Draw { view, call_rules } => {
                if !call_rules {
                    run.cx.rules = S::Rules::default();
                }
                Reply::Picture(run.draw(&view))
            }
            SceneRequest::Mesh => Reply::Mesh(run.state.as_ref().and_then(|state| state.mesh(&run.cx))),
            SceneRequest::SaveDocument(path) => {
                run.cx.document.save(&path)?;
                self.report()
            }
        })
    }
}

#[derive(Default)]
struct Outcome {
    rows: Vec<Row>,
    used: bool,
    edited: Option<Opaque>,
}

impl<S: Scene> Loaded<S> {
    /// Does `work`, and reports where that left the scene. An error from it becomes a fault of the given kind.
    fn progress(&mut self, kind: FaultKind, work: impl FnOnce(&mut Self, &mut Outcome) -> Result<()>) -> Reply {
        let mut outcome = Outcome::default();
        let worked = catch(S::Rules::RULES, || work(self, &mut outcome));
        let fault = worked.map_or_else(Some, |result| result.err().map(|error| Fault::new(kind, format!("{error:#}"))));
        let (status, readout_fault) = self.status();
        let Outcome { rows, used, edited } = outcome;
        let commands = std::mem::take(&mut self.run.cx.commands);
        Reply::Progress(Box::new(Progress { status, rows, fault: fault.or(readout_fault), used, edited, commands }))
    }

    fn status(&self) -> (Status, Option<Fault>) {
        let cx = &self.run.cx;
        let (readouts, fault) = match catch(S::Rules::RULES, || self.run.readouts(Readouts::named())) {
            Ok(readouts) => (readouts, None),
            Err(fault) => (Readouts::named(), Some(fault)),
        };
        let status = Status {
            frame: cx.frame,
            time: cx.time,
            timing: S::timing(cx),
            camera: S::camera(cx),
            columns: readouts.names.unwrap_or_default(),
            readouts: readouts.values,
            plots: S::plots(cx),
            skipped: fault::skipped(S::Rules::RULES),
        };
        (status, fault)
    }

    fn advance(&mut self, frame: u64, stride: u64, budget: Duration, rows: &mut Vec<Row>) -> Result<()> {
        let began = Instant::now();
        while self.run.cx.frame < frame {
            self.visit(self.run.cx.frame + 1, stride, rows)?;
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
            rows.push(Row { frame, time: self.run.cx.time, values: self.run.finite_readouts()? });
        }
        Ok(())
    }

    fn input(&mut self, input: &Input, outcome: &mut Outcome) -> Result<()> {
        self.run.cx.document.touched = false;
        outcome.used = self.run.input(input);
        if self.run.cx.document.touched {
            let document = encode(&*self.run.cx.document)?;
            if document != self.document {
                self.document.clone_from(&document);
                outcome.edited = Some(document);
                if !S::timing(&self.run.cx).is_animation {
                    self.run.rewind_clock();
                }
            }
        }
        Ok(())
    }
}
