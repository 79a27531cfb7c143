//! One scene running in this process.

use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use serde::{Deserialize, Serialize};
use sim::nalgebra::Vector2;

use crate::draw::picture::{Layer, Picture, View};
use crate::fault::catch;
use crate::params::{self, Params, Value};
use crate::{Camera, Canvas, Context, Document, Input, Panel, Readouts, RuleTable, Scene, Tracked};

/// How opaque a ghost is.
const GHOST_OPACITY: f64 = 0.38;

/// A scene with its context. Workers drive one, and tests can too.
pub struct Run<S: Scene> {
    pub cx: Context<S>,
    /// `None` until the scene has started.
    pub(crate) state: Option<S>,
    pub(crate) clock: Clock,
}

/// Where the step size last changed. Counting from there keeps rounding errors out of the time.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Clock {
    frame: u64,
    time: f64,
    dt: f64,
}

impl<S: Scene> Run<S> {
    /// Opens `files` and starts the scene, with `NAME=VALUE` settings as on the command line.
    pub fn open(rules: S::Rules, files: &[PathBuf], settings: &[&str]) -> Result<Self> {
        let values = params::resolve(&S::Params::describe(), settings)?;
        let mut run = Self::new(rules, S::Document::open(files)?, &values)?;
        run.start()?;
        if S::timing(&run.cx).is_animation {
            run.go_to(0)?;
        }
        Ok(run)
    }

    pub(crate) fn new(rules: S::Rules, document: S::Document, values: &[Value]) -> Result<Self> {
        let params = S::Params::from_values(values).context("the parameters do not fit this scene")?;
        let cx = Context { rules, params, document: Tracked::new(document), frame: 0, time: 0.0, commands: Vec::new() };
        Ok(Self { cx, state: None, clock: Clock::default() })
    }

    pub fn state(&self) -> &S {
        self.state.as_ref().expect("`open` starts the scene")
    }

    /// Steps until `frame`.
    pub fn advance_to(&mut self, frame: u64) -> Result<()> {
        (self.cx.frame + 1..=frame).try_for_each(|next| self.go_to(next))
    }

    /// # Panics
    /// If the scene has no such readout.
    pub fn readout(&self, name: &str) -> f64 {
        let Readouts { names, values } = self.readouts(Readouts::named());
        let index = names.iter().flatten().position(|known| known == name);
        values[index.unwrap_or_else(|| panic!("`{}` has no readout `{name}`", S::ABOUT.id))]
    }

    /// Returns whether the scene used the input.
    pub fn input(&mut self, input: &Input) -> bool {
        let Some(state) = &mut self.state else { return false };
        match input {
            Input::Pointer(pointer) => state.pointer(&mut self.cx, pointer),
            Input::Key(key) => state.key(&mut self.cx, key),
            Input::Control { label, value, camera } => {
                state.panel(&mut self.cx, &mut Panel::new(*camera, Some((label.clone(), value.clone()))));
                true
            }
        }
    }

    pub fn draw(&mut self, view: &View) -> Picture {
        let share = S::pane_share(&self.cx).clamp(0.0, 1.0);
        let pane_height = if view.interactive || share == 1.0 { (view.size.y * share).round() } else { 0.0 };
        let (scene_size, pane_size) =
            (view.size - Vector2::new(0.0, pane_height), Vector2::new(view.size.x, pane_height));
        let mut picture = Picture::default();
        let rules = S::Rules::RULES;
        let (cx, state) = (&self.cx, self.state.as_ref());
        let mut paint =
            |is_pane, top, size: Vector2<f64>, camera, draw: &dyn Fn(&mut Canvas) -> Option<crate::Fault>| {
                if size.y >= 1.0 {
                    let layer =
                        Layer { is_pane, top, size, camera, ground: None, batches: Vec::new(), labels: Vec::new() };
                    let mut canvas = Canvas::new(layer, view.interactive, view.cursor);
                    picture.fault = picture.fault.take().or(draw(&mut canvas));
                    picture.hovered = picture.hovered.or(canvas.hovered.map(|(_, pick)| pick));
                    picture.marks.append(&mut canvas.marks);
                    picture.layers.push(canvas.layer);
                }
            };
        let directed = catch(rules, || state.and_then(|state| state.directed_camera(cx))).unwrap_or_default();
        paint(false, 0.0, scene_size, directed.unwrap_or(view.camera), &|canvas| {
            // What was drawn before a rule failed is kept, and the ghost is drawn either way.
            let fault = catch(rules, || state.map(|state| state.draw(cx, canvas))).err();
            canvas.leave_scopes();
            let ghost = view.ghost.as_deref();
            fault.or(catch(rules, || {
                ghost.map(|ghost| canvas.faded(GHOST_OPACITY, |faint| S::draw_ghost(ghost, cx, faint)))
            })
            .err())
        });
        paint(true, scene_size.y, pane_size, Camera::flat(pane_size / 2.0, pane_height), &|canvas| {
            catch(rules, || state.map(|state| state.draw_pane(cx, canvas))).err()
        });
        if let Some(state) = self.state.as_mut().filter(|_| view.interactive) {
            let mut panel = Panel::new(view.camera, None);
            picture.fault = picture.fault.or(catch(rules, || state.panel(&mut self.cx, &mut panel)).err());
            picture.widgets = panel.widgets;
        }
        picture
    }

    pub(crate) fn start(&mut self) -> Result<()> {
        self.rewind_clock();
        self.state = None;
        self.state = Some(S::start(&self.cx)?);
        Ok(())
    }

    pub(crate) fn rewind_clock(&mut self) {
        (self.cx.frame, self.cx.time, self.clock) = (0, 0.0, Clock::default());
    }

    pub(crate) fn go_to(&mut self, frame: u64) -> Result<()> {
        let timing = S::timing(&self.cx);
        if timing.is_animation {
            // Dividing by the frame rate puts whole seconds exactly on their frames.
            self.cx.time = frame as f64 / timing.dt.recip();
        } else {
            if timing.dt != self.clock.dt {
                self.clock = Clock { frame: self.cx.frame, time: self.cx.time, dt: timing.dt };
            }
            self.cx.time = self.clock.time + (frame - self.clock.frame) as f64 * timing.dt;
        }
        self.cx.frame = frame;
        self.state.as_mut().context("the scene has not started")?.step(&self.cx)
    }

    pub(crate) fn readouts(&self, mut out: Readouts) -> Readouts {
        if let Some(state) = &self.state {
            state.readouts(&self.cx, &mut out);
        }
        out
    }

    pub(crate) fn finite_readouts(&self) -> Result<Vec<f64>> {
        let values = self.readouts(Readouts::default()).values;
        ensure!(
            values.iter().all(|value| value.is_finite()),
            "the simulation has blown up: its numbers are no longer finite. A smaller `dt` may hold it"
        );
        Ok(values)
    }
}
