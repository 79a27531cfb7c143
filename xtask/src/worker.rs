//! Chooses and builds the worker that a command line asks for: the student's, or the solution's.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use base::Program;
use base::launch::OpenOptions;
use serde::Deserialize;

use crate::cli::{SceneArgs, Whose};
use crate::commands::report_broken;
use crate::compile::{self, Build, Findings};
use crate::kit::Homework;
use crate::settings::Settings;

/// What a saved run says about where it came from.
#[derive(Deserialize)]
pub(crate) struct RunHeader {
    homework: String,
    pub scene: String,
    solution: bool,
}

impl Whose {
    pub(crate) fn folder(&self, homework: &Homework) -> PathBuf {
        self.rules.clone().unwrap_or_else(|| homework.rules())
    }

    pub(crate) fn build(&self, homework: &Homework, solution: bool) -> Result<Build> {
        if solution {
            Ok(Build { program: homework.solution()?, findings: Findings::default() })
        } else {
            compile::build(homework, &self.folder(homework))
        }
    }
}

impl SceneArgs {
    /// The flags decide. Without them a saved run does, and then `solutions on|off`.
    pub(crate) fn wants_solution(&self, homework: &Homework) -> Result<bool> {
        let run = self.run_header();
        if let Some(RunHeader { homework: recorded, .. }) = &run {
            let name = homework.name();
            let is_its_own = *recorded == homework.id || *recorded == name;
            ensure!(is_its_own, "that run is of {}, not {name}", base::text::quoted(recorded));
        }
        let Whose { solution, mine, rules } = &self.whose;
        if *solution || *mine || rules.is_some() || !homework.has_solution() {
            return Ok(*solution);
        }
        match run {
            Some(run) => Ok(run.solution),
            None => Ok(Settings::load(&homework.kit)?.solutions.contains(&homework.id)),
        }
    }

    /// `None` also for a file that is no saved run, which is explained when it is replayed.
    pub(crate) fn run_header(&self) -> Option<RunHeader> {
        serde_json::from_str(&base::text::read(self.replay.as_deref()?).ok()?).ok()
    }

    pub fn opening(&self) -> OpenOptions {
        OpenOptions {
            scene: self.scene.clone(),
            files: self.files.clone(),
            settings: self.settings.clone(),
            swaps: self.swaps.clone(),
            replay: self.replay.clone(),
        }
    }

    /// Builds the worker that these arguments ask for. Rule files that do not compile are reported and left out.
    pub fn program(&self, homework: &Homework) -> Result<Program> {
        let build = self.whose.build(homework, self.wants_solution(homework)?)?;
        homework.require_whole(&build)?;
        report_broken(&build.findings);
        Ok(build.program)
    }
}
