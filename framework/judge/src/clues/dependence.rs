//! Clues from how a result, and its error, respond when one input is doubled.

use serde_json::Value;

use super::changes::{Change, Experiment};
use super::experiments::{Bench, Fingerprint, is_discrete};
use super::inputs::{self, Kind};
use super::runner::Runner;
use super::{fields, joined, listed};

/// Each power of an input that a clue can name, with the words before and after the input's name.
const POWERS: [(f64, &str, &str); 9] = [
    (1.0, "", ""),
    (2.0, "", " squared"),
    (3.0, "", " cubed"),
    (4.0, "", " to the fourth"),
    (5.0, "", " to the fifth"),
    (-1.0, "1 over ", ""),
    (-2.0, "1 over ", " squared"),
    (0.5, "the root of ", ""),
    (-0.5, "1 over the root of ", ""),
];

/// A choice does not respond smoothly to its inputs, and nor does a rule that has done nothing.
pub(super) fn can_be_measured(bench: &Bench) -> bool {
    !is_discrete(&bench.snapshot.cases) && !bench.is_trivial(&bench.own)
}

pub(super) fn clues(bench: &Bench, runner: &mut Runner) -> Vec<String> {
    if !can_be_measured(bench) {
        return Vec::new();
    }
    let (mut ignored, mut needless, mut wrong_powers, mut in_error) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let (mut explained_inputs, mut is_limited) = (Vec::new(), false);
    for experiment in bench.experiments.iter().filter(|experiment| is_a_test_of_dependence(experiment)) {
        let name = &experiment.input.name;
        let Some(results) = bench.run(runner, experiment).filter(|_| !explained_inputs.contains(name)) else {
            continue;
        };
        let Some(right) = bench.right(experiment) else {
            if bench.recorded.unnoticed.contains(&experiment.key()) && always_differs(&results, &bench.own) {
                needless.push(experiment.condition());
                // An input that counts only when it is small enough is held to something.
                let smaller = [Change::Zero, Change::Halved].map(|change| Experiment { change, ..experiment.clone() });
                is_limited |=
                    experiment.input.kind == Kind::Scalar && smaller.iter().any(|one| bench.right(one).is_some());
            }
            continue;
        };
        if results == bench.own {
            let has_direction = bench.run(runner, &negated(experiment)).is_some_and(|results| results != bench.own);
            ignored.push(what_varied(experiment, has_direction));
            explained_inputs.push(name.clone());
        } else if matches!(experiment.change, Change::Doubled | Change::EntryDoubled(_)) {
            let [own, expected, error] = powers(bench, &results, right);
            let is_vector = experiment.input.width > 1 && experiment.input.kind == Kind::Vector;
            let words = |power: usize| {
                let (exponent, before, after) = POWERS[power];
                let length = if is_vector && exponent != 1.0 { "the length of " } else { "" };
                format!("{before}{length}{}{after}", experiment.subject())
            };
            // Doubling all of a list of vectors doubles every distance between them, which is hard to put a name to.
            let is_plain = |power: usize| POWERS[power].0 == 1.0 || !is_vector || experiment.input.count == Some(1);
            match (own, expected, error) {
                (Some(own), Some(expected), _) if own != expected && is_plain(own) && is_plain(expected) => {
                    wrong_powers.push(format!("{}, where it should be to {}", words(own), words(expected)));
                }
                (_, _, Some(error)) if Some(error) != expected && is_plain(error) => {
                    // An entry says more than its whole list does.
                    in_error.retain(|(earlier, _)| earlier != name);
                    in_error.push((name.clone(), words(error)));
                }
                _ => {}
            }
        }
    }

    let mut clues = Vec::new();
    if (1..=3).contains(&ignored.len()) {
        clues.push(format!("Your result does not depend on {} here, and it should.", joined(&ignored, "or")));
    }
    if (1..=2).contains(&needless.len()) {
        let advice = if is_limited {
            " Look at the test or the limit that decides this, and at what it is applied to."
        } else {
            ""
        };
        clues
            .push(format!("Your result changes when {}, and here it should not.{advice}", needless.join(", or when ")));
    }
    if clues.is_empty() {
        clues.extend(needless_sign(bench, runner));
    }
    if clues.is_empty() && (1..=2).contains(&wrong_powers.len()) {
        clues.push(format!("Your result is in proportion to {}.", wrong_powers.join(", and to ")));
    }
    let factors: Vec<_> = in_error.into_iter().map(|(_, words)| format!("to {words}")).collect();
    if clues.is_empty() && (1..=4).contains(&factors.len()) {
        let them = if factors.len() == 1 { "it" } else { "them all" };
        clues.push(format!("Your error is in proportion {}. Look at the terms that have {them}.", listed(&factors)));
    }
    clues
}

/// A list of axes that the solution takes either way round, and the rule does not.
fn needless_sign(bench: &Bench, runner: &mut Runner) -> Option<String> {
    // Only a change that the solution notices is recorded, and turning a unit vector round cannot stop it.
    let is_unnoticed = |one: &&Experiment| {
        one.change == Change::Negated && one.input.kind == Kind::UnitVector && bench.right(one).is_none()
    };
    let mut conditions = Vec::new();
    for experiment in bench.experiments.iter().filter(is_unnoticed).filter(|_| !bench.recorded.solution.is_empty()) {
        let numbers = |results: &[Vec<Value>]| fields::numbers(&results.concat());
        if bench.run(runner, experiment).is_some_and(|results| !fields::agree(&numbers(&results), &numbers(&bench.own)))
        {
            conditions.push(experiment.condition());
        }
    }
    (1..=2)
        .contains(&conditions.len())
        .then(|| format!("Your result changes when {}, and here it should not.", conditions.join(", or when ")))
}

/// The entries of a short list that the error changes with, if it does not change with the others.
pub(super) fn entries_in_error(bench: &Bench, runner: &mut Runner) -> Option<String> {
    let is_entry =
        |one: &&Experiment| matches!(one.change, Change::EntryDoubled(_)) && !inputs::is_matrix(&one.input.name);
    let entries: Vec<_> = bench.experiments.iter().filter(is_entry).collect();
    // Where several lists have an error in the same entry, the place in the result says that better.
    let mut findings = entries.chunk_by(|a, b| a.input.name == b.input.name).filter_map(|list| {
        let [kept, changed] = by_error(bench, runner, list);
        (!kept.is_empty() && (1..=2).contains(&changed.len()) && list.len() > 2).then(|| {
            format!(
                "Your error changes with {}, but not with {}. Look at where you use the former.",
                listed(&changed),
                joined(&kept, "or")
            )
        })
    });
    findings.next().filter(|_| findings.next().is_none())
}

/// The inputs whose terms are right.
pub(super) fn innocent_inputs(bench: &Bench, runner: &mut Runner) -> Option<String> {
    let doubled: Vec<_> = bench.experiments.iter().filter(|one| one.change == Change::Doubled).collect();
    let [kept, changed] = by_error(bench, runner, &doubled);
    ((1..=4).contains(&kept.len()) && (2..=2 * kept.len()).contains(&changed.len())).then(|| {
        format!(
            "Your error changes with {}, but not with {}, whose terms are right.",
            listed(&changed),
            joined(&kept, "or")
        )
    })
}

/// The subjects of the `experiments` that leave the error as it was, and of those that change it.
fn by_error(bench: &Bench, runner: &mut Runner, experiments: &[&Experiment]) -> [Vec<String>; 2] {
    let mut subjects: [Vec<String>; 2] = Default::default();
    for experiment in experiments {
        if let Some(is_kept) = bench.keeps_its_error(runner, experiment) {
            subjects[usize::from(!is_kept)].push(experiment.subject());
        }
    }
    subjects
}

/// Doubling shows whether a rule uses an input. One that must keep its length is turned round instead.
fn is_a_test_of_dependence(experiment: &Experiment) -> bool {
    match experiment.change {
        Change::Doubled | Change::EntryDoubled(_) | Change::Conjugate => true,
        Change::Negated => experiment.input.kind == Kind::UnitVector,
        _ => false,
    }
}

fn negated(experiment: &Experiment) -> Experiment {
    Experiment { change: Change::Negated, ..experiment.clone() }
}

/// Doubling a vector tests only its length, so no more is claimed where its direction is known to count.
fn what_varied(experiment: &Experiment, has_direction: bool) -> String {
    let is_length = experiment.change == Change::Doubled && experiment.input.width > 1 && has_direction;
    format!("{}{}", if is_length { "the length of " } else { "" }, experiment.subject())
}

/// A change that only tips a test the other way shows in some cases, or in the shape of the result.
fn always_differs(results: &[Vec<Value>], before: &[Vec<Value>]) -> bool {
    results.iter().zip(before).all(|(after, before)| {
        let (after, before) = (fields::numbers(after), fields::numbers(before));
        after.len() == before.len() && !fields::agree(&after, &before)
    })
}

/// The places in [`POWERS`] of the input's power in the rule's result, in the solution's, and in their difference.
///
/// A fingerprint is linear in the result, so it grows by the same factor.
fn powers(bench: &Bench, results: &[Vec<Value>], right: &[f64]) -> [Option<usize>; 3] {
    let mut growths: [Vec<[f64; 3]>; 3] = Default::default();
    for (case, right) in right.iter().enumerate() {
        let [own, expected, doubled] =
            [&bench.own[case], &bench.expected[case], &results[case]].map(|rows| Fingerprint::of(rows));
        let (zero, rounding) = (expected.at_zero, expected.rounding + doubled.rounding);
        growths[0].push([own.sum - zero, doubled.sum - zero, rounding]);
        growths[1].push([expected.sum - zero, right - zero, rounding]);
        growths[2].push([own.sum - expected.sum, doubled.sum - right, rounding]);
    }
    growths.map(|cases| {
        let clear = cases.iter().filter(|[before, _, rounding]| before.abs() > 30.0 * rounding).count();
        let fits = |power: f64| {
            let is_grown = |&[before, after, rounding]: &[f64; 3]| (after - power.exp2() * before).abs() <= rounding;
            cases.iter().all(is_grown)
        };
        POWERS.iter().position(|(power, ..)| clear >= 2 && fits(*power))
    })
}
