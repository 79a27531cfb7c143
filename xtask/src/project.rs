//! An open assignment, in which the student writes whole scenes and their `main.rs`, and may include assets.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use base::job::Job;
use base::outline::Outline;
use base::report::{Report, Status};
use base::text::printable;
use base::{Fault, FaultKind};
use walkdir::WalkDir;

use crate::compile::{self, Build};
use crate::judge::Judge;
use crate::kit::Homework;

/// The root of a project's code. A skeleton that has one marks an open assignment.
pub const MAIN: &str = "main.rs";
/// The folder of files that the code may include. It lies beside the code's.
pub const ASSETS: &str = "assets";

/// Where each asset can be read, by its path within [`ASSETS`].
#[derive(Debug, Clone, Default)]
pub struct Assets(pub BTreeMap<String, PathBuf>);

impl Assets {
    /// The assets of the code in `folder`.
    pub fn beside(folder: &Path) -> Self {
        let root = folder.join("..").join(ASSETS);
        let is_visible = |entry: &walkdir::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
        let paths = WalkDir::new(&root).into_iter().filter_entry(is_visible).flatten().map(|entry| entry.into_path());
        let named = |path: PathBuf| Some((base::file::with_slashes(path.strip_prefix(&root).ok()?), path));
        Self(paths.filter(|path| path.is_file()).filter_map(named).collect())
    }

    /// What changes whenever an asset does: each one's name, length and time.
    pub fn stamps(&self) -> Vec<(String, Option<u64>, Option<SystemTime>)> {
        let length = |path: &Path| Some(path.metadata().ok()?.len());
        self.0.iter().map(|(name, path)| (name.clone(), length(path), crate::cargo::modified(path))).collect()
    }
}

impl Homework {
    /// Whether the student writes whole scenes, rather than rules.
    pub fn is_open(&self) -> bool {
        self.skeleton().join(MAIN).exists()
    }

    /// A project has no part that could run without the rest, so one that does not compile is an error.
    pub fn require_whole(&self, build: &Build) -> Result<()> {
        match build.findings.errors().filter(|_| self.is_open()) {
            Some(errors) => {
                Err(Fault::new(FaultKind::Stopped, format!("the project does not compile\n{errors}")).into())
            }
            None => Ok(()),
        }
    }
}

/// The outline of the project whose code is in `folder`.
pub fn outline(homework: &Homework, folder: &Path) -> Result<Outline> {
    let build = compile::build(homework, folder)?;
    let worker = build.findings.broken.is_empty().then_some(build.program.path.as_path());
    Judge::of(homework)?.ask_about(worker, &Job::Outline)
}

/// Which of a project's scenes run, for a terminal.
pub fn report_text(report: &Report) -> String {
    let mut text = format!("{}: {}\n\n", report.assignment, report.title);
    for check in &report.checks {
        let outcome = match check.status {
            Status::Pass => format!("{} runs", printable(&check.id)),
            Status::BuildError => "the project does not compile".into(),
            _ => format!("{} does not run", printable(&check.id)),
        };
        text += &format!("{} {outcome}\n", check.status.symbol());
        let place = check.location.as_ref().map(ToString::to_string);
        text.extend(check.message.lines().chain(place.as_deref()).map(|line| format!("  {line}\n")));
    }
    text + "\nThe staff mark a project by its rubric.\n"
}
