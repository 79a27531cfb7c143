//! Holds the solution to closed forms and laws, and records its snapshots.

mod landing;
mod meshes;
mod properties;
mod small_bodies;
mod solvers;
mod window;

use std::path::{Path, PathBuf};

use given::{Body, Hw5, Rules, State};

use crate::{rules, variants};

const METHODS: [&str; 2] = ["method=midpoint", "method=newmark"];

const SOLUTION: Rules = given::rule_table!();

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

#[test]
fn snapshots() {
    testing::assert_snapshots::<Hw5>(&root(), SOLUTION, variants::all());
}
