//! Holds the solution to closed forms and outside data, works the editor as a user would, and records the snapshots.

mod animator;
mod curves;
mod editing;
mod extras;
mod files;
mod hands;

use std::path::{Path, PathBuf};

use authoring::{Run, Scene};
use given::{Hw3, Rules};
use proptest::test_runner::{Config, RngSeed};

use crate::{rules, variants};

fn solved() -> Rules {
    given::rule_table!()
}

fn open<S: Scene<Rules = Rules>>(files: &[PathBuf], settings: &[&str]) -> Run<S> {
    Run::open(solved(), files, settings).unwrap()
}

/// Opens a scene on a project whose statements are separated by semicolons.
fn project<S: Scene<Rules = Rules>>(statements: &str, settings: &[&str]) -> Run<S> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("test.anim");
    std::fs::write(&path, format!("noether-animation 1\n{}", statements.replace(';', "\n"))).unwrap();
    open(&[path], settings)
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}

#[test]
fn snapshots() {
    testing::assert_snapshots::<Hw3>(&root(), solved(), variants::all());
}
