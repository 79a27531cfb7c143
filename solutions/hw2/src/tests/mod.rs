//! Holds the solution to closed forms and laws, and records its snapshots.

mod bead;
mod chain;
mod editing;
mod faults;
mod nets;
mod operators;
mod toys;

use std::path::{Path, PathBuf};

use authoring::params::{Domain, Params};
use authoring::{Input, Modifiers, Phase, Pointer, Run, Scene};
use given::nalgebra::Vector2;
use given::scenes::{Bead, Chain, Tinkertoy};
use given::{Hw2, Rules};
use testing::{Open, assert_near, pointer_in_plane};

use crate::{rules, variants};

const GRAVITY: f64 = 9.8;

const SOLUTION: Rules = given::rule_table!();

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn preset(rules: Rules, name: &str, settings: &[&str]) -> Run<Tinkertoy> {
    rules.open_files(&[root().join(format!("assets/toys/{name}.toy"))], settings)
}

/// Opens a toy from its lines, separated by semicolons.
fn toy(lines: &str, settings: &[&str]) -> Run<Tinkertoy> {
    SOLUTION.open_text("test.toy", &format!("noether-toy 1\n{}", lines.replace(';', "\n")), settings).unwrap()
}

fn shifted(phase: Phase, at: [f64; 2]) -> Input {
    Input::Pointer(Pointer {
        modifiers: Modifiers { shift: true, ..Modifiers::default() },
        ..pointer_in_plane(phase, at)
    })
}

fn place<S: Scene>(run: &Run<S>) -> Vector2<f64> {
    Vector2::new(run.readout("x"), run.readout("y"))
}

/// The worst violation and the worst change of energy, looking at every tenth step up to `last`.
fn worst_errors<S: Scene>(run: &mut Run<S>, last: u64) -> [f64; 2] {
    let energy = run.readout("total");
    (0..=last).step_by(10).fold([0.0; 2], |[violation, drift], frame| {
        run.advance_to(frame).unwrap();
        [run.readout("violation").max(violation), (run.readout("total") - energy).abs().max(drift)]
    })
}

#[test]
fn snapshots() {
    testing::assert_snapshots::<Hw2>(&root(), SOLUTION, variants::all());
}

#[test]
fn every_parameter_works_at_both_ends_of_its_range() {
    fn sweep<S: Scene<Rules = Rules>>() {
        for param in S::Params::describe() {
            let values = match param.domain {
                Domain::Number(least, most) => vec![least.to_string(), most.to_string()],
                Domain::Whole(least, most) => vec![least.to_string(), most.to_string()],
                Domain::Choice(choices) => choices,
                _ => vec!["true".into(), "false".into()],
            };
            for setting in values.iter().map(|value| format!("{}={value}", param.name)) {
                let mut run = SOLUTION.open::<S>(&[&setting]);
                assert!(run.input(&shifted(Phase::Press, [0.5, 0.5])));
                run.advance_to(10).unwrap_or_else(|error| panic!("{setting}: {error}"));
                assert!(run.readout("total").is_finite(), "{setting}");
            }
        }
    }
    sweep::<Bead>();
    sweep::<Tinkertoy>();
    sweep::<Chain>();
}
