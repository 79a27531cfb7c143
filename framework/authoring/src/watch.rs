//! Files that a scene reads again when they are saved.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

/// A file as it was when a scene read it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct WatchedFile {
    pub path: PathBuf,
    /// When it was last written, and its length. `None` if it was missing.
    stamp: Option<(SystemTime, u64)>,
}

impl WatchedFile {
    /// Make this before reading the file, so that a save in between is noticed.
    pub fn new(path: &Path) -> Self {
        let stamp = std::fs::metadata(path).and_then(|file| Ok((file.modified()?, file.len())));
        // A time before 1970 cannot be sent to the window.
        Self { path: path.to_owned(), stamp: stamp.ok().map(|(time, size)| (time.max(SystemTime::UNIX_EPOCH), size)) }
    }

    pub fn has_changed(&self) -> bool {
        *self != Self::new(&self.path)
    }
}
