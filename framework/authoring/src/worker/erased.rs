//! A running scene without its type. What is built on this is compiled once, rather than for every scene.

use std::path::Path;

use anyhow::{Context as _, Result};
use numerics::Mesh;
use serde::Serialize;

use crate::draw::picture::{Picture, View};
use crate::params::{Params, Value};
use crate::protocol::Opaque;
use crate::{Camera, Command, Document, Input, Plot, Readouts, Run, Scene, Timing, WatchedFile};

pub trait AnyRun {
    /// The frame and the time.
    fn now(&self) -> (u64, f64);
    fn timing(&self) -> Timing;
    fn camera(&self) -> Camera;
    fn plots(&self) -> Vec<Plot>;
    fn readouts(&self, out: Readouts) -> Readouts;
    fn ghost(&self) -> Vec<f64>;
    fn mesh(&self) -> Option<Mesh>;
    fn gltf(&self, first: u64, last: u64) -> Option<Result<Vec<u8>>>;
    fn starts_paused(&self) -> bool;
    fn stored_params(&self) -> Vec<(String, Value)>;
    fn watched(&self) -> Vec<WatchedFile>;
    fn draw(&mut self, view: &View) -> Picture;

    fn start(&mut self) -> Result<()>;
    fn go_to(&mut self, frame: u64) -> Result<()>;
    fn rewind_clock(&mut self);
    fn set_params(&mut self, values: &[Value]) -> Result<()>;
    /// Returns whether the scene used the input.
    fn input(&mut self, input: &Input) -> bool;
    fn take_commands(&mut self) -> Vec<Command>;

    fn save_state(&self) -> Result<Opaque>;
    fn restore_state(&mut self, state: &[u8], rules_changed: bool) -> Result<()>;
    /// The document, if the last input may have changed it.
    fn touched_document(&self) -> Result<Option<Opaque>>;
    fn save_document(&self, path: &Path) -> Result<()>;
}

/// A run whose table of rules is an `R`.
pub trait RunWithRules<R>: AnyRun {
    fn set_rules(&mut self, rules: R);
}

pub fn encode(value: &impl Serialize) -> Result<Opaque> {
    Ok(postcard::to_stdvec(value)?.into())
}

pub fn load<S: Scene>(rules: S::Rules, document: &[u8], params: &[Value]) -> Result<Box<dyn RunWithRules<S::Rules>>> {
    Ok(Box::new(Run::<S>::new(rules, postcard::from_bytes(document)?, params)?))
}

impl<S: Scene> RunWithRules<S::Rules> for Run<S> {
    fn set_rules(&mut self, rules: S::Rules) {
        self.cx.rules = rules;
    }
}

impl<S: Scene> AnyRun for Run<S> {
    fn now(&self) -> (u64, f64) {
        (self.cx.frame, self.cx.time)
    }

    fn timing(&self) -> Timing {
        S::timing(&self.cx)
    }

    fn camera(&self) -> Camera {
        S::camera(&self.cx)
    }

    fn plots(&self) -> Vec<Plot> {
        S::plots(&self.cx)
    }

    fn readouts(&self, out: Readouts) -> Readouts {
        Run::readouts(self, out)
    }

    fn ghost(&self) -> Vec<f64> {
        self.state().ghost(&self.cx)
    }

    fn mesh(&self) -> Option<Mesh> {
        self.state.as_ref()?.mesh(&self.cx)
    }

    fn gltf(&self, first: u64, last: u64) -> Option<Result<Vec<u8>>> {
        S::gltf(&self.cx, first, last)
    }

    fn starts_paused(&self) -> bool {
        S::starts_paused(&self.cx)
    }

    fn stored_params(&self) -> Vec<(String, Value)> {
        S::stored_params(&self.cx.document)
    }

    fn watched(&self) -> Vec<WatchedFile> {
        S::watched(&self.cx)
    }

    fn draw(&mut self, view: &View) -> Picture {
        Run::draw(self, view)
    }

    fn start(&mut self) -> Result<()> {
        Run::start(self)
    }

    fn go_to(&mut self, frame: u64) -> Result<()> {
        Run::go_to(self, frame)
    }

    fn rewind_clock(&mut self) {
        Run::rewind_clock(self);
    }

    fn set_params(&mut self, values: &[Value]) -> Result<()> {
        self.cx.params = S::Params::from_values(values).context("the parameters do not fit this scene")?;
        Ok(())
    }

    fn input(&mut self, input: &Input) -> bool {
        self.cx.document.touched = false;
        Run::input(self, input)
    }

    fn take_commands(&mut self) -> Vec<Command> {
        std::mem::take(&mut self.cx.commands)
    }

    fn save_state(&self) -> Result<Opaque> {
        encode(&(self.cx.frame, self.cx.time, self.clock, &self.state))
    }

    fn restore_state(&mut self, state: &[u8], rules_changed: bool) -> Result<()> {
        (self.cx.frame, self.cx.time, self.clock, self.state) = postcard::from_bytes(state)?;
        if rules_changed && let Some(state) = &mut self.state {
            state.rules_changed();
        }
        Ok(())
    }

    fn touched_document(&self) -> Result<Option<Opaque>> {
        if self.cx.document.touched { encode(&*self.cx.document).map(Some) } else { Ok(None) }
    }

    fn save_document(&self, path: &Path) -> Result<()> {
        self.cx.document.save(path)
    }
}
