//! Holds the solution to closed forms and laws, and records its snapshots.

mod jelly;
mod rules;
mod scenes;
mod threads;

use std::path::Path;

#[test]
fn snapshots() {
    use crate::{rules, variants};
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    testing::assert_snapshots::<given::Hw4>(&root, given::rule_table!(), variants::all());
}
