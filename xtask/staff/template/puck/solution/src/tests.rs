//! Holds the solution to a closed form, and records its snapshots.

use std::path::Path;

use authoring::Run;
use given::{Homework, Slide};

use crate::{rules, variants};

#[test]
fn the_puck_stops_at_its_speed_over_the_drag() {
    let mut run = Run::<Slide>::open(given::rule_table!(), &[], &["speed=6", "drag=2", "dt=0.5"]).unwrap();
    let (x, y) = (run.readout("x"), run.readout("y"));
    run.advance_to(100).unwrap();
    assert!(((run.readout("x") - x).hypot(run.readout("y") - y) - 3.0).abs() < 1e-12);
}

#[test]
fn snapshots() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    testing::assert_snapshots::<Homework>(&root, given::rule_table!(), variants::all());
}
