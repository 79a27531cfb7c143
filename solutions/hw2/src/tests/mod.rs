//! Holds the solution to closed forms and laws, and records its snapshots.

mod bead;
mod chain;
mod editing;
mod faults;
mod toys;

use std::path::{Path, PathBuf};

use authoring::params::{Domain, Params};
use authoring::{Button, Input, Modifiers, Phase, Pointer, Run, Scene};
use given::nalgebra::Vector2;
use given::scenes::{Bead, Chain, Tinkertoy};
use given::{Hw2, Rules, Vector3};
use numerics::Ray;

use crate::{rules, variants};

const GRAVITY: f64 = 9.8;

fn solution() -> Rules {
    given::rule_table!()
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn open<S: Scene<Rules = Rules>>(settings: &[&str]) -> Run<S> {
    Run::open(solution(), &[], settings).unwrap()
}

fn preset(rules: Rules, name: &str, settings: &[&str]) -> Run<Tinkertoy> {
    Run::open(rules, &[root().join(format!("assets/toys/{name}.toy"))], settings).unwrap()
}

/// Opens a toy from its lines, separated by semicolons.
fn toy(lines: &str, settings: &[&str]) -> Run<Tinkertoy> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("noether-toy 1\n{}", lines.replace(';', "\n"))).unwrap();
    Run::open(solution(), &[file.path().into()], settings).unwrap()
}

/// The left button, in a view of 100 pixels to the metre.
fn pointer(phase: Phase, [x, y]: [f64; 2]) -> Pointer {
    let ray = Ray { origin: Vector3::new(x, y, 5.0), direction: -Vector3::z() };
    let modifiers = Modifiers::default();
    Pointer {
        phase,
        button: Button::Left,
        modifiers,
        ray,
        forward: ray.direction,
        pixel: 0.01,
        picked: None,
        pane: None,
    }
}

fn shifted(phase: Phase, at: [f64; 2]) -> Input {
    Input::Pointer(Pointer { modifiers: Modifiers { shift: true, ..Modifiers::default() }, ..pointer(phase, at) })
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

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

#[test]
fn snapshots() {
    testing::assert_snapshots::<Hw2>(&root(), solution(), variants::all());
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
                let mut run = open::<S>(&[&setting]);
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
