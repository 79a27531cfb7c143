//! Recognises two known mistakes at once, a known one in part of a result, and another slip in the same term.

use grading::snapshot::KnownMistake;

use super::experiments::{is_discrete, is_trivial};
use super::factors::{ratio, times};
use super::fields::{self, agree, difference};
use crate::naming::Run;

/// The numbers of the cases that every known mistake is recorded on.
struct Comparison<'a> {
    actual: Vec<f64>,
    expected: Vec<f64>,
    known: Vec<(&'a KnownMistake, Vec<f64>)>,
}

impl<'a> Comparison<'a> {
    fn of(Run { snapshot, trial, .. }: &Run<'a>) -> Option<Self> {
        let cases = &snapshot.experiments.as_ref().filter(|_| trial.fault.is_none())?.cases;
        let floats = |rows| fields::of_rows(rows).into_iter().flat_map(|field| field.numbers);
        let actual: Vec<_> = cases.iter().flat_map(|&case| floats(&trial.outputs[case])).collect();
        let expected: Vec<_> = cases.iter().flat_map(|&case| floats(&snapshot.cases[case].rows)).collect();
        let mut known = Vec::new();
        for mistake in &snapshot.mistakes {
            // A mistake is recorded on each of these cases that it gets wrong.
            let recorded = |case: usize| mistake.cases.iter().find(|(known, _)| *known == case).map(|(_, rows)| rows);
            let rows = cases.iter().map(|&case| recorded(case).unwrap_or(&snapshot.cases[case].rows));
            let numbers: Vec<_> = rows.flat_map(|rows| floats(rows)).collect();
            if numbers.len() == expected.len() && !agree(&numbers, &expected) && !agree(&numbers, &actual) {
                known.push((mistake, numbers));
            }
        }
        let wrong_numbers = actual.iter().zip(&expected).filter(|(a, b)| !agree(&[**a], &[**b])).count();
        (actual.len() == expected.len() && wrong_numbers >= 3).then_some(Self { actual, expected, known })
    }
}

pub(super) fn two_mistakes(run: &Run) -> Option<String> {
    let Comparison { actual, expected, known } = Comparison::of(run)?;
    let mut pairs = Vec::new();
    for (index, (second, second_numbers)) in known.iter().enumerate() {
        for (first, first_numbers) in &known[..index] {
            // Two that are one term with different factors would add up to any third such mistake.
            let errors = [first_numbers, second_numbers].map(|numbers| difference(numbers, &expected));
            if agree(&difference(&actual, second_numbers), &errors[0]) && ratio(&errors[0], &errors[1]).is_none() {
                pairs.push((first, second));
            }
        }
    }
    let (first, second) = pairs.first()?;
    Some(format!(
        "Your error is the sum of those of two known mistakes: {}, and {}. {} {}",
        first.name, second.name, first.nudge, second.nudge
    ))
}

/// An error that is a fixed multiple of a known mistake's is another slip in the same term.
///
/// Two terms can have one form in a simple check, so the multiple must hold in `all` the checks that the mistake fails.
pub(super) fn same_term(run: &Run, all: &[Run]) -> Option<String> {
    let multiple = |mistake: &KnownMistake| {
        let (mut own_error, mut known_error) = (Vec::new(), Vec::new());
        for other in all.iter().filter(|other| other.check.tolerance.is_some()) {
            for (case, known) in other.record_of(&mistake.name).iter().flat_map(|record| &record.cases) {
                let [own, known, expected] =
                    [other.trial.outputs.get(*case)?, known, &other.snapshot.cases[*case].rows]
                        .map(|rows| fields::numbers(rows));
                if own.len() != expected.len() || known.len() != expected.len() {
                    return None;
                }
                own_error.extend(difference(&own, &expected));
                known_error.extend(difference(&known, &expected));
            }
        }
        let is_enough = mistake.cases.len() >= 2 && !is_discrete(&run.snapshot.cases);
        // A multiple of 1 is the mistake itself, which was left unnamed for a reason.
        ratio(&own_error, &known_error).filter(|ratio| is_enough && ratio.abs() > 0.05 && (ratio - 1.0).abs() > 0.05)
    };
    let (mistake, multiple) = run.snapshot.mistakes.iter().find_map(|mistake| Some((mistake, multiple(mistake)?)))?;
    Some(format!(
        "Your error is that of a known mistake {}, so yours is another slip in the same term. The known one is: {}.",
        times(multiple),
        mistake.name
    ))
}

/// A known mistake's numbers in one field of the result. What follows from a mistake elsewhere, and in the first case,
/// which is a special one, depends on how the rest of the rule is written.
pub(super) fn in_one_field(Run { snapshot, trial, .. }: &Run) -> Option<String> {
    let mut findings = Vec::new();
    for mistake in &snapshot.mistakes {
        let is_same = |(case, known): &(usize, Vec<_>)| {
            trial.outputs.get(*case).is_some_and(|own| agree(&fields::numbers(own), &fields::numbers(known)))
        };
        // A whole match was left unnamed for a reason.
        if mistake.cases.iter().all(is_same) {
            return None;
        }
        let ordinary: Vec<_> = mistake.cases.iter().filter(|(case, _)| *case > 0).collect();
        let shows_it = |name: &String| {
            ordinary.iter().all(|(case, known)| {
                let numbers = |rows| fields::find(&fields::of_rows(rows), name).map(|field| field.numbers.clone());
                let (recorded, own) = (&snapshot.cases[*case], trial.outputs.get(*case).map_or(&[][..], Vec::as_slice));
                let [Some(own), Some(known), Some(right)] = [own, known, &recorded.rows].map(numbers) else {
                    return false;
                };
                agree(&own, &known) && !agree(&own, &right) && !is_trivial(&recorded.input, &[own.into()])
            })
        };
        let names = ordinary.get(1).map(|(_, known)| fields::of_rows(known)).unwrap_or_default();
        let found = names.into_iter().map(|field| field.name).enumerate().find(|(_, name)| shows_it(name));
        findings.extend(found.map(|(place, name)| (place, name, mistake)));
    }
    // A later field is often worked out from an earlier one.
    let earliest = findings.iter().map(|(place, ..)| *place).min()?;
    findings.retain(|(place, ..)| *place == earliest);
    let [(_, name, mistake)] = &findings[..] else { return None };
    let noun = if name.is_empty() { "result".into() } else { format!("`{name}`") };
    Some(format!("In the ordinary cases your {noun} is that of a known mistake: {}. {}", mistake.name, mistake.nudge))
}
