//! Clues from an input that, when it is 0 or 1, takes the mistake away with it.

use serde_json::Value;

use super::changes::{Change, Experiment};
use super::experiments::{Bench, Fingerprint, is_trivial, matches};
use super::fields::{self, difference, largest};
use super::runner::Runner;
use super::{factors, inputs, layout, parts};

/// A change may also shrink an error until it passes for rounding, so the error must begin this many times larger.
const CLEARLY_WRONG: f64 = 50.0;

/// Says what is wrong with the term that has one input in it.
///
/// If the rule is right when that input is zero, its results then are the solution's too. Taking them from the results
/// with the input leaves the student's term, and the expected one.
pub(super) fn wrong_term(bench: &Bench, runner: &mut Runner) -> Option<String> {
    let mut findings = Vec::new();
    for experiment in bench.experiments.iter().filter(|experiment| experiment.change == Change::Zero) {
        let Some(without) = right_results(bench, runner, experiment) else { continue };
        let term = |results: &[Vec<Value>]| -> Vec<Vec<Value>> {
            results.iter().zip(&without).map(|(with, without)| less(with, without)).collect()
        };
        let (own, expected) = (term(&bench.own), term(&bench.expected));
        let cases = (0..own.len()).map(|case| (bench.inputs[case], &own[case][..], &expected[case][..]));
        for part in parts::split(inputs::survey(&bench.snapshot.cases), cases) {
            let finding = if part.always(|sample| largest(&sample.actual) <= 1e-6 * largest(&sample.expected)) {
                Some("is missing".into())
            } else {
                let factor = factors::of(&part, None).map(|factor| format!("is the expected one {factor}"));
                factor.or_else(|| layout::moved_axes(&part).map(|moves| format!("is along the wrong axes: {moves}")))
            };
            let (noun, subject) = (part.noun(), experiment.subject());
            findings.extend(finding.map(|finding| format!("In your {noun}, the term with {subject} {finding}.")));
        }
    }
    findings.into_iter().min_by_key(String::len)
}

/// The rows, with each float less its counterpart in `other`.
fn less(rows: &[Value], other: &[Value]) -> Vec<Value> {
    let (mut changed, other) = (Value::from(rows), fields::of_rows(other));
    for field in fields::of_rows(rows) {
        let counterpart = fields::find(&other, &field.name).map_or(&[][..], |other| &other.numbers);
        changed = fields::replaced(&changed, &field.name, &difference(&field.numbers, counterpart)).unwrap_or_default();
    }
    changed.as_array().cloned().unwrap_or_default()
}

/// The rule's results in an experiment, if they are right and that says something.
fn right_results(bench: &Bench, runner: &mut Runner, experiment: &Experiment) -> Option<Vec<Vec<Value>>> {
    let right = bench.right(experiment)?;
    let results = bench.run(runner, experiment)?;
    let was_clearly_wrong = |case: usize| {
        let (own, expected) = (Fingerprint::of(&bench.own[case]), Fingerprint::of(&bench.expected[case]));
        (own.sum - expected.sum).abs() > CLEARLY_WRONG * expected.rounding
    };
    // A change that leaves the rule nothing to do makes any answer right.
    let tells = |case: usize| {
        let changed = experiment.apply(bench.inputs[case]).unwrap_or_default();
        was_clearly_wrong(case) && !is_trivial(&changed, &results[case])
    };
    (matches(&results, right) && (0..results.len()).any(tells)).then_some(results)
}

/// The neutral inputs with which the rule is right, but for those that the `earlier` clues have named.
pub(super) fn right_when(bench: &Bench, runner: &mut Runner, earlier: &[String]) -> Option<String> {
    let neutral = bench.experiments.iter().filter(|experiment| experiment.is_neutral);
    let mut right: Vec<_> = neutral.filter(|experiment| right_results(bench, runner, experiment).is_some()).collect();
    // A rule that is right near 1 as well has only been sent down another branch.
    right.retain(|experiment| {
        let near_one = Experiment { change: Change::NearOne, ..(*experiment).clone() };
        let mut is_right_nearby = || Some(matches(&bench.run(runner, &near_one)?, bench.right(&near_one)?));
        experiment.change != Change::One || is_right_nearby() != Some(true)
    });
    let is_few = right.len() <= 3;
    right.retain(|experiment| {
        experiment.change != Change::Zero || !earlier.iter().any(|clue| clue.contains(&experiment.subject()))
    });
    let conditions: Vec<_> = right.into_iter().map(Experiment::condition).collect();
    (is_few && !conditions.is_empty())
        .then(|| format!("Your rule is right when {}. Look at what that hides.", conditions.join(", or when ")))
}

/// A known mistake that is all that remains when one input is neutral.
pub(super) fn known_mistake(bench: &Bench, runner: &mut Runner) -> Option<String> {
    bench.experiments.iter().find_map(|experiment| mistake_left_by(bench, runner, experiment))
}

fn mistake_left_by(bench: &Bench, runner: &mut Runner, experiment: &Experiment) -> Option<String> {
    let recorded = |name: &String| bench.recorded.mistakes.get(name)?.get(&experiment.key());
    let mistakes = bench.snapshot.mistakes.iter().filter_map(|mistake| Some((mistake, recorded(&mistake.name)?)));
    let mistakes: Vec<_> = mistakes.collect();
    mistakes.first()?;
    let results = bench.run(runner, experiment)?;
    let changed = experiment.apply(bench.inputs[bench.inputs.len() - 1])?;
    let mut fitting = mistakes.into_iter().filter(|(_, fingerprints)| matches(&results, fingerprints));
    let (mistake, _) = fitting.next()?;
    (fitting.next().is_none() && !is_trivial(&changed, &results[results.len() - 1])).then(|| {
        format!(
            "There may be two mistakes. When {}, your numbers are those of a known one: {}. {}",
            experiment.condition(),
            mistake.name,
            mistake.nudge
        )
    })
}
