//! A run with its input, saved so that it can be replayed exactly.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Event, FILE_LIMIT, HistoryBudget, OpenOptions, Session, Variation};
use crate::playlist::MAX_FORKS;
use authoring::params::Value;
use authoring::protocol::{Opaque, Request, SceneRequest};
use authoring::rules::Swap;
use authoring::{Camera, FaultKind};
use base::Program;
use host::{Host, Limits};

/// Version 2 adds forks. A run without them is still written as version 1, which earlier kits can open.
const VERSION: u64 = 2;
/// Hours of any scene. Replaying the part before an edit cannot be interrupted, so a damaged number must not be run.
const LAST_FRAME: u64 = 100_000_000;

/// What led up to the last edit of a simulation's document, at which its timeline began again.
#[derive(Debug, Clone)]
pub(super) struct Prelude {
    pub document: Opaque,
    pub params: Vec<Value>,
    pub events: Vec<(u64, Event)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Recording {
    version: u64,
    pub homework: String,
    pub scene: String,
    /// Whether the solution was running.
    pub solution: bool,
    pub camera: Camera,
    pub last_frame: u64,
    settings: Vec<String>,
    swaps: Vec<Swap>,
    files: Vec<PathBuf>,
    /// An editable document as its scene saves it, with the extension that goes with that.
    document: Option<(String, String)>,
    /// The events up to the last edit. Each edit among them starts the count of frames again.
    prelude: Vec<(u64, Event)>,
    events: Vec<(u64, Event)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    forks: Option<RecordedForks>,
}

/// The variants that ran beside a saved run.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RecordedForks {
    /// Where they left the main run.
    pub frame: u64,
    pub overlaid: bool,
    pub variations: Vec<Variation>,
}

impl Recording {
    pub const EXTENSION: &str = "run";

    pub fn with_forks(self, forks: RecordedForks) -> Self {
        if forks.variations.is_empty() { self } else { Self { version: VERSION, forks: Some(forks), ..self } }
    }

    pub fn forks(&self) -> Option<&RecordedForks> {
        self.forks.as_ref()
    }

    pub fn load(path: &Path) -> Result<Self> {
        let text = base::text::read(path)?;
        let read = || -> Result<Self> {
            let value: serde_json::Value = serde_json::from_str(&text).context("this is not a saved run")?;
            let version = value["version"].as_u64().context("this is not a saved run")?;
            ensure!(
                (1..=VERSION).contains(&version),
                "this run is version {version}, and this kit reads up to version {VERSION}"
            );
            let mut recording: Self = serde_json::from_str(&text).context("this run is damaged")?;
            let frames = recording.prelude.iter().chain(&recording.events).map(|(frame, _)| *frame);
            let frames = frames.chain(recording.forks().map(|forks| forks.frame));
            ensure!(
                recording.forks().is_none_or(|forks| forks.variations.len() <= MAX_FORKS),
                "a run may have at most {MAX_FORKS} forks"
            );
            ensure!(
                frames.fold(recording.last_frame, u64::max) <= LAST_FRAME,
                "a run may have at most {LAST_FRAME} frames"
            );
            recording.files = recording.files.iter().map(|file| base::file::beside(path, file)).collect();
            Ok(recording)
        };
        read().with_context(|| path.display().to_string())
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let files = self.files.iter().map(|file| base::file::seen_from(path, file)).collect();
        Ok(base::file::write_keeping_old(path, serde_json::to_string(&Self { files, ..self.clone() })? + "\n")?)
    }

    /// Opens the run at its first frame, with all its input still to come. `extra` may change settings and rules.
    pub(super) fn replay(mut self, program: &Program, extra: &OpenOptions, memory: HistoryBudget) -> Result<Session> {
        let scratch = tempfile::tempdir()?;
        if let Some((extension, text)) = &self.document {
            ensure!(extension.chars().all(|c| c.is_ascii_alphanumeric()), "this run is damaged");
            self.files = vec![scratch.path().join(format!("recorded.{extension}"))];
            std::fs::write(&self.files[0], text)?;
        }
        let opening = OpenOptions {
            scene: Some(self.scene),
            files: self.files,
            settings: [self.settings, extra.settings.clone()].concat(),
            swaps: [self.swaps, extra.swaps.clone()].concat(),
            replay: None,
        };
        let mut session = Session::open(program, &opening, memory)?;
        for (frame, event) in self.prelude {
            session.seek(frame)?;
            session.record(event);
        }
        let mut events: BTreeMap<u64, Vec<Event>> = BTreeMap::new();
        for (frame, event) in self.events {
            events.entry(frame).or_default().push(event);
        }
        session.adopt(events);
        session.commands.clear();
        // The run's own file holds these edits.
        session.edits.settle();
        session.edits.count_as_saved();
        session.fault.take_if(|fault| fault.kind == FaultKind::BadInput).map_or(Ok(session), |fault| Err(fault.into()))
    }
}

impl Session {
    /// Everything that has been simulated, with the input that shaped it.
    pub fn recording(&self, homework: &str, solution: bool, camera: Camera) -> Result<Recording> {
        let Prelude { document, params, events: prelude } = self.prelude.clone().unwrap_or_else(|| self.beginning());
        let settings = self.info.params.iter().zip(&params).map(|(param, value)| format!("{}={value}", param.name));
        let settings = settings.collect();
        let document = match &self.info.extension {
            Some(extension) => Some((extension.clone(), self.text_of(document, params, extension)?)),
            None => None,
        };
        Ok(Recording {
            version: 1,
            homework: homework.into(),
            scene: self.info.id.clone(),
            solution,
            camera,
            last_frame: self.end(),
            settings,
            swaps: self.swaps.clone(),
            files: if document.is_some() { Vec::new() } else { self.files.clone() },
            document,
            prelude,
            events: self.timeline.log().collect(),
            forks: None,
        })
    }

    pub(super) fn beginning(&self) -> Prelude {
        Prelude { document: self.edits.current.clone(), params: self.first_params.clone(), events: Vec::new() }
    }

    /// A worker's own encoding changes with the scene's code, but the scene's file format is kept readable.
    fn text_of(&self, document: Opaque, params: Vec<Value>, extension: &str) -> Result<String> {
        let (mut host, scratch) = (Host::start(&self.program, Limits::default())?, tempfile::tempdir()?);
        let path = scratch.path().join(format!("recorded.{extension}"));
        host.ask(&Request::Load { scene: self.info.id.clone(), document, params }, FILE_LIMIT)?;
        host.ask(&Request::Scene(SceneRequest::SaveDocument(path.clone())), FILE_LIMIT)?;
        Ok(base::text::read(&path)?)
    }
}
