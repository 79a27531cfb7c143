//! Records snapshots from the solution.

use anyhow::{Context as _, Result, ensure};
use grading::TaskSpec;
use grading::snapshot::{self, Case, KnownMistake, Snapshot, Snapshots};
use numerics::Random;
use serde_json::Value;

use crate::marking::Trial;
use crate::prober::{Prober, swap_for};

/// Runs the solution and its known mistakes on inputs made from `seed`.
pub fn record(tasks: &[TaskSpec], seed: u64, solution: &mut dyn Prober) -> Result<Snapshots> {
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
        snapshots.insert(check.id.clone(), Snapshot { version: snapshot::VERSION, cases, mistakes: Vec::new() });
    }
    for variant in solution.variants()? {
        let Some(nudge) = variant.nudge.clone() else { continue };
        solution.swap(swap_for(&variant));
        for check in tasks.iter().filter(|task| task.rule == variant.rule).flat_map(|task| &task.checks) {
            let snapshot = snapshots.get_mut(&check.id).context("every check has just been recorded")?;
            let cases = telling_cases(&Trial::run(check, &snapshot.cases, solution)?);
            if !cases.is_empty() {
                snapshot.mistakes.push(KnownMistake { name: variant.name.clone(), nudge, cases });
                break;
            }
        }
    }
    solution.swap(Vec::new());
    Ok(snapshots)
}

/// A spread of the failed cases: enough to tell mistakes apart, and few enough to keep the files small.
fn telling_cases(trial: &Trial) -> Vec<(usize, Vec<Value>)> {
    let failed: Vec<_> = trial.failed_cases().collect();
    let wanted = if trial.outputs.iter().all(|rows| rows.len() == 1) { 8 } else { 3 };
    failed
        .iter()
        .step_by(failed.len().div_ceil(wanted).max(1))
        .map(|&case| (case, trial.outputs[case].clone()))
        .collect()
}
