//! Records a solution's snapshots and ghosts with insta, and holds it to them.

use std::path::Path;

use authoring::Variant;
use grading::snapshot::{self, GHOST_TOLERANCE, PUBLIC_SEED};
use grading::{Homework, Tolerance, compare};
use judge::Standard;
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
    let assert = |name: String, value: Value, tolerance: Tolerance| {
        let mut settings = insta::Settings::clone_current();
        settings.set_snapshot_path(root.join("tests/snapshots").join(H::ID));
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        settings.set_comparator(Box::new(Within(tolerance)));
        settings.bind(|| insta::assert_snapshot!(name, snapshot::to_text(&value)));
    };
    let tasks: Vec<_> = H::tasks().into_iter().map(|task| task.spec).collect();
    let snapshots = judge::record(&tasks, PUBLIC_SEED, standard, &mut InProcess::<H>::new(rules, variants))
        .expect("the checks can be recorded");
    for check in tasks.iter().flat_map(|task| &task.checks) {
        let value = serde_json::to_value(&snapshots[&check.id]).expect("a snapshot is JSON");
        // Students may be right to five digits, but the solution must not move from what was recorded.
        let is_strict = |tolerance: &Tolerance| tolerance.rounding_only && *tolerance != Tolerance::FIVE_DIGITS;
        assert(
            snapshot::check_name(&check.id),
            value,
            check.tolerance.filter(is_strict).unwrap_or(Tolerance::ROUNDING),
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
        let contents = |snapshot: &insta::Snapshot| serde_json::from_str(&snapshot.as_text()?.to_string()).ok();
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
