//! Recognises a known mistake times a constant, and two known mistakes at once.

use grading::snapshot::{KnownMistake, Snapshot};

use super::fields::{self, agree, difference};
use super::ratios;
use crate::marking::Trial;

pub(super) fn clue(snapshot: &Snapshot, trial: &Trial) -> Option<String> {
    let cases = &snapshot.experiments.as_ref()?.cases;
    let actual: Vec<_> = cases.iter().flat_map(|&case| fields::numbers(&trial.outputs[case])).collect();
    let expected: Vec<_> = cases.iter().flat_map(|&case| fields::numbers(&snapshot.cases[case].rows)).collect();
    if actual.len() != expected.len() || actual.len() < 3 || agree(&actual, &expected) {
        return None;
    }
    // A mistake is recorded on each of these cases that it gets wrong.
    let numbers_of = |mistake: &KnownMistake| -> Vec<f64> {
        let recorded = |case: usize| mistake.cases.iter().find(|(known, _)| *known == case).map(|(_, rows)| rows);
        cases.iter().flat_map(|&case| fields::numbers(recorded(case).unwrap_or(&snapshot.cases[case].rows))).collect()
    };
    let mut known: Vec<_> = snapshot.mistakes.iter().map(|mistake| (mistake, numbers_of(mistake))).collect();
    known.retain(|(_, numbers)| {
        numbers.len() == expected.len() && !agree(numbers, &expected) && !agree(numbers, &actual)
    });

    for (index, (first, first_numbers)) in known.iter().enumerate() {
        for (second, second_numbers) in &known[..index] {
            if agree(&difference(&actual, first_numbers), &difference(second_numbers, &expected)) {
                return Some(format!(
                    "Your error is the sum of those of two known mistakes: {}, and {}. {} {}",
                    second.name, first.name, second.nudge, first.nudge
                ));
            }
        }
    }
    known.iter().find_map(|(mistake, numbers)| {
        let factor = ratios::times(ratios::ratio(&actual, numbers).filter(|ratio| ratio.abs() > 1e-6)?);
        Some(format!("Your numbers are those of a known mistake, {factor}: {}. {}", mistake.name, mistake.nudge))
    })
}
