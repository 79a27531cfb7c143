//! Gives jobs to a homework's judge program.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use base::job::{Grading, Job};
use base::outline::Outline;
use base::report::Report;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::compile::{Build, Findings};
use crate::course::{Course, GradingPolicy};
use crate::kit::Homework;

/// Bytes that a rule may print during one check.
const CHECK_OUTPUT: usize = 4 << 10;
/// Bytes that a rule may print when a single check is asked for.
const SINGLE_CHECK_OUTPUT: usize = 1 << 20;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Judge {
    pub program: PathBuf,
    pub snapshots: PathBuf,
    pub terms: GradingPolicy,
}

impl Judge {
    pub fn of(homework: &Homework) -> Result<Self> {
        let terms = Course::load(&homework.kit)?.terms(&homework.id);
        Ok(Self { program: homework.given()?.program, snapshots: homework.snapshots(), terms })
    }

    pub fn outline(&self) -> Result<Outline> {
        self.ask(&Job::Outline)
    }

    /// A grading of `build` that passes on what its rules print.
    pub fn grading(&self, build: &Build, only: Option<&str>) -> Grading {
        let Build { program, findings: Findings { broken, .. } } = build.clone();
        let output = if only.is_some() { SINGLE_CHECK_OUTPUT } else { CHECK_OUTPUT };
        Grading {
            worker: program,
            swaps: Vec::new(),
            snapshots: self.snapshots.clone(),
            broken,
            only: only.map(|check| self.present_id(check).into()),
            output,
            evidence: false,
        }
    }

    /// Grades without passing on what the rules print.
    pub fn grade_quietly(&self, build: &Build) -> Result<Report> {
        self.grade(Grading { output: 0, ..self.grading(build, None) })
    }

    pub fn grade(&self, grading: Grading) -> Result<Report> {
        self.terms.apply(self.ask(&Job::Grade(grading))?, || self.outline())
    }

    pub fn ask<T: DeserializeOwned>(&self, job: &Job) -> Result<T> {
        self.ask_about(None, job)
    }

    /// An open assignment's judge knows no scenes but those of the `worker` that it is shown.
    pub(crate) fn ask_about<T: DeserializeOwned>(&self, worker: Option<&Path>, job: &Job) -> Result<T> {
        let answer = answer(Command::new(&self.program).args(worker), job)
            .with_context(|| format!("the judge {} failed", self.program.display()))?;
        serde_json::from_slice::<Result<T, String>>(&answer)?.map_err(anyhow::Error::msg)
    }
}

fn answer(judge: &mut Command, job: &Job) -> Result<Vec<u8>> {
    let mut child = judge.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    child.stdin.take().context("its input is piped")?.write_all(&serde_json::to_vec(job)?)?;
    let output = child.wait_with_output()?;
    anyhow::ensure!(output.status.success(), "{}", output.status);
    Ok(output.stdout)
}
