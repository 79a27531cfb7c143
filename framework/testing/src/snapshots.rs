//! Records a solution's snapshots and ghosts with insta, and holds it to them.

use std::path::Path;

use authoring::Variant;
use authoring::ghost::Ghost;
use grading::snapshot::{self, GHOST_TOLERANCE, PUBLIC_SEED};
use grading::{Homework, TaskSpec, Tolerance, compare};
use judge::{Prober, Standard};
use serde_json::Value;

use crate::in_process::InProcess;

/// The body of a solution's snapshot test: its checks and ghosts must match `tests/snapshots/HW` under `root`.
///
/// # Panics
/// If they do not, or if they cannot be recorded.
pub fn assert_snapshots<H: Homework>(root: &Path, rules: H::Rules, variants: Vec<Variant<H::Rules>>) {
    assert_by_standard::<H>(root, rules, variants, Standard::Current);
}

/// The same, for a homework that was written against `noether-check`. Its snapshots stay at version 1.
pub fn assert_first_release_snapshots<H: Homework>(root: &Path, rules: H::Rules, variants: Vec<Variant<H::Rules>>) {
    assert_by_standard::<H>(root, rules, variants, Standard::FirstRelease);
}

fn assert_by_standard<H: Homework>(root: &Path, rules: H::Rules, variants: Vec<Variant<H::Rules>>, standard: Standard) {
    let folder = root.join("tests/snapshots").join(H::ID);
    let tasks: Vec<_> = H::tasks().into_iter().map(|task| task.spec).collect();
    assert_checks(&folder, &tasks, &mut InProcess::<H>::new(rules, variants), standard);
    for scene in H::scenes() {
        assert_ghost(&folder, &scene.info.id, scene.record_ghost(rules).expect("the default run can be recorded"));
    }
}

// What follows is not generic, so that no solution's tests compile it again.

fn assert_checks(folder: &Path, tasks: &[TaskSpec], solution: &mut dyn Prober, standard: Standard) {
    let snapshots = judge::record(tasks, PUBLIC_SEED, standard, solution).expect("the checks can be recorded");
    for check in tasks.iter().flat_map(|task| &task.checks) {
        let value = serde_json::to_value(&snapshots[&check.id]).expect("a snapshot is JSON");
        // Students may be right to five digits, but the solution must not move from what was recorded.
        let is_strict = |tolerance: &Tolerance| tolerance.rounding_only && *tolerance != Tolerance::FIVE_DIGITS;
        let tolerance = check.tolerance.filter(is_strict).unwrap_or(Tolerance::ROUNDING);
        assert_recorded(folder, snapshot::check_name(&check.id), &value, tolerance);
    }
}

fn assert_ghost(folder: &Path, scene: &str, ghost: Ghost) {
    let value = serde_json::to_value(ghost).expect("a ghost is JSON");
    assert_recorded(folder, snapshot::ghost_name(scene), &value, GHOST_TOLERANCE);
}

fn assert_recorded(folder: &Path, name: String, value: &Value, tolerance: Tolerance) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(folder);
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.set_comparator(Box::new(Within(tolerance)));
    settings.bind(|| insta::assert_snapshot!(name, snapshot::to_text(value)));
}

/// Lets insta compare snapshots as the judge does.
#[derive(Clone)]
struct Within(Tolerance);

impl insta::Comparator for Within {
    fn matches(&self, reference: &insta::Snapshot, test: &insta::Snapshot) -> bool {
        let contents = |snapshot: &insta::Snapshot| snapshot.as_text()?.to_string().parse().ok();
        let (Some(mut actual), Some(mut expected)) = (contents(test), contents(reference)) else { return false };
        // Fingerprints are stored to seven digits, and the last of them may differ on another machine.
        let experiments = |value: &mut Value| value.get_mut("experiments").map(Value::take).unwrap_or_default();
        compare::matches(&[experiments(&mut actual)], &[experiments(&mut expected)], Tolerance::rounding(1e-6, 2e-6))
            && compare::matches(&[actual], &[expected], self.0)
    }

    fn dyn_clone(&self) -> Box<dyn insta::Comparator> {
        Box::new(self.clone())
    }
}
