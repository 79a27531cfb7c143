//! Holds the solution to something independent, and records its snapshots.

use std::path::Path;

use given::Homework;

// `rule_table!` needs `rules`, once the table has one.
use crate::*;

#[test]
fn snapshots() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    testing::assert_snapshots::<Homework>(&root, given::rule_table!(), variants::all());
}
