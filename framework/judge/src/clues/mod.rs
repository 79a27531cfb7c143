//! Works out from the numbers what is true of a wrong answer that matches no known mistake.
//!
//! A clue states only what was observed on several cases, and names only inputs and results: never a formula.

mod changes;
mod combinations;
pub mod experiments;
pub mod fields;
mod layout;
mod ratios;
mod shapes;
mod units;

use base::FaultKind;
use fields::Field;
use grading::CheckSpec;
use grading::snapshot::Snapshot;

use crate::marking::Trial;
use crate::prober::Prober;

/// More than this would bury the best one.
const MAX_CLUES: usize = 3;

/// The clues to a failed check, the most telling first. `rule` runs the same rule again, with its printing silenced.
pub(crate) fn find(check: &CheckSpec, snapshot: &Snapshot, trial: &Trial, rule: &mut dyn Prober) -> Vec<String> {
    let first_bad = trial.first_bad_case().and_then(|case| trial.verdicts.get(case));
    let mut clues = first_bad.map(|verdict| verdict.clues.clone()).unwrap_or_default();
    if let Some(fault) = &trial.fault {
        if matches!(fault.kind, FaultKind::NotFinite | FaultKind::Panic) && first_bad.is_none() {
            clues.extend(shapes::degenerate_input(snapshot, trial.outputs.len()));
        }
    } else if check.tolerance.is_some_and(|tolerance| tolerance.rounding_only) {
        // Elsewhere there are many right answers, and a likeness to the solution's would mean nothing.
        clues.extend(from_numbers(check, snapshot, trial, rule));
    }
    clues.truncate(MAX_CLUES);
    clues
}

fn from_numbers(check: &CheckSpec, snapshot: &Snapshot, trial: &Trial, rule: &mut dyn Prober) -> Vec<String> {
    let parts = parts(snapshot, trial);
    let wrong: Vec<_> = parts.iter().filter(|part| !part.is_right()).collect();
    let mut clues = Vec::from_iter(shapes::clue(snapshot, trial));
    clues.extend(wrong.iter().filter_map(|part| ratios::exact(part).or_else(|| layout::rearranged(part))).take(2));
    if clues.is_empty()
        && let Some(mistakes) = combinations::clue(snapshot, trial)
    {
        return vec![mistakes];
    }
    if clues.is_empty() && wrong.iter().all(|part| ratios::near_miss(part).is_some()) {
        clues.extend(wrong.first().and_then(|part| ratios::near_miss(part)));
    }
    clues.extend(experiments::clues(check, snapshot, trial, rule));
    clues.extend(wrong.iter().find_map(|part| layout::partly_right(part)));
    if clues.is_empty() {
        clues.extend(wrong.iter().find_map(|part| ratios::parallel(part)));
    }
    clues.extend(right_parts(&parts));
    clues
}

/// One field of the result, over every case that has it.
struct Part {
    name: String,
    width: usize,
    samples: Vec<Sample>,
}

struct Sample {
    inputs: Vec<Field>,
    actual: Vec<f64>,
    expected: Vec<f64>,
}

impl Sample {
    fn is_right(&self) -> bool {
        fields::agree(&self.actual, &self.expected)
    }
}

impl Part {
    fn is_right(&self) -> bool {
        self.samples.iter().all(Sample::is_right)
    }

    /// Whether `test` holds on every case. One wrong case could pass a test by chance, so two are needed.
    fn always(&self, test: impl Fn(&Sample) -> bool) -> bool {
        self.wrong().count() >= 2 && self.samples.iter().all(test)
    }

    fn wrong(&self) -> impl Iterator<Item = &Sample> {
        self.samples.iter().filter(|sample| !sample.is_right())
    }

    /// The inputs of the last wrong case, which is a random one where there are any.
    fn inputs(&self) -> &[Field] {
        self.wrong().last().map_or(&[], |sample| &sample.inputs)
    }

    /// What a sentence calls this part, after "your" or "the expected".
    fn noun(&self) -> String {
        if self.name.is_empty() { "result".into() } else { format!("`{}`", self.name) }
    }
}

/// Empty if a result has the wrong shape, since its numbers then have no counterparts.
fn parts(snapshot: &Snapshot, trial: &Trial) -> Vec<Part> {
    let mut parts: Vec<Part> = Vec::new();
    for (case, rows) in snapshot.cases.iter().zip(&trial.outputs) {
        let (inputs, actual, expected) = (fields::of(&case.input), fields::of_rows(rows), fields::of_rows(&case.rows));
        if actual.len() != expected.len() {
            return Vec::new();
        }
        for (actual, Field { name, numbers: expected, width }) in actual.into_iter().zip(expected) {
            if actual.name != name || actual.numbers.len() != expected.len() {
                return Vec::new();
            }
            let sample = Sample { inputs: inputs.clone(), actual: actual.numbers, expected };
            match parts.iter_mut().find(|part| part.name == name) {
                Some(part) => {
                    // Lists of many lengths are not vectors.
                    part.width = if part.width == width { width } else { 1 };
                    part.samples.push(sample);
                }
                None => parts.push(Part { name, width, samples: vec![sample] }),
            }
        }
    }
    parts
}

fn right_parts(parts: &[Part]) -> Option<String> {
    // A field that is only passed on from the input is no achievement.
    let is_computed = |part: &&Part| {
        part.samples.iter().any(|sample| sample.inputs.iter().all(|input| input.numbers != sample.expected))
    };
    let names = |right: bool| {
        parts.iter().filter(is_computed).filter(|part| part.is_right() == right).map(Part::noun).collect::<Vec<_>>()
    };
    let (right, wrong) = (names(true), names(false));
    (!right.is_empty() && !wrong.is_empty())
        .then(|| format!("You have {} right in every case. The mistake is in {}.", listed(&right), listed(&wrong)))
}

/// "a, b and c".
fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}
