//! Shows which entries of a grid a rule reads, and with what weights, where those are known to be wrong.

use base::number;
use serde_json::Value;

use super::changes::Change;
use super::experiments::Bench;
use super::fields;
use super::runner::Runner;
use super::{inputs, listed};
use crate::naming::Run;

/// A five-point stencil and one stray entry. More would not be read.
const MAX_WEIGHTS: usize = 6;

pub(super) fn clue(run: &Run, bench: &Bench, runner: &mut Runner) -> Option<String> {
    let case = run.trial.failed_cases().next()?;
    let (input, result) = (&run.snapshot.cases[case].input, only_number(&run.trial.outputs[case])?);
    let of_grids =
        bench.experiments.iter().filter(|one| one.change == Change::Doubled && inputs::is_grid(&one.input.name));
    let mut findings = Vec::new();
    for experiment in of_grids {
        // An error that does not change with the grid is not in its weights.
        if bench.keeps_its_error(runner, experiment) == Some(false) {
            let name = &experiment.input.name;
            let terms = terms(input, name, result, runner)?;
            findings.push(format!("`{}` by {}", experiment.input.parent(), listed(&terms)));
        }
    }
    (!findings.is_empty()).then(|| {
        format!(
            "In case {}, your rule weights {}. A place or a weight is wrong: compare them with yours on paper.",
            case + 1,
            findings.join("; and ")
        )
    })
}

fn only_number(rows: &[Value]) -> Option<f64> {
    match fields::numbers(rows)[..] {
        [number] => Some(number),
        _ => None,
    }
}

/// Words such as "0.5 at (i, j − 1)" for each entry that is read, if the `result` is linear in them.
fn terms(input: &Value, name: &str, result: f64, runner: &mut Runner) -> Option<Vec<String>> {
    let grid = fields::find(&fields::of(input), name)?.clone();
    let mut terms = Vec::new();
    for index in 0..grid.numbers.len() {
        let mut slope = |step: f64| {
            let mut numbers = grid.numbers.clone();
            numbers[index] += step;
            Some((only_number(&runner.run(&fields::replaced(input, name, &numbers)?)?)? - result) / step)
        };
        let weight = slope(1.0)?;
        if weight.abs() < 1e-9 {
            continue;
        }
        if !fields::agree(&[weight], &[slope(-2.0)?]) || terms.len() == MAX_WEIGHTS {
            return None;
        }
        let (column, row) = (coordinate(input, "i", index % grid.width), coordinate(input, "j", index / grid.width));
        terms.push(format!("{} at ({column}, {row})", number(weight, 3)));
    }
    (!terms.is_empty()).then_some(terms)
}

/// A column or a row, counted from the input called `index` if there is one.
fn coordinate(input: &Value, index: &str, place: usize) -> String {
    match input[index].as_i64().map(|own| place as i64 - own) {
        None => place.to_string(),
        Some(0) => index.into(),
        Some(offset) => format!("{index} {} {}", if offset < 0 { "−" } else { "+" }, offset.abs()),
    }
}
