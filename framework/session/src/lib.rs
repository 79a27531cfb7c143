//! One scene as the user sees it. A session holds everything that matters, and so survives its workers.

mod autosave;
mod blame;
mod departure;
mod drawing;
mod edits;
mod follow;
mod fork;
mod history;
mod new_code;
mod playback;
pub mod playlist;
mod recording;
mod rehearsal;
mod rule_search;
mod stepping;
mod stored;
mod timeline;

use std::path::PathBuf;
use std::time::Duration;

use numerics::Mesh;

use authoring::params::{self, Effect, Value};
use authoring::protocol::{Catalog, Opaque, Progress, Reply, Request, SceneInfo, SceneRequest, Status};
use authoring::rules::Swap;
use authoring::{Command, Fault, FaultKind, Input};
use autosave::Autosave;
use base::Program;
pub use base::launch::OpenOptions;
use blame::Method;
pub use departure::Departure;
use drawing::Undrawable;
use edits::Edits;
pub use fork::{Fork, ForkPoint, Variation};
pub use history::History;
use host::{Host, Limits};
pub use host::{hide_printing, limit_printing};
use recording::Prelude;
pub use recording::{RecordedForks, Recording};
pub use rehearsal::{MAX_REHEARSED_SCENES, Rehearsal, rehearse};
pub use timeline::Event;
use timeline::Timeline;

/// The time allowed for one step or one picture.
const STEP_LIMIT: Duration = Duration::from_secs(3);
/// The time allowed for reading or writing files, and for setting a scene up.
const FILE_LIMIT: Duration = Duration::from_secs(60);

/// How much of the past a session keeps.
#[derive(Debug, Clone, Copy)]
pub struct HistoryBudget {
    /// Bytes of checkpoints. With none, seeking back replays from the start.
    pub checkpoints: usize,
    /// Bytes of readouts.
    pub history: usize,
    /// Readouts are kept for the multiples of this frame number.
    pub stride: u64,
}

impl Default for HistoryBudget {
    fn default() -> Self {
        Self { checkpoints: 256 << 20, history: 32 << 20, stride: 1 }
    }
}

pub struct Session {
    program: Program,
    swaps: Vec<Swap>,
    host: Host,
    info: SceneInfo,
    files: Vec<PathBuf>,
    edits: Edits,
    autosave: Autosave,
    /// The parameters at the present frame.
    params: Vec<Value>,
    /// The parameters at frame 0.
    first_params: Vec<Value>,
    /// State that `Scene::start` cannot give back: where an edit left a simulation, or an animation's latest.
    origin: Option<Opaque>,
    origin_is_stale: bool,
    /// Whether the scene has used any input since the last gesture ended.
    has_new_input: bool,
    prelude: Option<Prelude>,
    /// Where the timeline begins: 0, except in a fork.
    first_frame: u64,
    /// Counts the times that the past has been rewritten.
    epoch: u64,
    timeline: Timeline,
    history: History,
    status: Status,
    fault: Option<Fault>,
    undrawable: Option<Undrawable>,
    commands: Vec<Command>,
}

impl Session {
    /// Fails on bad input. A rule that fails leaves the session open, with a [`fault`](Self::fault).
    pub fn open(program: &Program, opening: &OpenOptions, memory: HistoryBudget) -> Result<Self, Fault> {
        if let Some(path) = &opening.replay {
            let replayed = Recording::load(path).and_then(|recording| recording.replay(program, opening, memory));
            return replayed.map_err(|error| error.downcast().unwrap_or_else(Fault::bad_input));
        }
        let mut host = Host::start(program, Limits::default())?;
        let info = host.catalog().scene(opening.scene.as_deref())?.clone();
        let params = params::resolve(&info.params, &opening.settings).map_err(Fault::bad_input)?;
        if let Some(file) = opening.files.first().filter(|_| info.files.is_empty()) {
            return Err(Fault::bad_input(format!(
                "the scene `{}` takes no files, but got {}",
                info.id,
                file.display()
            )));
        }
        let document = read_document(&mut host, &info, &opening.files)?;
        let mut session = Self::loaded(program, host, info, document, params, memory)?;
        (session.swaps, session.files) = (opening.swaps.clone(), opening.files.clone());
        let is_set = |name: &str| opening.settings.iter().any(|set| base::params::name_in(set) == name);
        session.take_stored_params(|(name, _)| is_set(name));
        session.reload(false);
        session.fault.take_if(|fault| fault.kind == FaultKind::BadInput).map_or(Ok(session), Err)
    }

    /// A session whose scene has yet to start.
    fn loaded(
        program: &Program,
        mut host: Host,
        info: SceneInfo,
        document: Opaque,
        params: Vec<Value>,
        memory: HistoryBudget,
    ) -> Result<Self, Fault> {
        let load = Request::Load { scene: info.id.clone(), document: document.clone(), params: params.clone() };
        let Reply::Progress(loaded) = host.ask(&load, FILE_LIMIT)? else { return Err(host.garbled()) };
        Ok(Self {
            program: program.clone(),
            swaps: Vec::new(),
            host,
            info,
            files: Vec::new(),
            edits: Edits::new(document),
            autosave: Autosave::default(),
            first_params: params.clone(),
            params,
            origin: None,
            origin_is_stale: false,
            has_new_input: false,
            prelude: None,
            first_frame: 0,
            epoch: 0,
            timeline: Timeline::new(memory.checkpoints),
            history: History::new(memory.stride, memory.history),
            status: loaded.status,
            fault: None,
            undrawable: None,
            commands: Vec::new(),
        })
    }

    pub fn catalog(&self) -> &Catalog {
        self.host.catalog()
    }

    pub fn info(&self) -> &SceneInfo {
        &self.info
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    /// One value for each of the scene's parameters.
    pub fn params(&self) -> &[Value] {
        &self.params
    }

    /// The files that the scene was opened on.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    pub fn swaps(&self) -> &[Swap] {
        &self.swaps
    }

    /// Why the scene last stopped. Moving or changing anything tries again.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    /// The unwritten extra-credit rules that the scene has done without.
    pub fn skipped(&self) -> impl Iterator<Item = Fault> {
        self.status
            .skipped
            .iter()
            .map(|rule| self.host.locate(Fault { rule: Some(rule.clone()), ..Fault::new(FaultKind::Unwritten, "") }))
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn history_mut(&mut self) -> &mut History {
        &mut self.history
    }

    /// The last frame that can be scrubbed to.
    pub fn end(&self) -> u64 {
        self.status.timing.last_frame.filter(|_| self.status.timing.is_animation).unwrap_or(self.timeline.end)
    }

    /// Bytes of checkpoints in use.
    pub fn checkpoint_bytes(&self) -> usize {
        self.timeline.bytes()
    }

    pub fn checkpoint_frames(&self) -> impl Iterator<Item = u64> {
        self.timeline.checkpoint_frames()
    }

    /// Takes a checkpoint at least every so many `frames`. Ordinarily they are spaced by the time that they save.
    pub fn checkpoint_every(&mut self, frames: u64) {
        self.timeline.stride = Some(frames.max(1));
    }

    /// What the scene has asked of the window since the last call.
    pub fn take_commands(&mut self) -> Vec<Command> {
        std::mem::take(&mut self.commands)
    }

    /// Carries on with other rules. An animation keeps its frame. A simulation returns to frame 0 and keeps its input,
    /// so that seeking replays it.
    pub fn replace_rules(&mut self, program: &Program, swaps: &[Swap]) -> Result<(), Fault> {
        self.keep_animation_state();
        if *program != self.program {
            self.host = Host::start(program, Limits::default())?;
            self.adopt_scene()?;
        }
        (self.program, self.swaps) = (program.clone(), swaps.to_vec());
        self.reload(true);
        Ok(())
    }

    /// Starts again from frame 0 with the present parameters.
    pub fn reset(&mut self) {
        self.first_params = self.params.clone();
        self.timeline.clear();
        if self.status.timing.is_animation {
            self.keep_animation_state();
        } else {
            (self.origin, self.prelude) = (None, None);
        }
        self.status.frame = 0;
        self.reload(false);
    }

    /// Changes a parameter, with the [`Effect`] that it declares.
    pub fn set(&mut self, name: &str, value: Value) {
        let Some(index) = self.info.params.iter().position(|param| param.name == name) else { return };
        let is_animation = self.status.timing.is_animation;
        match self.info.params[index].effect {
            Effect::Restart => {
                self.params[index] = value;
                (self.origin, self.origin_is_stale) = (None, false);
                self.reset();
            }
            Effect::Live if !is_animation => {
                self.record(Event::Set(name.into(), value));
            }
            Effect::Live | Effect::View => {
                self.first_params[index] = value.clone();
                self.params[index] = value;
                self.guarded(|session| {
                    session.ask(SceneRequest::SetParams(session.params.clone()))?;
                    if is_animation { session.show_again() } else { Ok(()) }
                });
                self.store_params();
            }
        }
    }

    /// Returns whether the scene used the input. If so, a simulation carries on from here and drops its old future.
    pub fn input(&mut self, input: Input) -> bool {
        self.record(Event::Input(input))
    }

    /// What `export` writes for the present frame.
    pub fn mesh(&mut self) -> Result<Option<Mesh>, Fault> {
        self.revive()?;
        match self.host.ask(&Request::Scene(SceneRequest::Mesh), FILE_LIMIT)? {
            Reply::Mesh(mesh) => Ok(mesh),
            _ => Err(self.host.garbled()),
        }
    }

    /// Sends a request that reports progress, and takes note of it. A fault within the progress is an error.
    fn ask(&mut self, request: SceneRequest) -> Result<Box<Progress>, Fault> {
        let method = Method::called_by(&request);
        self.progress_after(request).map_err(|fault| match method {
            Some(method) => self.blame(fault, method),
            None => fault,
        })
    }

    fn progress_after(&mut self, request: SceneRequest) -> Result<Box<Progress>, Fault> {
        let Reply::Progress(mut progress) = self.host.ask(&Request::Scene(request), STEP_LIMIT)? else {
            return Err(self.host.garbled());
        };
        self.status.clone_from(&progress.status);
        progress.rows.drain(..).for_each(|row| self.history.add(row));
        progress.fault.take().map_or(Ok(progress), |fault| Err(self.host.locate(fault)))
    }
}

fn read_document(host: &mut Host, scene: &SceneInfo, files: &[PathBuf]) -> Result<Opaque, Fault> {
    match host.ask(&Request::ReadDocument { scene: scene.id.clone(), files: files.to_vec() }, FILE_LIMIT)? {
        Reply::Bytes(document) => Ok(document),
        _ => Err(host.garbled()),
    }
}
