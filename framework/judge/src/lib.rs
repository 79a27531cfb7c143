//! The judge program of a homework. It reads one [`Job`] as JSON on standard input, and prints the result as JSON.

mod clues;
mod excerpt;
mod ghosts;
mod marking;
mod memory;
mod naming;
mod notes;
mod prober;
mod record;
mod rounding;
mod selfcheck;

use std::path::Path;
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver};

use anyhow::{Context as _, Result};
use base::Location;
use base::job::{Grading, Job};
use base::outline::Outline;
use base::report::{CheckResult, Evidence, Report, Status};
use grading::case_view::CaseFile;
use grading::snapshot::{self, Snapshots};
use grading::{Homework, TaskSpec, find_check};
use marking::{Trial, grade_task, unmarked};
pub use prober::Prober;
use prober::Remote;
pub use record::record;
use serde_json::Value;

/// What a homework is held to, which depends on the crates that it was written against.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standard {
    /// Its snapshots keep to version 1, and `selfcheck` only notes the demands that are newer than it.
    FirstRelease,
    Current,
}

/// The whole `main` of a homework's judge.
pub fn main<H: Homework>() -> ExitCode {
    answer_one_job(&grading::outline::<H>(), &specs::<H>(), Standard::Current)
}

/// The same, for a homework that was written against `noether-check`.
pub fn first_release_main<H: Homework>() -> ExitCode {
    answer_one_job(&grading::outline::<H>(), &specs::<H>(), Standard::FirstRelease)
}

fn specs<H: Homework>() -> Vec<TaskSpec> {
    H::tasks().into_iter().map(|task| task.spec).collect()
}

fn answer_one_job(outline: &Outline, tasks: &[TaskSpec], standard: Standard) -> ExitCode {
    let job =
        serde_json::from_reader(std::io::stdin().lock()).context("this program is started by `cargo xtask grade`");
    let answer: Result<Value, String> =
        job.and_then(|job| run(job, outline, tasks, standard)).map_err(|error| format!("{error:#}"));
    println!("{}", serde_json::json!(answer));
    ExitCode::SUCCESS
}

fn run(job: Job, outline: &Outline, tasks: &[TaskSpec], standard: Standard) -> Result<Value> {
    Ok(match job {
        Job::Outline => serde_json::to_value(outline)?,
        Job::Grade(grading) => {
            let report = grade(&grading, outline, tasks)?;
            serde_json::to_value(if grading.evidence { report } else { report.without_evidence() })?
        }
        Job::Case(grading) => {
            let report = grade(&Grading { output: 0, ..grading.clone() }, outline, tasks)?;
            let result = report.checks.first().context("no check was named")?;
            serde_json::to_value(CaseFile::new(result, snapshot::load(&grading.snapshots, &result.id)?))?
        }
        Job::Excerpt(grading) => serde_json::to_value(excerpt::of(&grading, outline, tasks)?)?,
        Job::Record { solution, seed, folder } => {
            for (check, recorded) in record::record(tasks, seed, standard, &mut Remote::new(&solution, 0))? {
                snapshot::save(&folder, &check, &recorded)?;
            }
            Value::Null
        }
        Job::Ghosts { solution, snapshots } => {
            serde_json::to_value(ghosts::inspect(outline, &snapshots, solution.as_ref())?)?
        }
        Job::Selfcheck { solution, public, seeds } => {
            let public = public.map(|folder| load_all(&folder, tasks)).transpose()?;
            serde_json::to_value(selfcheck::prove(tasks, &mut Remote::new(&solution, 0), public, seeds, standard)?)?
        }
    })
}

fn load_all(folder: &Path, tasks: &[TaskSpec]) -> Result<Snapshots> {
    load(folder, tasks.iter().flat_map(check_ids).collect())
}

/// Gives each task's snapshots in turn, and where its rule is written. Another thread reads those files while the
/// earlier tasks are graded.
fn load_ahead(
    grading: &Grading,
    outline: &Outline,
    tasks: &[&TaskSpec],
) -> Result<Receiver<(Result<Snapshots>, Location)>> {
    let mut wanted = Vec::new();
    for task in tasks {
        wanted.push((check_ids(task), outline.rule(task.rule)?.clone()));
    }
    let (folder, worker) = (grading.snapshots.clone(), grading.worker.clone());
    let (sender, loaded) = mpsc::sync_channel(4);
    std::thread::spawn(move || {
        wanted.into_iter().all(|(checks, rule)| sender.send((load(&folder, checks), worker.locate(&rule))).is_ok())
    });
    Ok(loaded)
}

fn check_ids(task: &TaskSpec) -> Vec<String> {
    task.checks.iter().map(|check| check.id.clone()).collect()
}

fn load(folder: &Path, checks: Vec<String>) -> Result<Snapshots> {
    checks.into_iter().map(|id| snapshot::load(folder, &id).map(|snapshot| (id, snapshot))).collect()
}

fn grade(grading: &Grading, outline: &Outline, tasks: &[TaskSpec]) -> Result<Report> {
    let only = grading.only.as_ref().map(|id| find_check(tasks, id)).transpose()?;
    let wanted = |id: &str| only.is_none_or(|check| check.id == id);
    let prober = |output| {
        let mut remote = Remote::new(&grading.worker, output);
        remote.swap(grading.swaps.clone());
        remote
    };
    let mut worker = prober(if only.is_some() { 0 } else { grading.output });
    // This starts only if a clue is needed, and keeps what the experiments print out of the report.
    let mut silent_worker = prober(0).for_experiments();
    let mut snapshots = Snapshots::new();
    let mut results = Vec::new();
    let tasks: Vec<_> = tasks.iter().filter(|task| task.checks.iter().any(|check| wanted(&check.id))).collect();
    let ahead = load_ahead(grading, outline, &tasks)?;
    for task in tasks {
        let (loaded, location) = ahead.recv()?;
        let rule = outline.rule(task.rule)?;
        if only.is_some() || !grading.broken.contains_key(&rule.file) {
            snapshots = loaded?;
        }
        let mut graded: Vec<_> = match grading.broken.get(&rule.file) {
            Some(reason) => {
                task.checks.iter().map(|check| unmarked(task, check, Status::BuildError, reason.clone())).collect()
            }
            None => grade_task(task, &snapshots, &mut worker, Some(&mut silent_worker))?
                .into_iter()
                .map(|graded| with_evidence(graded, &snapshots))
                .collect(),
        };
        if let Some(first) = graded.first_mut() {
            first.notes.extend(notes::shortcut(&grading.worker.sources, rule, task.shortcuts));
        }
        for mut result in graded.into_iter().filter(|result| wanted(&result.id)) {
            result.location.get_or_insert_with(|| location.clone());
            results.push(result);
        }
    }
    if let (Some(check), [result]) = (only, &results[..])
        && grading.output > 0
    {
        // The silent run found the first bad case. This one is for what it prints.
        let case = result.evidence.as_ref().map_or(0, |evidence| evidence.case);
        let _ = prober(grading.output).probe(check, &snapshots[&check.id].cases[case].input);
    }
    Ok(Report::new(&outline.id, &outline.title, results))
}

/// A check that passes has no bad case to show, so it shows its first.
fn with_evidence((mut result, trial): (CheckResult, Trial), snapshots: &Snapshots) -> CheckResult {
    let (actual, expected) = (trial.outputs.into_iter().next(), &snapshots[&result.id].cases[0].rows);
    let first = |actual| Evidence { case: 0, row: 0, expected: expected.clone(), actual };
    result.evidence = result.evidence.or_else(|| actual.map(first));
    result
}
