//! Brings one student's record up to date, building their rules only if something has changed.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, Result};
use base::number;
use base::report::Report;
use xtask::compile::Sources;
use xtask::kit::Homework;

use super::marks::{Marks, VERSION};
use super::record::{Graded, Record, Upload};
use crate::examiner::Examiner;
use crate::files;
use crate::html::Plot;
use crate::upload::{Expected, Identity, Submission, Unpacker, Work, name_words};

/// One student, with what they have just handed in. With nothing new, their kept files are graded again if need be.
pub struct Job {
    id: String,
    identity: Identity,
    /// The one through the LMS comes first.
    submissions: Vec<Submission>,
}

impl Job {
    /// A job for everyone who has a record or an upload. Of two uploads by one student, the later argument counts.
    pub fn plan(marks: &Marks, mut uploads: Vec<Submission>) -> Result<Vec<Self>> {
        let known = marks
            .records()
            .map(|record| record.map(|Record { id, identity, .. }| Self { id, identity, submissions: Vec::new() }));
        let mut jobs: BTreeMap<_, _> =
            known.map(|job| job.map(|job| (job.identity.key(), job))).collect::<Result<_>>()?;
        // What came by e-mail is matched by name to what came through the LMS, so that goes first.
        uploads.sort_by_key(|upload| upload.identity.lms.is_none());
        for upload in uploads {
            let mut key = upload.identity.key();
            if upload.identity.lms.is_none() && !jobs.contains_key(&key) {
                let mut namesakes = jobs.iter().filter(|(_, job)| job.is_called(&upload.identity.name));
                if let (Some((theirs, _)), None) = (namesakes.next(), namesakes.next()) {
                    key.clone_from(theirs);
                }
            }
            let job = jobs.entry(key).or_insert_with(|| Self {
                id: id_of(&upload.identity),
                identity: upload.identity.clone(),
                submissions: Vec::new(),
            });
            if upload.identity.lms.is_some() {
                job.identity = upload.identity.clone();
            }
            job.add(upload);
        }
        Ok(jobs.into_values().collect())
    }

    fn add(&mut self, mut upload: Submission) {
        if let Some(earlier) = self.submissions.pop_if(|earlier| earlier.identity.key() == upload.identity.key()) {
            // The LMS's own numbers say which is newer, wherever both have them.
            let last = earlier.files.iter().map(|(order, _)| *order).max().unwrap_or(0);
            upload.files.iter_mut().filter(|(order, _)| *order == 0).for_each(|(order, _)| *order = last + 1);
            upload.files.extend(earlier.files);
            upload.late |= earlier.late;
        }
        self.submissions.push(upload);
    }

    fn is_called(&self, name: &str) -> bool {
        let (own, theirs) = (name_words(&self.identity.name), name_words(name));
        // Canvas runs the words together, last name first.
        let joined = name.to_lowercase().replace([' ', '_'], "");
        self.identity.lms.is_some() && (self.id == name || own == theirs || own == name_words(&joined))
    }
}

fn id_of(identity: &Identity) -> String {
    let name = files::safe_name(&identity.name);
    match identity.lms_id() {
        Some(id) => format!("{name}_{}", files::safe_name(id)),
        // A spreadsheet would read digits alone as a number.
        None if name == identity.name && name.contains(char::is_alphabetic) => name,
        None => format!("{name}_{}", &files::hash(identity.key())[..6]),
    }
}

pub enum Progress {
    Unchanged,
    Graded,
    /// With a line that says how.
    Changed(String),
}

impl Progress {
    pub fn change(&self) -> Option<&str> {
        if let Self::Changed(line) = self { Some(line) } else { None }
    }
}

pub struct Marker<'a> {
    marks: &'a Marks,
    examiner: Examiner,
    expected: Expected,
    workshop: &'a Path,
    fingerprint: String,
    kit_version: String,
    /// Whether the skeleton builds and runs here. It is tried before the first student.
    machine: OnceLock<Result<(), String>>,
}

impl<'a> Marker<'a> {
    pub fn new(
        homework: &Homework,
        marks: &'a Marks,
        examiner: Examiner,
        expected: Expected,
        workshop: &'a Path,
    ) -> Result<Self> {
        let mut git = std::process::Command::new("git");
        let commit = git.current_dir(&homework.kit.root).args(["rev-parse", "--short", "HEAD"]).output().ok();
        let commit = commit
            .filter(|output| output.status.success())
            .map(|output| String::from_utf8_lossy(&output.stdout).into_owned());
        let kit_version = format!("{} {}", env!("CARGO_PKG_VERSION"), commit.unwrap_or_default()).trim().into();
        Ok(Self {
            marks,
            fingerprint: examiner.fingerprint()?,
            examiner,
            expected,
            workshop,
            kit_version,
            machine: OnceLock::new(),
        })
    }

    pub fn mark(&self, job: Job) -> Result<Progress> {
        let folder = self.marks.student(&job.id);
        let old = folder.join(Record::FILE).exists().then(|| Record::load(&folder)).transpose()?;
        let take_in = |before: Option<Record>, submission| self.take_in(&job, submission, before.as_ref()).map(Some);
        let record = job.submissions.iter().try_fold(old.clone(), take_in)?;
        let mut record = record.with_context(|| format!("{} has gone", folder.display()))?;
        let is_current = |graded: &Graded| graded.fingerprint == self.fingerprint;
        let same_files = old.as_ref().filter(|old| old.sources == record.sources);
        record.graded = same_files.and_then(|old| old.graded.clone()).filter(is_current);
        let is_new = old.is_none() || record.graded.is_none() && record.sources.is_some();
        if let Some(sources) = record.sources.as_ref().filter(|_| record.graded.is_none()) {
            record.graded = Some(self.grade(sources).with_context(|| format!("while grading {}", job.id))?);
        }
        if old.as_ref() != Some(&record) {
            if old.as_ref().is_some_and(|old| old.sources != record.sources) {
                base::file::keep_copy(&folder.join(Record::FILE))?;
            }
            record.save(&folder)?;
        }
        let (before, after) = (old.as_ref().map(|old| mark_of(old.report())), mark_of(record.report()));
        Ok(match before {
            Some(before) if before != after => {
                Progress::Changed(format!("{}: {before} → {after}", record.identity.name))
            }
            _ if is_new => Progress::Graded,
            _ => Progress::Unchanged,
        })
    }

    /// The record of an upload, not yet graded. Its written work is copied beside it.
    fn take_in(&self, job: &Job, submission: &Submission, old: Option<&Record>) -> Result<Record> {
        let mut unpacker = Unpacker::for_student(&self.marks.scratch())?;
        let Work { sources, written, notes, mut doubts } = self.expected.work_in(&submission.files, &mut unpacker);
        let mut hashes = BTreeMap::new();
        for (name, text) in sources.iter().flat_map(|sources| &sources.0) {
            hashes.insert(format!("rules/{name}"), files::hash(text));
        }
        for (name, path) in &written {
            hashes.insert(format!("written/{name}"), files::hash(files::read(path)?));
        }
        let upload =
            Upload { name: submission.identity.key(), hash: files::hash(serde_json::to_vec(&(&hashes, &doubts))?) };
        if submission.identity.lms.is_none() && job.identity.lms.is_some() && submission.identity.name != job.id {
            doubts.push(format!(
                "{} replaces their LMS upload, matched only by name",
                base::text::quoted(&submission.identity.name)
            ));
        }
        let mut replaced = old.map(|old| old.replaced.clone()).unwrap_or_default();
        if let Some(old) = old.filter(|old| old.upload.name != upload.name) {
            if submission.identity.lms.is_some() && replaced.contains(&upload) {
                return Ok(old.clone());
            }
            replaced.push(old.upload.clone());
        }
        for (name, path) in &written {
            base::file::write_keeping_old(&self.marks.student(&job.id).join("written").join(name), files::read(path)?)?;
        }
        let (id, identity, late) = (job.id.clone(), job.identity.clone(), submission.late);
        Ok(Record {
            version: VERSION,
            id,
            identity,
            late,
            upload,
            replaced,
            notes,
            doubts,
            hashes,
            sources,
            graded: None,
        })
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

fn mark_of(report: Option<&Report>) -> String {
    match report {
        None => "no mark".into(),
        Some(report) if report.extra_credit == 0.0 => number(report.score, 6),
        Some(report) => format!("{} + {}", number(report.score, 6), number(report.extra_credit, 6)),
    }
}
