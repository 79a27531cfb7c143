//! Dimensional analysis. Under a change of unit, each number of a right result is only rescaled.
//!
//! An input's dimensions are guessed from its name. A guess is used only where the solution has been seen to bear it out.

use serde_json::Value;

use super::experiments::Bench;
use super::fields;
use super::inputs::{self, Input, Kind};
use super::runner::Runner;

const UNITS: [&str; 3] = ["kilograms", "metres", "seconds"];

/// Names of inputs, with their powers of kilograms, metres and seconds. Any other input is taken to be a pure number.
const DIMENSIONS: [(&str, [i32; 3]); 16] = [
    ("mass masses", [1, 0, 0]),
    ("density", [1, -3, 0]),
    ("position positions point points vertices centre radius length rest_length height size range core", [0, 1, 0]),
    ("start end head tail level lowest threats triangles mouse foot cones from to translation", [0, 1, 0]),
    ("dt t time lag age lifespan", [0, 0, 1]),
    ("velocity velocities wind", [0, 1, -1]),
    ("gravity g acceleration strength budget requests", [0, 1, -2]),
    ("momentum momenta", [1, 1, -1]),
    ("angular_momentum", [1, 2, -1]),
    ("force forces push", [1, 1, -2]),
    ("torque", [1, 2, -2]),
    ("inertia", [1, 2, 0]),
    ("inverse_inertia", [-1, -2, 0]),
    ("stiffness stiffnesses", [1, 0, -2]),
    ("damping", [1, 0, -1]),
    ("coefficient", [1, -1, 0]),
];

/// Names of inputs that have no unit.
const PURE_NUMBERS: &str = "u share factor fraction weight flip keep tension beta gamma restitution friction poisson \
                            angle half_angle degrees radians roll scale";

fn dimensions(own_name: &str) -> [i32; 3] {
    let known = DIMENSIONS.iter().find(|(names, _)| names.split(' ').any(|known| known == own_name));
    known.map_or([0; 3], |(_, powers)| *powers)
}

pub(super) fn is_a_length(own_name: &str) -> bool {
    dimensions(own_name) == [0, 1, 0]
}

/// The input measured in a unit that is a quarter as large, so that even a square root is rescaled by a power of 2.
fn rescaled(input: &Value, unit: usize) -> Value {
    fields::mapped(input, &mut |name, number| {
        number * 4f64.powi(dimensions(name.rsplit('.').next().unwrap_or(name))[unit])
    })
}

/// Whether a change of `unit` only rescales the results. `None` if it could not be tried.
fn obeys(runner: &mut Runner, inputs: &[&Value], unit: usize, unchanged: &[Vec<Value>]) -> Option<bool> {
    if inputs.iter().all(|input| rescaled(input, unit) == **input) {
        return None;
    }
    let results = runner.run_all(inputs, &|input| Some(rescaled(input, unit)))?;
    for (before, after) in unchanged.iter().zip(&results) {
        for (before, after) in fields::of_rows(before).iter().zip(fields::of_rows(after)) {
            let size = fields::largest(&before.numbers);
            let factor = (fields::largest(&after.numbers) / size).log2().round().exp2();
            if size > 1e-6 && !fields::agree(&after.numbers, &fields::scaled(&before.numbers, factor)) {
                return Some(false);
            }
        }
    }
    Some(true)
}

/// The units whose change the solution obeys.
pub(super) fn obeyed(solution: &mut Runner, inputs: &[&Value], unchanged: &[Vec<Value>]) -> Vec<String> {
    let obeyed = (0..UNITS.len()).filter(|&unit| obeys(solution, inputs, unit, unchanged) == Some(true));
    obeyed.map(|unit| UNITS[unit].into()).collect()
}

pub(super) fn clue(bench: &Bench, rule: &mut Runner) -> Option<String> {
    // The solution may obey a change of unit only because this check keeps it from an input whose unit is not known.
    let is_known = |input: &Input| match (input.kind, dimensions(input.own_name()) != [0; 3]) {
        // A rotation that is called `from` would be rescaled as a length.
        (Kind::Rotation, has_a_unit) => !has_a_unit,
        (Kind::UnitVector, _) | (_, true) => true,
        _ => PURE_NUMBERS.split(' ').any(|name| name == input.own_name()),
    };
    if !inputs::survey(&bench.snapshot.cases).iter().all(is_known) {
        return None;
    }
    let tried = (0..UNITS.len()).filter(|&unit| bench.recorded.units.iter().any(|name| name == UNITS[unit]));
    let broken: Vec<_> = tried
        .filter(|&unit| obeys(rule, &bench.inputs, unit, &bench.own) == Some(false))
        .map(|unit| UNITS[unit].to_owned())
        .collect();
    (!broken.is_empty()).then(|| {
        format!(
            "Check the units: your rule adds or compares things that differ in their {}, or has a fixed number in place \
             of an input.",
            super::listed(&broken)
        )
    })
}
