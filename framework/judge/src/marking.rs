//! Turns a probe's raw outputs into a mark and an explanation. No student code runs in this process.

use anyhow::{Context as _, Result};
use base::report::{CheckResult, Evidence, Status};
use base::{Fault, FaultKind};
use grading::snapshot::{Case, KnownMistake, Snapshots};
use grading::{CheckSpec, TaskSpec, Verdict, compare};
use serde_json::Value;

use crate::naming::{self, Run};
use crate::prober::{CASE_LIMIT, Prober};
use crate::{clues, notes};

/// A rule that runs out of time only on an input so many times larger than the others is slow, and not stuck.
const FAR_LARGER: u64 = 100;

/// What happened when a check's cases were run. They stop at the first fault.
pub(crate) struct Trial {
    pub outputs: Vec<Vec<Value>>,
    pub verdicts: Vec<Verdict>,
    pub fault: Option<Fault>,
}

impl Trial {
    /// An error means that the check could not be run at all, through no fault of the rule.
    pub fn run(check: &CheckSpec, cases: &[Case], prober: &mut dyn Prober) -> Result<Self> {
        let mut trial = Self { outputs: Vec::new(), verdicts: Vec::new(), fault: None };
        prober.begin_check();
        for case in cases {
            match prober.probe(check, &case.input) {
                Ok(rows) => {
                    trial.verdicts.push(check.judge(&case.input, &rows, Some(&case.rows)));
                    trial.outputs.push(rows);
                }
                Err(fault) if fault.kind == FaultKind::BadInput => return Err(fault.into()),
                Err(mut fault) => {
                    let largest_done = cases[..trial.outputs.len()].iter().map(|done| size(&done.input)).max();
                    let is_far_larger = |done: u64| size(&case.input) / FAR_LARGER >= done.max(1);
                    if fault.kind == FaultKind::Timeout && largest_done.is_some_and(is_far_larger) {
                        fault.detail = Fault::too_slow(CASE_LIMIT).detail;
                    }
                    return Ok(Self { fault: Some(fault), ..trial });
                }
            }
        }
        Ok(trial)
    }

    pub fn failed_cases(&self) -> impl Iterator<Item = usize> {
        self.verdicts.iter().enumerate().filter(|(_, verdict)| verdict.failure.is_some()).map(|(case, _)| case)
    }

    /// The first case that failed or faulted.
    pub fn first_bad_case(&self) -> Option<usize> {
        self.failed_cases().next().or(self.fault.as_ref().map(|_| self.outputs.len()))
    }
}

/// How many numbers an input holds, or how many things its `count` has the probe make.
fn size(input: &Value) -> u64 {
    let numbers = clues::fields::numbers(std::slice::from_ref(input)).len() as u64;
    numbers.max(input["count"].as_u64().unwrap_or_default())
}

/// Runs and marks every check of one rule. Clues are sought only if there is an `experimenter` to run it again.
pub(crate) fn grade_task(
    task: &TaskSpec,
    snapshots: &Snapshots,
    prober: &mut dyn Prober,
    experimenter: Option<&mut dyn Prober>,
) -> Result<Vec<(CheckResult, Trial)>> {
    let mut runs = Vec::new();
    for check in &task.checks {
        let snapshot = snapshots.get(&check.id).with_context(|| format!("there is no snapshot for `{}`", check.id))?;
        runs.push(Run { check, snapshot, trial: Trial::run(check, &snapshot.cases, prober)? });
    }
    let names = naming::mistakes(&runs);
    let mut results: Vec<_> = runs.iter().zip(&names).map(|(run, name)| mark(task, run, *name)).collect();
    if let Some(experimenter) = experimenter {
        add_clues(&runs, &mut results, experimenter);
    }
    if results.iter().all(|result| result.status == Status::Pass)
        && let Some(first) = results.first_mut()
    {
        first.notes.extend(runs.iter().find_map(notes::precision));
    }
    Ok(results.into_iter().zip(runs.into_iter().map(|run| run.trial)).collect())
}

/// Explains each failure that has no name, unless it probably has the same cause as an earlier one.
fn add_clues(runs: &[Run], results: &mut [CheckResult], experimenter: &mut dyn Prober) {
    let passed = results.iter().position(|result| result.status == Status::Pass);
    let contrast = passed.map(|index| format!("Your rule passes `{}`. It goes wrong", results[index].id));
    let names: Vec<_> = results.iter().map(|result| result.mistake.clone()).collect();
    let (mut has_enough, mut has_some) = (false, false);
    for (index, (run, result)) in runs.iter().zip(results).enumerate() {
        if matches!(result.status, Status::Pass | Status::Todo) || result.mistake.is_some() {
            continue;
        }
        let could_cause_it = |(earlier, name): (&Run, &Option<String>)| match name {
            Some(name) => run.record_of(name).is_some(),
            // A slip in the ordinary cases, or a panic, can show anywhere. For the rest, the catalogue shows which checks
            // one slip can bring down together.
            None => {
                let fails_both = |known: &KnownMistake| run.record_of(&known.name).is_some();
                let is_broad = std::ptr::eq(earlier, &runs[0]) || earlier.trial.fault.is_some();
                earlier.has_failed() && (is_broad || earlier.snapshot.mistakes.iter().any(fails_both))
            }
        };
        let is_new = !runs[..index].iter().zip(&names).any(could_cause_it);
        if is_new {
            let opening =
                if index == 0 || passed == Some(0) { contrast.as_deref() } else { Some("Your rule also goes wrong") };
            result
                .clues
                .extend(opening.zip(run.check.covers).map(|(opening, situation)| format!("{opening} {situation}.")));
        }
        // A check with no snapshot has few clues to give, so a later one that has may add to them.
        if is_new || !has_enough && (run.check.tolerance.is_some() || !has_some) {
            let verdict = run.trial.first_bad_case().and_then(|case| run.trial.verdicts.get(case));
            result.clues.extend(verdict.into_iter().flat_map(|verdict| verdict.clues.clone()));
            let found = clues::find(run, runs, experimenter);
            has_some |= verdict.is_some_and(|verdict| !verdict.clues.is_empty());
            has_enough |= found.is_telling || run.check.tolerance.is_some() && !result.clues.is_empty();
            result.clues.extend(found.clues);
        }
    }
}

/// A check's result before anything has been run.
pub(crate) fn unmarked(task: &TaskSpec, check: &CheckSpec, status: Status, message: String) -> CheckResult {
    CheckResult { message, ..CheckResult::new(&check.id, task.rule, task.extra, check.points, status) }
}

fn mark(task: &TaskSpec, Run { check, snapshot, trial }: &Run, mistake: Option<&KnownMistake>) -> CheckResult {
    let Some(case) = trial.first_bad_case() else { return unmarked(task, check, Status::Pass, String::new()) };
    let Case { input, rows: expected } = &snapshot.cases[case];
    let failure = trial.verdicts.get(case).and_then(|verdict| verdict.failure.clone());
    let fault = trial.fault.as_ref().filter(|_| failure.is_none());
    let status = match fault.map(|fault| fault.kind) {
        None | Some(FaultKind::NotFinite) => Status::Fail,
        Some(FaultKind::Unwritten) => Status::Todo,
        Some(FaultKind::Timeout) => Status::Timeout,
        Some(_) => Status::Crash,
    };
    let (finding, row) = failure.or(fault.map(|fault| (sentence(&fault.summary()), 0))).unwrap_or_default();
    let mut result = unmarked(task, check, status, finding);
    result.location = fault.and_then(|fault| fault.location.clone());
    if status != Status::Todo {
        let place = if expected.len() > 1 && fault.is_none() {
            format!(", at {} {row}", check.row_name)
        } else {
            String::new()
        };
        let count = snapshot.cases.len();
        result.message +=
            &format!("\nFirst bad input (case {} of {count}{place}): {}", case + 1, compare::describe(input));
        result.mistake = mistake.map(|mistake| mistake.name.clone());
        result.nudge = mistake.map(|mistake| mistake.nudge.clone());
    }
    let actual = trial.outputs.get(case).cloned().unwrap_or_default();
    result.evidence = Some(Evidence { case, row, expected: expected.clone(), actual });
    result
}

pub(crate) fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    let first: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
    format!("{first}{}{}", letters.as_str(), if text.ends_with(['.', '?']) { "" } else { "." })
}
