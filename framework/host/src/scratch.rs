//! The private folder from which a worker runs.

use std::io;
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

use base::{Program, process};
use tempfile::TempDir;
use walkdir::WalkDir;

/// The bytes that a confined worker may add to its folder.
pub const MAX_WRITTEN: u64 = 64 << 20;
const MAX_ENTRIES: usize = 1000;

pub struct Scratch {
    folder: TempDir,
    program_size: u64,
}

impl Scratch {
    /// Returns a command that runs a copy of the program, so that a rebuild can replace the original.
    pub fn for_program(program: &Program) -> io::Result<(Self, Command)> {
        let mut builder = tempfile::Builder::new();
        builder.prefix("worker-");
        let beside = program.path.parent().unwrap_or(Path::new("."));
        let folder = builder.tempdir_in(beside).or_else(|_| builder.tempdir())?;
        let copy = folder.path().join(program.path.file_name().unwrap_or_default());
        // A confined program gets a true copy, because through a link it could rewrite the original.
        if program.wrapper.is_empty() {
            process::link_or_copy(&program.path, &copy)?;
        } else {
            std::fs::copy(&program.path, &copy)?;
        }
        let program_size = copy.metadata()?.len();
        let mut words = program.wrapper.iter().cloned().chain([copy.into_os_string()]);
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words);
        Ok((Self { folder, program_size }, command))
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Whether the worker has written more than it may. A folder that cannot be looked into counts as too much.
    pub fn is_overfull(&self) -> bool {
        let mut bytes = 0;
        for (count, entry) in WalkDir::new(self.path()).into_iter().enumerate() {
            match entry.and_then(|entry| entry.metadata()) {
                Ok(metadata) => bytes += metadata.len(),
                Err(error) if error.io_error().is_some_and(|error| error.kind() == io::ErrorKind::NotFound) => {}
                Err(_) => return true,
            }
            if count > MAX_ENTRIES || bytes > self.program_size + MAX_WRITTEN {
                return true;
            }
        }
        false
    }
}

/// A fresh copy stays busy for a moment if another thread forked while it was being written.
pub fn spawn_when_ready(command: &mut Command) -> io::Result<Child> {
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
