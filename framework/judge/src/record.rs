//! Records snapshots from the solution.

use anyhow::{Context as _, Result, ensure};
use grading::snapshot::{self, Case, KnownMistake, Snapshot, Snapshots};
use grading::{CheckSpec, TaskSpec};
use numerics::Random;
use serde_json::Value;

use crate::Standard;
use crate::clues::experiments;
use crate::marking::Trial;
use crate::prober::{Prober, swap_for};

/// Runs the solution and its known mistakes on inputs made from `seed`, and on the changes to them that clues need.
pub fn record(tasks: &[TaskSpec], seed: u64, standard: Standard, solution: &mut dyn Prober) -> Result<Snapshots> {
    let mut snapshots = record_cases(tasks, seed, standard, solution)?;
    if standard == Standard::Current {
        record_experiments(tasks, &mut snapshots, solution)?;
    }
    Ok(snapshots)
}

/// Records all that decides a mark or names a mistake.
pub(crate) fn record_cases(
    tasks: &[TaskSpec],
    seed: u64,
    standard: Standard,
    solution: &mut dyn Prober,
) -> Result<Snapshots> {
    let version = if standard == Standard::FirstRelease { 1 } else { snapshot::VERSION };
    let mut snapshots = Snapshots::new();
    solution.swap(Vec::new());
    for check in tasks.iter().flat_map(|task| &task.checks) {
        ensure!(check.tolerance.is_some() || check.law.is_some(), "`{}` has neither a snapshot nor a law", check.id);
        let mut cases = Vec::new();
        for input in (check.inputs)(&mut Random::named(seed, &check.id))? {
            let rows = solution
                .probe(check, &input)
                .with_context(|| format!("the solution fails `{}` on {input}", check.id))?;
            cases.push(Case { input, rows });
        }
        ensure!(!cases.is_empty(), "`{}` has no cases", check.id);
        snapshots.insert(check.id.clone(), Snapshot { version, cases, mistakes: Vec::new(), experiments: None });
    }
    for variant in solution.variants()? {
        let Some(nudge) = variant.nudge.clone() else { continue };
        solution.swap(swap_for(&variant));
        for check in tasks.iter().filter(|task| task.rule == variant.rule).flat_map(|task| &task.checks) {
            let snapshot = snapshots.get_mut(&check.id).context("every check has just been recorded")?;
            let trial = Trial::run(check, &snapshot.cases, solution)?;
            let cases = if version == 1 { spread_of_failures(&trial) } else { telling_cases(&trial, &snapshot.cases) };
            if !cases.is_empty() {
                snapshot.mistakes.push(KnownMistake { name: variant.name.clone(), nudge: nudge.clone(), cases });
                if version == 1 {
                    break;
                }
            }
        }
    }
    solution.swap(Vec::new());
    Ok(snapshots)
}

fn record_experiments(tasks: &[TaskSpec], snapshots: &mut Snapshots, solution: &mut dyn Prober) -> Result<()> {
    let variants = solution.variants()?;
    for task in tasks {
        let is_exact = |check: &&CheckSpec| check.tolerance.is_some_and(|tolerance| tolerance.rounding_only);
        for check in task.checks.iter().filter(is_exact).filter(|check| check.allows_experiments) {
            let snapshot = snapshots.get_mut(&check.id).context("every check has just been recorded")?;
            let mut recorded = experiments::record(check, snapshot, solution);
            for variant in variants.iter().filter(|variant| variant.rule == task.rule) {
                if snapshot.mistakes.iter().any(|mistake| mistake.name == variant.name) {
                    solution.swap(swap_for(variant));
                    let fingerprints = experiments::record_mistake(check, snapshot, &recorded, solution);
                    recorded.mistakes.insert(variant.name.clone(), fingerprints);
                }
            }
            recorded.mistakes.retain(|_, fingerprints| !fingerprints.is_empty());
            snapshot.experiments = Some(recorded);
            solution.swap(Vec::new());
        }
    }
    Ok(())
}

/// Enough of a mistake's results to tell it from others, and few enough to keep the files small.
pub(crate) fn telling_cases(trial: &Trial, cases: &[Case]) -> Vec<(usize, Vec<Value>)> {
    if trial.first_bad_case().is_none() {
        return Vec::new();
    }
    let failed: Vec<_> = trial.failed_cases().collect();
    let (chosen, is_discrete) = (experiments::chosen_cases(cases), experiments::is_discrete(cases));
    let has_many_rows = cases.iter().any(|case| case.rows.len() > 4);
    let mut telling = Vec::new();
    for (case, rows) in trial.outputs.iter().enumerate() {
        let is_outer = failed.first() == Some(&case) || failed.last() == Some(&case);
        if is_discrete || is_outer || failed.contains(&case) && chosen.contains(&case) && !has_many_rows {
            telling.push((case, rows.clone()));
        }
    }
    if trial.fault.is_some() {
        telling.push((trial.outputs.len(), Vec::new()));
    }
    telling
}

/// The failed cases that a snapshot of version 1 holds.
fn spread_of_failures(trial: &Trial) -> Vec<(usize, Vec<Value>)> {
    let failed: Vec<_> = trial.failed_cases().collect();
    let wanted = if trial.outputs.iter().all(|rows| rows.len() == 1) { 8 } else { 3 };
    failed
        .iter()
        .step_by(failed.len().div_ceil(wanted).max(1))
        .map(|&case| (case, trial.outputs[case].clone()))
        .collect()
}
