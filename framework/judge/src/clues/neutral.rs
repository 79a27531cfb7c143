//! Clues from an input that, when it is 0 or 1, takes the mistake away with it.

use serde_json::Value;

use super::changes::{Change, Experiment};
use super::experiments::{Bench, is_trivial, matches};
use super::fields::{self, difference, largest};
use super::inputs::Kind;
use super::runner::Runner;
use super::{factors, inputs, layout, parts, units};

/// Says what is wrong with the term that has one input in it.
///
/// If the rule is right when that input is zero, its results then are the solution's too. Taking them from the results
/// with the input leaves the student's term, and the expected one.
pub(super) fn wrong_term(bench: &Bench, runner: &mut Runner) -> Option<String> {
    let mut findings = Vec::new();
    // The time on the clock is a factor of no term that a student writes.
    let is_a_factor = |one: &&Experiment| one.change == Change::Zero && one.input.name != "t";
    for experiment in bench.experiments.iter().filter(is_a_factor) {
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
    // A change that leaves the rule nothing to do makes any answer right.
    let tells = |case: usize| {
        let changed = experiment.apply(bench.inputs[case]).unwrap_or_default();
        bench.is_clearly_wrong(case) && !is_trivial(&changed, &results[case])
    };
    (matches(&results, right) && (0..results.len()).any(tells)).then_some(results)
}

/// The neutral inputs with which the rule is right, but for those that the `earlier` clues have named.
pub(super) fn right_when(bench: &Bench, runner: &mut Runner, earlier: &[String]) -> Option<String> {
    let neutral = bench.experiments.iter().filter(|experiment| experiment.is_neutral);
    let mut right: Vec<_> = neutral.filter(|experiment| right_results(bench, runner, experiment).is_some()).collect();
    right.retain(|experiment| can_occur(experiment) && says_something(bench, runner, experiment));
    let is_few = right.len() <= 3;
    right.retain(|experiment| {
        experiment.change != Change::Zero || !earlier.iter().any(|clue| clue.contains(&experiment.subject()))
    });
    let advice = if right.iter().any(|experiment| experiment.change == Change::NoRotation) {
        "which axes each vector is in, at each inverse or transpose, and at the order of each product"
    } else {
        "what that hides"
    };
    let conditions: Vec<_> = right.into_iter().map(Experiment::condition).collect();
    (is_few && !conditions.is_empty())
        .then(|| format!("Your rule is right when {}. Look at {advice}.", conditions.join(", or when ")))
}

/// Two numbers of different meanings that hide the mistake when they are equal.
pub(super) fn mixed_up(bench: &Bench, runner: &mut Runner) -> Option<String> {
    let mut pairs = Vec::new();
    for experiment in bench.experiments.iter().filter(|one| !one.is_neutral && one.input.is_single(Kind::Scalar)) {
        if let Change::Equal(other) = &experiment.change
            && other.rsplit('.').next() != Some(experiment.input.own_name())
            && right_results(bench, runner, experiment).is_some()
            && says_something(bench, runner, experiment)
        {
            pairs.push((&experiment.input.name, other));
        }
    }
    // It must hold whichever of the two takes the value of the other.
    match pairs[..] {
        [(first, second), reversed] if reversed == (second, first) => Some(format!(
            "Your rule is right when `{first}` equals `{second}`. Does one of them stand where the other should?"
        )),
        _ => None,
    }
}

/// Whether a scene could give a rule the changed input.
fn can_occur(Experiment { input, change, .. }: &Experiment) -> bool {
    match change {
        Change::Zero | Change::Flat if inputs::is_matrix(&input.name) => false,
        Change::Zero => !input.is_never_zero() && input.own_name() != "ends",
        // Two shapes in the very same place leave nothing of the geometry to get wrong.
        Change::Equal(_) => input.kind == Kind::Scalar || !is_a_place(input.own_name()),
        _ => true,
    }
}

fn is_a_place(own_name: &str) -> bool {
    units::is_a_length(own_name) || ["ends", "axes"].contains(&own_name)
}

/// A neutral input says nothing if it leaves one answer for every case, or only sends the rule down another branch.
///
/// The sign of another branch is that an ordinary change of size puts the rule right too. Zero takes a whole term away
/// in any branch, so it is doubted only if another size of the same input will do.
fn says_something(bench: &Bench, runner: &mut Runner, neutral: &Experiment) -> bool {
    let is_constant = bench.right(neutral).is_some_and(|right| right.iter().all(|sum| *sum == right[0]));
    let is_exact = neutral.is_neutral && matches!(neutral.change, Change::Zero | Change::Equal(_) | Change::NoRotation);
    let mut rivals = bench.experiments.iter().filter(|rival| {
        let is_own = rival.input.name == neutral.input.name;
        rival.change.is_of_size() && is_own || matches!(rival.change, Change::Doubled | Change::Halved) && !is_exact
    });
    let puts_right = |rival: &Experiment| {
        let Some((right, results)) = bench.right(rival).zip(bench.run(runner, rival)) else { return false };
        let mut wrong = (0..right.len()).filter(|&case| bench.is_clearly_wrong(case));
        let is_right = |case: usize| matches(&results[case..=case], &right[case..=case]);
        // A branch that leaves the rule nothing to do cannot be the one in which the neutral input put it right.
        let has_work =
            |case: &usize| !is_trivial(&rival.apply(bench.inputs[*case]).unwrap_or_default(), &results[*case]);
        if is_exact { wrong.all(is_right) } else { wrong.filter(has_work).any(is_right) }
    };
    !is_constant && !rivals.any(puts_right)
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
