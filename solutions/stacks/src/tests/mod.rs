//! Holds the solution to closed forms and laws, and records its snapshots.

mod big_worlds;
mod collisions;
mod extras;
mod figures;
mod laws;
mod required_only;
mod window;

use std::path::Path;

use authoring::{Run, Scene};
use given::engine::{Settings, World};
use given::{Rules, Stacks, Vector3};

use crate::{rules, variants};

const SOLUTION: Rules = given::rule_table!();

/// The steps in a second, at the default step.
const SECOND: u64 = 60;

/// For a world that a test builds: no gravity, and nothing else that takes energy but friction and impacts.
const IN_SPACE: Settings = Settings {
    gravity: Vector3::new(0.0, 0.0, 0.0),
    friction: 0.5,
    restitution: 0.0,
    rolling: 0.0,
    dt: 1.0 / SECOND as f64,
    substeps: 8,
    sweeps: 1,
    warm_start: true,
    sleeping: false,
};
const ON_EARTH: Settings = Settings { gravity: Vector3::new(0.0, -9.8, 0.0), ..IN_SPACE };

fn run(world: &mut World, settings: &Settings, steps: u64) {
    (0..steps).for_each(|_| world.step(&SOLUTION, settings));
}

/// Runs on for `steps`, and gives the greatest value that each of the readouts has on the way.
fn peaks<S: Scene, const N: usize>(run: &mut Run<S>, steps: u64, names: [&str; N]) -> [f64; N] {
    let mut peaks = [f64::MIN; N];
    for _ in 0..steps {
        run.advance_to(run.cx.frame + 1).unwrap();
        peaks = std::array::from_fn(|i| peaks[i].max(run.readout(names[i])));
    }
    peaks
}

#[test]
fn snapshots() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    testing::assert_snapshots::<Stacks>(&root, SOLUTION, variants::all());
}
