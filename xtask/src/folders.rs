//! The folders of a checkout, which is all that building it needs to know.

use std::path::{Path, PathBuf};

#[derive(Debug, Clone)]
pub struct Kit {
    pub root: PathBuf,
    /// The folder in which cargo put `xtask`.
    pub target: PathBuf,
    /// The user's settings, backups and unsaved edits. Unlike `target`, it is not safe to delete.
    pub state: PathBuf,
}

impl Kit {
    /// The program that `cargo xtask` runs.
    pub fn xtask(&self) -> PathBuf {
        self.target.join(format!("xtask{}", std::env::consts::EXE_SUFFIX))
    }

    /// The folder for what can be made again.
    pub fn cache(&self) -> PathBuf {
        self.target.join("noether")
    }

    /// A path as messages show it.
    pub fn shown(&self, path: &Path) -> String {
        path.strip_prefix(&self.root).unwrap_or(path).to_string_lossy().replace('\\', "/")
    }
}
