//! What the command line tells the viewer, as lines of JSON on its standard input: a [`Launch`], then [`Update`]s.

use std::path::PathBuf;

use scene::host::Program;
use scene::session::Opening;
use serde::{Deserialize, Serialize};

use crate::report::Report;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Launch {
    /// The homework's id, or whatever else names the window.
    pub name: String,
    pub opening: Opening,
    /// With neither program, the viewer is its own worker.
    pub mine: Option<Program>,
    pub solution: Option<Program>,
    pub use_solution: bool,
    /// The folder of the homework's snapshots, where its ghosts are.
    pub snapshots: Option<PathBuf>,
    /// Where unsaved edits are kept.
    pub autosave: Option<PathBuf>,
    /// In logical pixels. 1280x720 if `None`.
    pub size: Option<[u32; 2]>,
    /// The frame to open at, paused.
    pub frame: Option<u64>,
    /// Write pictures instead of opening a window.
    pub film: Option<Film>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Film {
    pub out: PathBuf,
    /// The first and last frame. By default a whole animation, or five seconds of a simulation.
    pub frames: Option<(u64, u64)>,
    /// Draw the panels too.
    pub ui: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Update {
    Building,
    /// The student's rules have been rebuilt.
    Built(Program),
    /// The compiler's messages. The last good build keeps running.
    BuildFailed(String),
    Graded(Report),
    /// The other set of rules is ready to be switched to.
    Solution(Program),
}
