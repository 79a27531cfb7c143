//! One scene running in this process.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use base::blame::catch_dyn;
use serde::{Deserialize, Serialize};

use crate::draw::painter::Painter;
use crate::draw::picture::{Picture, View};
use crate::params::{self, Params, Value};
use crate::{Context, Document, Input, Panel, Readouts, RuleTable, Scene, Tracked};

/// A scene with its context. Workers drive one, and tests can too.
pub struct Run<S: Scene> {
    pub cx: Context<S>,
    /// The scene's state, or `None` until it has started.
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
        let document = S::Document::open(files)?;
        let stored = S::stored_params(&document).into_iter().map(|(name, value)| format!("{name}={value}"));
        let settings: Vec<_> = stored.chain(settings.iter().map(ToString::to_string)).collect();
        let values = params::resolve(&S::Params::describe(), &settings)?;
        let mut run = Self::new(rules, document, &values)?;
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
            Input::FilesChanged => {
                state.files_changed(&mut self.cx);
                true
            }
            Input::StoreParams => {
                S::store_params(&mut self.cx);
                true
            }
        }
    }

    pub fn draw(&mut self, view: &View) -> Picture {
        let (cx, state, rules) = (&self.cx, self.state.as_ref(), S::Rules::RULES);
        let painter = Painter {
            rules,
            pane_share: S::pane_share(cx),
            directed_camera: &|| state?.directed_camera(cx),
            scene: &|canvas| {
                if let Some(state) = state {
                    state.draw(cx, canvas);
                }
            },
            ghost: &|ghost, canvas| S::draw_ghost(ghost, cx, canvas),
            pane: &|canvas| {
                if let Some(state) = state {
                    state.draw_pane(cx, canvas);
                }
            },
        };
        let mut picture = painter.paint(view);
        if view.interactive
            && let Some(state) = &mut self.state
        {
            let mut panel = Panel::new(view.camera, None);
            let fault = catch_dyn(rules, &mut || state.panel(&mut self.cx, &mut panel)).err();
            picture.add_panel(panel, fault);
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
}
