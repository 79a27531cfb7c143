//! Brings each student's record up to date, building their rules only if something has changed.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result};
use xtask::compile::Sources;
use xtask::kit::Homework;
use xtask::system::{self, Need};

use super::clips::Studio;
use super::intake::Intake;
use super::plan::Job;
use super::record::{Attempt, Graded, Record};
use crate::examiner::Examiner;
use crate::files;
use crate::html::Plot;

/// Gives marks to rule files.
pub trait Grader: Sync {
    /// A text that changes whenever the same files might get other marks.
    fn fingerprint(&self) -> &str;

    /// `sources` are the attempt's, and `folder` is the student's own.
    fn grade(&self, sources: &Sources, attempt: &Attempt, folder: &Path) -> Result<Graded>;
}

pub struct Progress {
    pub id: String,
    pub has_changed: bool,
    /// Whether the student had a record, and now has another attempt.
    pub has_resubmitted: bool,
}

/// The record is saved once, and whole, so an interruption loses only the work on this student.
pub fn mark(job: &Job, intake: &Intake, grader: &dyn Grader) -> Result<Progress> {
    let folder = intake.marks.student(&job.id);
    let old = if folder.join(Record::FILE).exists() { Some(Record::load(&folder)?) } else { None };
    let mut record = old.clone().unwrap_or_else(|| Record::new(job.id.clone(), job.identity.clone()));
    let known_attempts = record.attempts.len();
    intake.add_uploads(job, &mut record)?;

    let mut has_changed = record.attempts.len() > known_attempts;
    for index in 0..record.attempts.len() {
        let attempt = &record.attempts[index];
        let Some(sources) = &attempt.sources else { continue };
        let twins =
            record.attempts.iter().filter(|other| other.sources == attempt.sources && other.assets == attempt.assets);
        let mut results = twins.filter_map(|attempt| attempt.graded.as_ref());
        let graded = match results.find(|graded| graded.fingerprint == grader.fingerprint()) {
            Some(graded) => graded.clone(),
            None => {
                has_changed = true;
                grader.grade(sources, attempt, &folder).with_context(|| format!("while grading {}", job.id))?
            }
        };
        record.attempts[index].graded = Some(graded);
    }
    if old.as_ref() != Some(&record) {
        record.save(&folder)?;
    }
    let has_resubmitted = old.is_some() && record.attempts.len() > known_attempts;
    Ok(Progress { id: record.id, has_changed, has_resubmitted })
}

/// Builds and runs rule files under the examiner's confinement.
pub struct Builder<'a> {
    examiner: Examiner,
    workshop: &'a Path,
    fingerprint: String,
    kit_version: String,
    /// The program that films a project's scenes.
    viewer: Option<PathBuf>,
    /// Whether the skeleton builds and runs here. It is tried before the first student.
    machine: OnceLock<Result<(), String>>,
}

impl<'a> Builder<'a> {
    pub fn new(homework: &Homework, examiner: Examiner, workshop: &'a Path) -> Result<Self> {
        let (kit, mut viewer) = (&homework.kit, None);
        if homework.is_open() {
            session::hide_printing();
            system::ensure(&[Need::Build, Need::Headless])?;
            viewer = Some(xtask::cargo::build(kit, &xtask::viewer::target())?.program);
        }
        let mut kit_version = env!("CARGO_PKG_VERSION").to_owned();
        let mut git = std::process::Command::new("git");
        if let Ok(output) = git.current_dir(&kit.root).args(["rev-parse", "--short", "HEAD"]).output()
            && output.status.success()
        {
            kit_version += &format!(" {}", String::from_utf8_lossy(&output.stdout).trim());
        }
        Ok(Self {
            fingerprint: examiner.fingerprint()?,
            examiner,
            workshop,
            kit_version,
            viewer,
            machine: OnceLock::new(),
        })
    }
}

impl Grader for Builder<'_> {
    fn fingerprint(&self) -> &str {
        &self.fingerprint
    }

    fn grade(&self, sources: &Sources, attempt: &Attempt, folder: &Path) -> Result<Graded> {
        let tried = self.machine.get_or_init(|| {
            self.examiner.try_skeleton(&self.workshop.join("skeleton")).map_err(|error| format!("{error:#}"))
        });
        tried.clone().map_err(anyhow::Error::msg)?;
        let stage = tempfile::tempdir_in(self.workshop)?;
        let build = self.examiner.build_with(sources, &attempt.assets_in(folder), stage.path(), Vec::new())?;
        let report = self.examiner.grade(&build)?;
        let clips = match &self.viewer {
            Some(viewer) => {
                let subfolder = format!("clips/{}", &files::hash(serde_json::to_vec(&attempt.hashes)?)[..12]);
                Studio { viewer, worker: &build.program, folder }.film_all(&report, &subfolder)?
            }
            None => Vec::new(),
        };
        Ok(Graded {
            clips,
            kit_version: self.kit_version.clone(),
            fingerprint: self.fingerprint.clone(),
            plots: Plot::all_of(&report),
            doubts: self.examiner.doubts(&report, sources),
            report: report.without_evidence(),
        })
    }
}
