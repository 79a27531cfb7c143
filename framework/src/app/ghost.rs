use std::path::PathBuf;

use authoring::ghost::Ghost;
use session::{Departure, Session};

/// Plays the recording of a scene's correct default run.
pub struct GhostPlayer {
    pub visible: bool,
    /// The frame shown while the scene itself cannot move.
    pub clock: f64,
    folder: Option<PathBuf>,
    recording: Option<Ghost>,
}

impl GhostPlayer {
    pub fn new(folder: Option<PathBuf>, visible: bool) -> Self {
        Self { visible, clock: 0.0, folder, recording: None }
    }

    pub fn load(&mut self, scene: &str) {
        self.recording = self.folder.as_ref().and_then(|folder| grading::snapshot::load_ghost(folder, scene).ok());
        self.clock = 0.0;
    }

    pub fn exists(&self) -> bool {
        self.recording.is_some()
    }

    /// The recording, if it is wanted and is of this very run.
    pub fn shown(&self, session: &Session) -> Option<&Ghost> {
        self.recording.as_ref().filter(|_| self.visible && session.is_default_run())
    }

    pub fn pose(&self, session: &Session) -> Option<Vec<f64>> {
        let is_stuck = session.fault().is_some_and(|fault| fault.kind == authoring::FaultKind::Unwritten)
            && !session.status().timing.is_animation;
        self.shown(session)?.pose_at(if is_stuck { self.clock as u64 } else { session.status().frame })
    }

    /// Why a ghost that is wanted is not there.
    pub fn absence(&self, session: &Session) -> Option<String> {
        let recording = self.recording.as_ref().filter(|_| self.visible && self.pose(session).is_none())?;
        Some(match session.departure() {
            Some(Departure::Files) => "No ghost: it was recorded without a file.".into(),
            Some(Departure::Edited) => "No ghost: it was recorded without your edits.".into(),
            Some(Departure::Input) => "No ghost: it was recorded without your input. Reset (r) brings it back.".into(),
            Some(Departure::Parameter(name)) => {
                let mut params = session.info().params.iter().zip(session.params());
                let (param, value) = params.find(|(param, _)| param.name == name)?;
                let remedy = if *value == param.default { "Reset (r)" } else { "Defaults" };
                format!(
                    "No ghost: it was recorded with {name} = {} throughout. {remedy} brings it back.",
                    param.default
                )
            }
            None => {
                // A recording that is thinned stops a few frames short of a scene's own end.
                let gap = recording.samples.get(1)?.row.frame;
                if session.status().timing.last_frame.is_some_and(|last| last < recording.last_frame() + gap) {
                    return None;
                }
                let end = base::number(recording.samples.last()?.row.time, 2);
                format!("The ghost's recording ended at {end} s. Reset (r) plays it again.")
            }
        })
    }

    pub fn play_alone(&mut self, frames: f64) {
        self.clock = (self.clock + frames) % (self.recording.as_ref().map_or(0, Ghost::last_frame) + 1) as f64;
    }
}
