//! Holds the solution to closed forms and outside data, and records its snapshots.

mod elastic;
mod floor;
mod implicit;
mod keyframes;
mod pendulums;
mod window;

use std::path::{Path, PathBuf};

use authoring::{Run, Scene};
use given::{Hw6, Rules};

use crate::{rules, variants};

fn open<S: Scene<Rules = Rules>>(files: &[PathBuf], settings: &[&str]) -> Run<S> {
    Run::open(given::rule_table!(), files, settings).unwrap()
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn starfish() -> [PathBuf; 1] {
    [root().join("assets/meshes/starfish.obj")]
}

#[track_caller]
fn assert_readouts<S: Scene>(run: &Run<S>, names: &str, expected: &[f64], tolerance: f64) {
    for (name, expected) in names.split(' ').zip(expected) {
        assert!((run.readout(name) - expected).abs() <= tolerance, "{name} is {}, not {expected}", run.readout(name));
    }
}

/// The least and greatest total energy up to the step `last`.
fn energy_band<S: Scene>(run: &mut Run<S>, last: u64) -> (f64, f64) {
    (0..=last).fold((f64::MAX, f64::MIN), |(least, greatest), frame| {
        run.advance_to(frame).unwrap();
        (least.min(run.readout("total")), greatest.max(run.readout("total")))
    })
}

#[test]
fn snapshots() {
    testing::assert_snapshots::<Hw6>(&root(), given::rule_table!(), variants::all());
}
