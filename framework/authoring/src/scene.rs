//! The trait that every scene implements.

use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use numerics::Mesh;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::params::{Params, Value};
use crate::{Camera, Canvas, Key, Panel, Plot, Pointer, Readouts, RuleTable, WatchedFile};

/// A scene's changing state, and how to start, step and draw it.
///
/// The state must follow from the [`Context`] and the input alone: no clocks and no unseeded randomness. Pausing,
/// scrubbing, replay and rebuilding then work without any help from the scene.
pub trait Scene: Serialize + DeserializeOwned + 'static {
    /// The homework's table of rules, or `()`.
    type Rules: RuleTable;
    /// The scene's parameters, declared with [`params!`](crate::params!), or `()`.
    type Params: Params;
    /// What the scene's files hold, or `()`.
    type Document: Document;

    const ABOUT: About;

    /// The readouts that matter most, in the panel's order, each with its words: `("total", "Total energy (J)")`.
    ///
    /// The panel shows the first six, and folds the rest away. A `#` stands for a number: `("c#", "Curve #")`.
    const READOUTS: &'static [(&'static str, &'static str)] = &[];

    fn timing(cx: &Context<Self>) -> Timing;

    /// The view when the scene opens.
    fn camera(cx: &Context<Self>) -> Camera;

    /// The state at frame 0. An error is bad input. Best kept free of rules, so that there is something to draw
    /// before any is written.
    fn start(cx: &Context<Self>) -> Result<Self>;

    /// Moves on to `cx.frame`: a simulation by one step, an animation from any frame. An error pauses the scene and
    /// is shown as the reason.
    fn step(&mut self, cx: &Context<Self>) -> Result<()>;

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas);

    /// The numbers that the panel shows, plots draw and `trace` prints. They must be finite.
    fn readouts(&self, _cx: &Context<Self>, _out: &mut Readouts) {}

    fn plots(_cx: &Context<Self>) -> Vec<Plot> {
        Vec::new()
    }

    /// Returns whether the scene used the event. A press that it does not use moves the camera; one that it does use
    /// is followed by drags and a release.
    fn pointer(&mut self, _cx: &mut Context<Self>, _pointer: &Pointer) -> bool {
        false
    }

    /// Returns whether the scene used the key. The window's own keys never arrive here.
    fn key(&mut self, _cx: &mut Context<Self>, _key: &Key) -> bool {
        false
    }

    /// Controls beyond the parameters. Change state only where a control returns `true`.
    fn panel(&mut self, _cx: &mut Context<Self>, _panel: &mut Panel) {}

    /// What `export` writes.
    fn mesh(&self, _cx: &Context<Self>) -> Option<Mesh> {
        None
    }

    /// What `export` writes as binary glTF, from frame `first` to frame `last`.
    fn gltf(_cx: &Context<Self>, _first: u64, _last: u64) -> Option<Result<Vec<u8>>> {
        None
    }

    /// The few numbers that [`draw_ghost`](Self::draw_ghost) needs. They are recorded from the solution's default run.
    fn ghost(&self, _cx: &Context<Self>) -> Vec<f64> {
        Vec::new()
    }

    /// Draws recorded numbers without calling a rule. The canvas is already faded.
    fn draw_ghost(_ghost: &[f64], _cx: &Context<Self>, _canvas: &mut Canvas) {}

    /// The share of the view's height, from 0 to 1, that an editor pane takes at the bottom.
    fn pane_share(_cx: &Context<Self>) -> f64 {
        0.0
    }

    /// Draws the pane, in pixels from its bottom left corner.
    fn draw_pane(&self, _cx: &Context<Self>, _canvas: &mut Canvas) {}

    /// A camera that replaces the user's, such as a keyed one.
    fn directed_camera(&self, _cx: &Context<Self>) -> Option<Camera> {
        None
    }

    /// Tells an animation, whose state outlives a rebuild, that what it has cached came from other rules.
    fn rules_changed(&mut self) {}

    /// Whether the window should wait at frame 0, as it should for a document with nothing in it yet.
    fn starts_paused(_cx: &Context<Self>) -> bool {
        Self::ABOUT.starts_paused
    }

    /// The parameters that an animation's document stores. They start from these values, unless `--set` says otherwise.
    fn stored_params(_document: &Self::Document) -> Vec<(String, Value)> {
        Vec::new()
    }

    /// Writes the present values of those parameters into the document.
    fn store_params(_cx: &mut Context<Self>) {}

    /// Files that the document names. When one is saved, the window calls [`files_changed`](Self::files_changed).
    fn watched(_cx: &Context<Self>) -> Vec<WatchedFile> {
        Vec::new()
    }

    /// Reads the [`watched`](Self::watched) files again.
    fn files_changed(&mut self, _cx: &mut Context<Self>) {}
}

/// How a scene presents itself.
#[derive(Debug, Clone, Copy)]
pub struct About {
    pub id: &'static str,
    pub title: &'static str,
    /// One sentence: what to watch for.
    pub summary: &'static str,
    /// What may follow the scene's name on the command line. Empty if it takes no files.
    pub files: &'static str,
    /// The scene's own gestures and keys, each with what it does.
    pub help: &'static [(&'static str, &'static str)],
    pub starts_paused: bool,
}

impl About {
    pub const fn new(id: &'static str, title: &'static str, summary: &'static str) -> Self {
        Self { id, title, summary, files: "", help: &[], starts_paused: false }
    }

    pub const fn files(self, files: &'static str) -> Self {
        Self { files, ..self }
    }

    pub const fn help(self, help: &'static [(&'static str, &'static str)]) -> Self {
        Self { help, ..self }
    }

    pub const fn paused(self) -> Self {
        Self { starts_paused: true, ..self }
    }
}

/// How frames relate to time and to each other.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    /// The time from one frame to the next, in seconds.
    pub dt: f64,
    pub last_frame: Option<u64>,
    /// Whether any frame can be shown directly. Input to an animation is not part of the timeline, so scrubbing back
    /// does not undo it.
    pub is_animation: bool,
    /// How many seconds of scene time that pass in a real second at normal speed.
    pub pace: f64,
}

impl Timing {
    /// Each frame follows from the one before.
    pub fn simulation(dt: f64) -> Self {
        Self { dt, last_frame: None, is_animation: false, pace: 1.0 }
    }

    /// An animation shows frames 0 to `last_frame`, in any order.
    pub fn animation(fps: f64, last_frame: u64) -> Self {
        Self { dt: 1.0 / fps, last_frame: Some(last_frame), is_animation: true, pace: 1.0 }
    }

    pub fn until(self, last_frame: u64) -> Self {
        Self { last_frame: Some(last_frame), ..self }
    }

    pub fn at_pace(self, pace: f64) -> Self {
        Self { pace, ..self }
    }
}

/// Everything that a scene's state depends on.
pub struct Context<S: Scene> {
    pub rules: S::Rules,
    pub params: S::Params,
    /// Editing it adds an undo step. A simulation's timeline then begins again from the present state.
    pub document: Tracked<S::Document>,
    pub frame: u64,
    /// The time of the present frame, in seconds.
    pub time: f64,
    pub(crate) commands: Vec<Command>,
}

impl<S: Scene> Context<S> {
    /// Asks the window for something once this input has been handled.
    pub fn request(&mut self, command: Command) {
        self.commands.push(command);
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Command {
    Seek(u64),
    Play,
    Pause,
    Reset,
    Set(String, Value),
    /// Frames the scene again with [`Scene::camera`].
    ResetCamera,
}

/// What a scene reads from files, and what the user edits and saves.
pub trait Document: Serialize + DeserializeOwned {
    /// The extension under which [`save`](Self::save) loses nothing. `None` for a document that is not edited.
    const EXTENSION: Option<&'static str> = None;

    /// Reads the files. With none, it gives the default document.
    fn open(files: &[PathBuf]) -> Result<Self>;

    fn save(&self, _path: &Path) -> Result<()> {
        bail!("this scene has nothing to save")
    }
}

impl Document for () {
    fn open(_files: &[PathBuf]) -> Result<Self> {
        Ok(())
    }
}

/// The one file that a scene was given, if any.
pub fn at_most_one(files: &[PathBuf]) -> Result<Option<&Path>> {
    match files {
        [] => Ok(None),
        [file] => Ok(Some(file)),
        _ => bail!("this scene takes one file, but {} were given", files.len()),
    }
}

/// A value that notes when it may have been changed.
pub struct Tracked<T> {
    value: T,
    pub(crate) touched: bool,
}

impl<T> Tracked<T> {
    pub(crate) fn new(value: T) -> Self {
        Self { value, touched: false }
    }
}

impl<T> Deref for Tracked<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Tracked<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.touched = true;
        &mut self.value
    }
}
