//! Holds the solution to closed forms and outside data, and records its snapshots.

mod elastic;
mod floor;
mod implicit;
mod keyframes;
mod meshes;
mod pendulums;
mod sheets;
mod throwing;
mod window;

use std::path::{Path, PathBuf};

use authoring::{Run, Scene};
use given::{Hw6, Rules};
use testing::{Open, assert_readouts};

use crate::{rules, variants};

const SOLUTION: Rules = given::rule_table!();

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn starfish() -> [PathBuf; 1] {
    [root().join("assets/meshes/starfish.obj")]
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
    testing::assert_snapshots::<Hw6>(&root(), SOLUTION, variants::all());
}
