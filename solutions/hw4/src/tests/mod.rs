//! Holds the solution to closed forms and laws, and records its snapshots.

mod rules;
mod scenes;

use std::path::Path;

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected}");
}

#[test]
fn snapshots() {
    use crate::{rules, variants};
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    testing::assert_snapshots::<given::Hw4>(&root, given::rule_table!(), variants::all());
}
