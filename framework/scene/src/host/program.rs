use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::Location;
use crate::rules::RuleInfo;

/// A worker program, and where its rules came from.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Program {
    pub path: PathBuf,
    /// The folder of its rule files as messages name it, such as `assignments/hw6/src/rules`.
    pub rules_folder: String,
    /// Where those files can be read.
    pub sources: PathBuf,
    /// A command that confines the program. It gets the program's path as its last argument; the folder that holds
    /// that path is the program's scratch space.
    pub wrapper: Vec<OsString>,
}

impl Program {
    /// A program with no rule files.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    /// The line on which a rule's function begins.
    pub fn locate(&self, rule: &RuleInfo) -> Location {
        let source = sim::text::read(&self.sources.join(&rule.file)).unwrap_or_default();
        let signature = format!("pub fn {}(", rule.function);
        let index = source.lines().position(|line| line.trim_start().starts_with(&signature)).unwrap_or(0);
        Location { file: format!("{}/{}", self.rules_folder, rule.file), line: index as u32 + 1 }
    }

    /// A command that runs a private copy, so that a rebuild can replace the original. Windows locks a running file.
    pub(super) fn command(&self) -> io::Result<(TempDir, Command)> {
        let mut builder = tempfile::Builder::new();
        builder.prefix("worker-");
        let scratch =
            builder.tempdir_in(self.path.parent().unwrap_or(Path::new("."))).or_else(|_| builder.tempdir())?;
        let copy = scratch.path().join(self.path.file_name().unwrap_or_default());
        // A confined program gets a true copy, because through a link it could rewrite the original.
        if cfg!(windows) || !self.wrapper.is_empty() || std::fs::hard_link(&self.path, &copy).is_err() {
            std::fs::copy(&self.path, &copy)?;
        }
        let mut words = self.wrapper.iter().cloned().chain([copy.into_os_string()]);
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words);
        Ok((scratch, command))
    }
}

/// A fresh copy stays busy for a moment if another thread forked while it was being written.
pub(super) fn spawn_when_ready(command: &mut Command) -> io::Result<Child> {
    for _ in 0..200 {
        match command.spawn() {
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                std::thread::sleep(Duration::from_millis(10))
            }
            result => return result,
        }
    }
    command.spawn()
}
