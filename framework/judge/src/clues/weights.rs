//! Shows which entries of a grid or a list a rule reads, and with what weights, where those are known to be wrong.

use base::number;
use serde_json::Value;

use super::changes::Change;
use super::experiments::Bench;
use super::fields;
use super::parts::{Part, Sample};
use super::runner::Runner;
use super::{inputs, listed};
use crate::naming::Run;

/// A five-point stencil and one stray entry. More would not be read.
const MAX_WEIGHTS: usize = 6;
/// Each entry of a list takes a run, so a longer list would use up the time for other clues.
const MAX_ENTRIES: usize = 64;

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

/// The weights of the first wrong point or number of a result that is only a weighted sum of the entries of one list.
pub(super) fn of_blend(part: &Part, runner: &mut Runner) -> Option<String> {
    // The first case is the easiest to work by hand, but its zeros can hide a term that is no part of the sum.
    let (first, last) = (part.wrong().next()?, part.wrong().last()?);
    let wrong = |sample: &Sample| {
        (0..sample.actual.len()).find(|&at| !fields::agree(&[sample.actual[at]], &[sample.expected[at]]))
    };
    for list in first.fields.iter().filter(|field| field.width == part.width || part.width == 1) {
        let name = &list.name;
        let is_list = first.input.pointer(&fields::pointer(name)).is_some() && !inputs::is_matrix(name);
        // A vector is stored like a list of three numbers.
        let is_vector = list.numbers.len() == list.width && list.width <= 3;
        if !is_list || is_vector || part.is_matrix() || !(3..=MAX_ENTRIES).contains(&(list.numbers.len() / part.width))
        {
            continue;
        }
        let place = wrong(first)?;
        let Some(weights) = blend_weights(part, last, name, wrong(last)?, runner)
            .and_then(|_| blend_weights(part, first, name, place, runner))
        else {
            continue;
        };
        let used = weights.iter().enumerate().filter(|(_, weight)| weight.abs() > 1e-9);
        let terms: Vec<_> =
            used.map(|(entry, &weight)| format!("`{name}[{entry}]` by {}", number(weight, 3))).collect();
        let (total, mut subject): (f64, _) = (weights.iter().sum(), format!("your {}", part.noun()));
        if first.actual.len() > part.width {
            subject = format!("entry {} of {subject}", place / part.width);
        }
        let total_words = number(if total.abs() < 1e-9 { 0.0 } else { total }, 3);
        let is_nested = first.input.pointer(&fields::pointer(name))?[0][0].is_array();
        return match terms.len() {
            0 | 1 => None,
            2..=MAX_WEIGHTS if !is_nested => Some(format!(
                "In the first bad case, {subject} weights {}, which makes {total_words} in all. An index or a weight \
                 is wrong: compare them with yours on paper.",
                listed(&terms)
            )),
            _ if fields::agree(&[total], &[1.0]) => None,
            _ => Some(format!(
                "In the first bad case, the weights that {subject} gives to `{name}` add up to {total_words}, not 1."
            )),
        };
    }
    None
}

/// How the number at `place` follows each entry of the list called `name`, if those alone make it up.
fn blend_weights(part: &Part, sample: &Sample, name: &str, place: usize, runner: &mut Runner) -> Option<Vec<f64>> {
    let list = &fields::find(&sample.fields, name)?.numbers;
    let (mut weights, mut sum) = (Vec::new(), 0.0);
    for index in (place % part.width..list.len()).step_by(part.width) {
        let mut numbers = list.clone();
        numbers[index] += 1.0;
        let results = fields::of_rows(&runner.run(&fields::replaced(&sample.input, name, &numbers)?)?);
        let weight = fields::find(&results, &part.name)?.numbers.get(place)? - sample.actual[place];
        sum += weight * list[index];
        weights.push(weight);
    }
    fields::agree(&[sum], &[sample.actual[place]]).then_some(weights)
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
