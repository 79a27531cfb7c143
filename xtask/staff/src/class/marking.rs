//! Brings each student's record up to date, building their rules only if something has changed.

use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, Result};
use xtask::compile::Sources;
use xtask::kit::Kit;

use super::intake::Intake;
use super::plan::Job;
use super::record::{Graded, Record};
use crate::examiner::Examiner;
use crate::html::Plot;

/// Gives marks to rule files.
pub trait Grader: Sync {
    /// A text that changes whenever the same files might get other marks.
    fn fingerprint(&self) -> &str;

    fn grade(&self, sources: &Sources) -> Result<Graded>;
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
        let Some(sources) = &record.attempts[index].sources else { continue };
        let twins = record.attempts.iter().filter(|attempt| attempt.sources.as_ref() == Some(sources));
        let mut results = twins.filter_map(|attempt| attempt.graded.as_ref());
        let graded = match results.find(|graded| graded.fingerprint == grader.fingerprint()) {
            Some(graded) => graded.clone(),
            None => {
                has_changed = true;
                grader.grade(sources).with_context(|| format!("while grading {}", job.id))?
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
    /// Whether the skeleton builds and runs here. It is tried before the first student.
    machine: OnceLock<Result<(), String>>,
}

impl<'a> Builder<'a> {
    pub fn new(kit: &Kit, examiner: Examiner, workshop: &'a Path) -> Result<Self> {
        let mut kit_version = env!("CARGO_PKG_VERSION").to_owned();
        let mut git = std::process::Command::new("git");
        if let Ok(output) = git.current_dir(&kit.root).args(["rev-parse", "--short", "HEAD"]).output()
            && output.status.success()
        {
            kit_version += &format!(" {}", String::from_utf8_lossy(&output.stdout).trim());
        }
        Ok(Self { fingerprint: examiner.fingerprint()?, examiner, workshop, kit_version, machine: OnceLock::new() })
    }
}

impl Grader for Builder<'_> {
    fn fingerprint(&self) -> &str {
        &self.fingerprint
    }

    fn grade(&self, sources: &Sources) -> Result<Graded> {
        let tried = self.machine.get_or_init(|| {
            self.examiner.try_skeleton(&self.workshop.join("skeleton")).map_err(|error| format!("{error:#}"))
        });
        tried.clone().map_err(anyhow::Error::msg)?;
        let stage = tempfile::tempdir_in(self.workshop)?;
        let report = self.examiner.grade(&self.examiner.build(sources, stage.path(), Vec::new())?)?;
        Ok(Graded {
            kit_version: self.kit_version.clone(),
            fingerprint: self.fingerprint.clone(),
            plots: Plot::all_of(&report),
            doubts: self.examiner.doubts(&report, sources),
            report: report.without_evidence(),
        })
    }
}
