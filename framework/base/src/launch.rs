//! What the command line tells the viewer, as lines of JSON on its standard input: a [`Launch`], then [`Update`]s.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::Program;
use crate::report::Report;
use crate::rules::Swap;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Launch {
    /// The homework's id, or whatever else names the window.
    pub name: String,
    /// What the title bar calls the course. "Noether" if `None`.
    pub course: Option<String>,
    pub opening: OpenOptions,
    /// The student's worker. With neither this nor a `solution`, the viewer is its own worker.
    pub mine: Option<Program>,
    pub solution: Option<Program>,
    pub use_solution: bool,
    /// The folder of the homework's snapshots, where its ghosts are.
    pub snapshots: Option<PathBuf>,
    /// Where unsaved edits are kept.
    pub autosave: Option<PathBuf>,
    /// The size of the window in logical pixels. It is 1280x720 if `None`.
    pub size: Option<[u32; 2]>,
    /// The frame to open at, paused.
    pub frame: Option<u64>,
    /// Full screen, with large text and a light theme.
    pub lecture: bool,
    /// Bookmarks to step through.
    pub playlist: Option<PathBuf>,
    /// Open the playlist's first bookmark instead of `opening`.
    pub begin_playlist: bool,
    /// Write pictures instead of opening a window.
    pub film: Option<Film>,
}

/// What to open.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct OpenOptions {
    /// The scene's id, or `None` for the first scene.
    pub scene: Option<String>,
    pub files: Vec<PathBuf>,
    /// Changes to parameters, each as `NAME=VALUE`.
    pub settings: Vec<String>,
    pub swaps: Vec<Swap>,
    /// A saved run, which supplies the scene, its files and its input.
    pub replay: Option<PathBuf>,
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
    /// Why the rules could not be built or graded, when the fault is not in their code.
    Trouble(String),
    Graded(Report),
    /// The other set of rules is ready to be switched to.
    Solution(Program),
}

/// The id of the scene that shows a check's case.
pub const CASE_SCENE: &str = "check";

/// The file that lists a bundle's homeworks, each a [`Launch`] with paths from the bundle's folder.
pub const BUNDLE_INDEX: &str = "demos/index.json";

/// The playlist that comes with a homework, in its solution's folder or its folder in a bundle.
pub const LECTURE: &str = "lecture.playlist";

/// Reads the value of `--frames`.
pub fn frames(text: &str) -> Result<(u64, u64), String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.parse::<u32>(), last.trim_start_matches('=').parse::<u32>()) {
        (Ok(first), Ok(last)) if first <= last => Ok((first.into(), last.into())),
        _ => Err("write two frame numbers, the smaller first, as in 0..20".into()),
    }
}

/// Reads the value of `--size`.
pub fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.parse().ok().filter(|side| (16..=8192).contains(side));
    let sides = text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or_else(|| "write a width and a height from 16 to 8192, as in 1280x720".into())
}
