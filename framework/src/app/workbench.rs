//! The student's checks: which one the message is about, and the visit to its failing case.

use std::path::PathBuf;

use anyhow::{Context, Result};
use authoring::Camera;
use base::launch::CASE_SCENE;
use base::report::{CheckResult, Status};
use grading::case_view::CaseFile;
use session::{HistoryBudget, OpenOptions, Session};

use super::{App, Chrome, Edition, Forks, Playback};

#[derive(Default)]
pub struct Workbench {
    /// What the user has asked to read about.
    pub chosen: Option<Topic>,
    /// The failure that the user has closed. It comes back when its message changes.
    dismissed: Option<CheckResult>,
    parked: Option<Box<Parked>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Topic {
    pub rule: String,
    pub check: Option<String>,
}

/// A scene that waits, just as it was, while a case is shown.
struct Parked {
    session: Session,
    forks: Forks,
    files: Vec<PathBuf>,
    playback: Playback,
    camera: Camera,
    caption: String,
    recorded_end: Option<u64>,
    was_solution: bool,
    reloads: u32,
}

impl Topic {
    pub fn of(check: &CheckResult) -> Self {
        Self { rule: check.rule.clone(), check: Some(check.id.clone()) }
    }

    /// The check whose case `opening` shows, if it shows one.
    pub(super) fn of_case(opening: &OpenOptions) -> Option<Self> {
        let file = opening.files.first().filter(|_| opening.scene.as_deref() == Some(CASE_SCENE))?;
        let CaseFile { check, .. } = serde_json::from_str(&base::text::read(file).ok()?).ok()?;
        Some(Self { rule: check.split('/').next()?.into(), check: Some(check) })
    }
}

impl Workbench {
    pub(super) fn parked_session(&mut self) -> Option<&mut Session> {
        self.parked.as_mut().map(|parked| &mut parked.session)
    }

    pub(super) fn scene_changed(&mut self) {
        (self.chosen, self.parked) = (None, None);
    }
}

/// Whether the rule ran, and went wrong on some case.
pub fn has_failed(check: &CheckResult) -> bool {
    matches!(check.status, Status::Fail | Status::Crash | Status::Timeout)
}

impl App {
    pub fn shows_a_case(&self) -> bool {
        self.session.info().id == CASE_SCENE
    }

    pub fn check(&self, id: &str) -> Option<&CheckResult> {
        self.rules.report.as_ref()?.checks.iter().find(|check| check.id == id)
    }

    /// What the message panel is about: the user's choice or, for a student at work, the first failure.
    pub fn topic(&self) -> Option<Topic> {
        let is_at_work = !self.lecture && !self.rules.is_solution && self.rules.errors.is_none();
        let first = self.first_failure().filter(|first| is_at_work && self.workbench.dismissed.as_ref() != Some(first));
        self.workbench.chosen.clone().or(first.map(Topic::of)).filter(|_| self.chrome == Chrome::Panels)
    }

    fn first_failure(&self) -> Option<&CheckResult> {
        self.rules.report.as_ref()?.checks.iter().filter(|check| has_failed(check)).min_by_key(|check| check.extra)
    }

    pub fn close_message(&mut self) {
        (self.workbench.chosen, self.workbench.dismissed) = (None, self.first_failure().cloned());
    }

    /// Shows a check's message and, if it has failed, its first bad case.
    pub fn choose_check(&mut self, check: &CheckResult) {
        if has_failed(check) {
            let opened = self.open_case(check);
            self.report(opened);
        }
        self.workbench.chosen = Some(Topic::of(check));
    }

    fn open_case(&mut self, check: &CheckResult) -> Result<()> {
        let folder = self.snapshots.as_ref().context("this program has no checks")?;
        let case = CaseFile::new(check, grading::snapshot::load(folder, &check.id)?);
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, serde_json::to_vec(&case)?)?;
        let opening =
            OpenOptions { scene: Some(CASE_SCENE.into()), files: vec![file.path().into()], ..OpenOptions::default() };
        let session = Session::open(self.rules.program_of(false), &opening, HistoryBudget::default())?;

        self.stop_recording();
        self.settle();
        let (is_scene, playback, camera) = (!self.shows_a_case(), Playback::new(&session), session.status().camera);
        let parked = Parked {
            session: std::mem::replace(&mut self.session, session),
            forks: std::mem::take(&mut self.forks),
            files: std::mem::take(&mut self.files),
            playback: std::mem::replace(&mut self.playback, playback),
            camera: std::mem::replace(&mut self.camera, camera),
            caption: std::mem::take(&mut self.caption),
            recorded_end: self.recorded_end.take(),
            was_solution: self.rules.is_solution,
            reloads: self.rules.reloads,
        };
        if is_scene {
            self.workbench.parked = Some(Box::new(parked));
        }
        self.arriving = None;
        self.rules.choose(false);
        self.ghost.load(CASE_SCENE);
        self.survey();
        self.seek(case.first_frame);
        Ok(())
    }

    /// Returns from a case to the scene as it was left, or else to the first scene.
    pub fn go_back(&mut self) {
        self.stop_recording();
        self.workbench.chosen = None;
        let Some(parked) = self.workbench.parked.take() else {
            let opened = self.open_scene(&OpenOptions::default(), Edition::Latest);
            return self.report(opened);
        };
        let Parked { session, forks, files, playback, camera, caption, recorded_end, was_solution, reloads } = *parked;
        (self.session, self.forks, self.files, self.playback) = (session, forks, files, playback);
        (self.camera, self.caption, self.recorded_end) = (camera, caption, recorded_end);
        self.rules.choose(was_solution);
        self.ghost.load(&self.session.info().id);
        if reloads != self.rules.reloads && !was_solution {
            self.replace_rules(&[]);
        }
    }
}
