//! Holds the solution to closed forms and outside data, works the editor as a user would, and records the snapshots.

mod animator;
mod ball;
mod cloth;
mod curves;
mod editing;
mod extras;
mod files;
mod ghost;
mod gltf_files;
mod graph;
mod keying;
mod meshes;
mod models;
mod pitfalls;

use std::path::{Path, PathBuf};

use authoring::{Run, Scene};
use given::{Hw3, Rules};
use proptest::test_runner::{Config, RngSeed};
use testing::Open;

use crate::{rules, variants};

const SOLUTION: Rules = given::rule_table!();

/// Opens a scene on a project whose statements are separated by semicolons.
fn project<S: Scene<Rules = Rules>>(statements: &str, settings: &[&str]) -> Run<S> {
    let text = format!("noether-animation 1\n{}", statements.replace(';', "\n"));
    SOLUTION.open_text("test.anim", &text, settings).unwrap()
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[test]
fn snapshots() {
    testing::assert_snapshots::<Hw3>(&root(), SOLUTION, variants::all());
}
