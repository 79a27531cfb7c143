//! Records snapshots from the solution.

use std::path::Path;

use anyhow::{Context as _, Result, ensure};
use scene::Variant;
use serde_json::Value;
use sim::Random;

use crate::judge::Trial;
use crate::prober::{Local, Prober, swap_for};
use crate::snapshot::{self, Case, KnownMistake, PUBLIC_SEED, Snapshot, Snapshots};
use crate::{Homework, Task, Tolerance, compare};

/// Ghosts are stored to five digits, and the last of them may differ on another machine.
const GHOST_TOLERANCE: Tolerance = Tolerance::approximate(1e-6, 2e-4);

/// The body of a solution's snapshot test: its checks and ghosts must match `tests/snapshots/HW` under `root`.
///
/// # Panics
/// If they do not, or if they cannot be recorded.
pub fn assert_snapshots<H: Homework>(root: &Path, rules: H::Rules, variants: Vec<Variant<H::Rules>>) {
    let assert = |name: String, value: Value, tolerance: Tolerance| {
        let mut settings = insta::Settings::clone_current();
        settings.set_snapshot_path(root.join("tests/snapshots").join(H::ID));
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        settings.set_comparator(Box::new(Within(tolerance)));
        settings.bind(|| insta::assert_snapshot!(name, snapshot::to_text(&value)));
    };
    let tasks = H::tasks();
    let snapshots = record(&tasks, PUBLIC_SEED, &mut Local { rules, variants, swaps: Vec::new() })
        .expect("the checks can be recorded");
    for check in tasks.iter().flat_map(|task| &task.checks) {
        let value = serde_json::to_value(&snapshots[&check.id]).expect("a snapshot is JSON");
        assert(
            snapshot::check_name(&check.id),
            value,
            check.tolerance.filter(|t| t.rounding_only).unwrap_or(Tolerance::ROUNDING),
        );
    }
    for scene in H::scenes() {
        let ghost = scene.record_ghost(rules).expect("the default run can be recorded");
        assert(
            snapshot::ghost_name(&scene.info.id),
            serde_json::to_value(ghost).expect("a ghost is JSON"),
            GHOST_TOLERANCE,
        );
    }
}

/// Lets insta compare snapshots as the judge does.
#[derive(Clone)]
struct Within(Tolerance);

impl insta::Comparator for Within {
    fn matches(&self, reference: &insta::Snapshot, test: &insta::Snapshot) -> bool {
        let both = snapshot::contents(test).ok().zip(snapshot::contents(reference).ok());
        both.is_some_and(|(actual, expected)| compare::matches(&[actual], &[expected], self.0))
    }

    fn dyn_clone(&self) -> Box<dyn insta::Comparator> {
        Box::new(self.clone())
    }
}

/// Runs the solution and its known mistakes on inputs made from `seed`.
pub(crate) fn record<R>(tasks: &[Task<R>], seed: u64, solution: &mut dyn Prober<R>) -> Result<Snapshots> {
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
