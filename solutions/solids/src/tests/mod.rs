//! Holds the solution to closed forms and outside data, and records its snapshots.

mod beam;
mod drape;
mod files;
mod jelly;
mod materials;
mod rope;
mod threads;

use std::path::Path;

use authoring::{Run, Scene};
use given::{Rules, Solids, Vector3};
use testing::{Open, assert_near, assert_readouts};

use crate::{rules, variants};

const SOLUTION: Rules = given::rule_table!();

/// The solution, with one of its rules replaced by a known mistake.
fn with_mistake(rule: &str, name: &str) -> Rules {
    let (mut rules, all) = (SOLUTION, variants::all());
    let mistake = all.iter().find(|variant| variant.info.rule == rule && variant.info.name == name).unwrap();
    (mistake.install)(&mut rules);
    rules
}

/// Steps to the frame `last`, and gives the greatest value that each readout has on the way.
fn greatest<S: Scene, const N: usize>(run: &mut Run<S>, last: u64, names: [&str; N]) -> [f64; N] {
    let mut greatest = [f64::MIN; N];
    for frame in run.cx.frame + 1..=last {
        run.advance_to(frame).unwrap();
        greatest = std::array::from_fn(|index| greatest[index].max(run.readout(names[index])));
    }
    greatest
}

fn vertices<S: Scene>(run: &Run<S>) -> Vec<Vector3<f64>> {
    run.state().mesh(&run.cx).unwrap().vertices
}

fn centre<S: Scene>(run: &Run<S>) -> Vector3<f64> {
    let vertices = vertices(run);
    vertices.iter().sum::<Vector3<f64>>() / vertices.len() as f64
}

#[test]
fn snapshots() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    testing::assert_snapshots::<Solids>(&root, SOLUTION, variants::all());
}
