//! Holds the solution to closed forms and published figures, and records its snapshots.

mod air;
mod threads;
mod water;
mod window;

use std::path::Path;

use authoring::{Run, Scene};
use given::{Fluids, Rules};

use crate::{rules, variants};

const SOLUTION: Rules = given::rule_table!();

/// The solution, with one rule in another version or, with no name, unwritten.
fn with_version(rule: &str, name: Option<&str>) -> Rules {
    let swap = authoring::rules::Swap { rule: rule.into(), variant: name.map(Into::into) };
    authoring::rules::swapped(SOLUTION, &variants::all(), &[swap]).unwrap()
}

/// Takes some `steps`, and gives the time and the named readouts after each.
fn record<S: Scene, const N: usize>(run: &mut Run<S>, steps: u64, names: [&str; N]) -> Vec<(f64, [f64; N])> {
    let step = |_| {
        run.advance_to(run.cx.frame + 1).unwrap();
        (run.cx.time, names.map(|name| run.readout(name)))
    };
    (0..steps).map(step).collect()
}

/// The mean period of the first readout, from the times at which it changes sign.
fn period<const N: usize>(rows: &[(f64, [f64; N])]) -> f64 {
    let pairs = rows.windows(2).map(|pair| ([pair[0].0, pair[1].0], [pair[0].1[0], pair[1].1[0]]));
    let changes = pairs.filter(|(_, [before, after])| before * after < 0.0);
    let times: Vec<_> =
        changes.map(|([from, to], [before, after])| from + (to - from) * before / (before - after)).collect();
    assert!(times.len() >= 3, "it changes sign only {} times", times.len());
    2.0 * (times[times.len() - 1] - times[0]) / (times.len() - 1) as f64
}

/// Whether any label in the scene's picture holds a `phrase`.
fn says<S: Scene>(run: &mut Run<S>, phrase: &str) -> bool {
    testing::picture(run, None).layers[0].labels.iter().any(|label| label.text.contains(phrase))
}

/// The rows of a published table, without its heading.
fn reference(name: &str) -> Vec<Vec<f64>> {
    let text = std::fs::read_to_string(testing::real_data(&format!("reference/{name}"))).unwrap();
    text.lines().skip(1).map(|line| line.split(',').map(|number| number.parse().unwrap()).collect()).collect()
}

#[test]
fn snapshots() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    testing::assert_snapshots::<Fluids>(&root, SOLUTION, variants::all());
}
