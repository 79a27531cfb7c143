//! Holds the solution to closed forms and laws, and records its snapshots.

mod landing;
mod meshes;
mod properties;
mod solvers;
mod window;

use std::path::{Path, PathBuf};

use authoring::{Run, Scene};
use given::{Body, Hw5, Rules, State};

use crate::{rules, variants};

const METHODS: [&str; 2] = ["method=midpoint", "method=newmark"];

fn solution() -> Rules {
    given::rule_table!()
}

fn open<S: Scene<Rules = Rules>>(files: &[PathBuf], settings: &[&str]) -> Run<S> {
    Run::open(solution(), files, settings).unwrap()
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn asset(name: &str) -> [PathBuf; 1] {
    [root().join(format!("assets/meshes/{name}.obj"))]
}

fn kinetic_energy(state: State, body: &Body) -> f64 {
    let own = state.orientation.inverse() * state.angular_momentum;
    0.5 * (state.momentum.norm_squared() / body.mass + own.dot(&(body.inverse_inertia * own)))
}

#[track_caller]
fn assert_readouts<S: Scene>(run: &Run<S>, names: &str, expected: &[f64], tolerance: f64) {
    for (name, expected) in names.split(' ').zip(expected) {
        assert!((run.readout(name) - expected).abs() <= tolerance, "{name} is {}, not {expected}", run.readout(name));
    }
}

#[test]
fn snapshots() {
    testing::assert_snapshots::<Hw5>(&root(), solution(), variants::all());
}
