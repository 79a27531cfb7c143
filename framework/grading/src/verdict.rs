//! Holding numbers to tolerances, and saying what was wrong with the first that fails.

use std::fmt::Display;

use base::number;

/// How far a number may be from what is expected: `absolute + relative × |expected|`.
///
/// Rounding in a vector follows its largest component, so a rounding tolerance is relative to that.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
    /// Whether only rounding separates correct answers. `selfcheck` then holds them a hundred times closer.
    pub rounding_only: bool,
}

impl Tolerance {
    /// The usual tolerance. It passes an f32 along the way, a guard of up to 1e-6, and a constant typed to five digits.
    pub const FIVE_DIGITS: Self = Self::rounding(1e-4, 1e-4);

    /// For the staff's own f64 calculations. It is too strict for a student's, and `selfcheck` says so.
    pub const ROUNDING: Self = Self::rounding(1e-9, 1e-9);

    pub const fn rounding(absolute: f64, relative: f64) -> Self {
        Self { absolute, relative, rounding_only: true }
    }

    /// For results that differ by more than rounding even when correct: samples, truncated series, statistics.
    pub const fn approximate(absolute: f64, relative: f64) -> Self {
        Self { absolute, relative, rounding_only: false }
    }

    pub fn allowed(&self, expected: f64) -> f64 {
        self.absolute + self.relative * expected.abs()
    }
}

/// The findings about one case.
#[derive(Debug, Clone, Default)]
pub struct Verdict {
    /// The first thing that was wrong, and the row of outputs that showed it.
    pub failure: Option<(String, usize)>,
    /// The largest error as a multiple of its tolerance.
    pub worst: f64,
    /// The same, among tolerances that allow only for rounding.
    pub worst_rounding: f64,
    /// What a law has worked out about the cause of the failure.
    pub clues: Vec<String>,
    row: usize,
}

impl Verdict {
    /// Says which row of the probe's outputs the next findings are about.
    pub fn at(&mut self, row: usize) -> &mut Self {
        self.row = row;
        self
    }

    /// `what` begins the message, as in "The energy". Pass `format_args!`, which costs nothing on success.
    pub fn near(&mut self, what: impl Display, actual: f64, expected: f64, tolerance: Tolerance) {
        self.all_near(what, &[actual], &[expected], tolerance);
    }

    /// Compares a vector, or any list of numbers, component by component. Every comparison of numbers comes here.
    pub fn all_near(&mut self, what: impl Display, actual: &[f64], expected: &[f64], tolerance: Tolerance) {
        if actual.len() != expected.len() {
            return self
                .require(false, format_args!("{what} has {} numbers; expected {}.", actual.len(), expected.len()));
        }
        let size = largest(expected);
        for (index, (&got, &wanted)) in actual.iter().zip(expected).enumerate() {
            let (error, allowed) =
                ((got - wanted).abs(), tolerance.allowed(if tolerance.rounding_only { size } else { wanted }));
            self.note(if error == 0.0 { 0.0 } else { error / allowed }, tolerance.rounding_only, || {
                let digits = digits_to_show(wanted, error);
                let list = |numbers: &[f64]| numbers.iter().map(|&n| number(n, digits)).collect::<Vec<_>>().join(", ");
                let (got, wanted, allowed) = (number(got, digits), number(wanted, digits), number(allowed, 2));
                match actual.len() {
                    1 => format!("{what} is {got}; expected {wanted} ± {allowed}."),
                    2..=4 => format!("{what} is ({}); expected ({}) ± {allowed}.", list(actual), list(expected)),
                    _ => format!("{what} has {got} at index {index}; expected {wanted} ± {allowed}."),
                }
            });
        }
    }

    /// Compares a matrix, given row by row. A failure lays both out, with the wrong entries marked.
    pub fn rows_near(&mut self, what: impl Display, actual: &[Vec<f64>], expected: &[Vec<f64>], tolerance: Tolerance) {
        if !actual.iter().map(Vec::len).eq(expected.iter().map(Vec::len)) {
            return self.require(false, format_args!("{what} has the wrong number of rows or columns."));
        }
        let (own, wanted) = (actual.concat(), expected.concat());
        let allowed = tolerance.allowed(largest(&wanted));
        for (got, wanted) in own.iter().zip(&wanted) {
            self.note((got - wanted).abs() / allowed, tolerance.rounding_only, || {
                let table = crate::table::side_by_side(actual, expected, allowed);
                format!("{what} is wrong at each *, by more than {}.\n{table}", number(allowed, 2))
            });
        }
    }

    /// Adds a clue to the cause, which is shown if the case fails and matches no known mistake.
    pub fn clue(&mut self, sentence: impl Display) {
        self.clues.push(sentence.to_string());
    }

    /// For a size that must stay under a positive `limit`.
    pub fn at_most(&mut self, what: impl Display, actual: f64, limit: f64) {
        self.note(actual / limit, false, || {
            let [actual, limit] = told_apart(actual, limit);
            format!("{what} is {actual}; expected at most {limit}.")
        });
    }

    /// For a size that must stay over a positive `limit`.
    pub fn at_least(&mut self, what: impl Display, actual: f64, limit: f64) {
        let ratio = if actual > 0.0 { limit / actual } else { f64::INFINITY };
        self.note(ratio, false, || {
            let [actual, limit] = told_apart(actual, limit);
            format!("{what} is {actual}; expected at least {limit}.")
        });
    }

    /// For something that is simply true or false. `message` is a whole sentence, with what was found and expected.
    pub fn require(&mut self, holds: bool, message: impl Display) {
        self.note(if holds { 0.0 } else { f64::INFINITY }, false, || message.to_string());
    }

    /// Adds a sentence to the failure, if `findings` is what caused it.
    pub fn explained(&mut self, meaning: &str, findings: impl FnOnce(&mut Self)) {
        let failed_before = self.failure.is_some();
        findings(self);
        if let Some((message, _)) = self.failure.as_mut().filter(|_| !failed_before) {
            *message = format!("{message}\n{meaning}");
        }
    }

    /// Like [`explained`](Self::explained), for a sentence about the likely cause. A known mistake takes its place.
    pub fn diagnosed(&mut self, clue: &str, findings: impl FnOnce(&mut Self)) {
        let failed_before = self.failure.is_some();
        findings(self);
        if self.failure.is_some() && !failed_before {
            self.clue(clue);
        }
    }

    fn note(&mut self, ratio: f64, rounding_only: bool, message: impl FnOnce() -> String) {
        let ratio = if ratio.is_nan() { f64::INFINITY } else { ratio };
        self.worst = self.worst.max(ratio);
        if rounding_only {
            self.worst_rounding = self.worst_rounding.max(ratio);
        }
        if ratio > 1.0 && self.failure.is_none() {
            self.failure = Some((message(), self.row));
        }
    }
}

fn largest(numbers: &[f64]) -> f64 {
    numbers.iter().fold(0.0, |largest, number| largest.max(number.abs()))
}

/// Enough significant digits for the error to be seen.
fn digits_to_show(expected: f64, error: f64) -> usize {
    (((expected.abs() / error).log10().ceil() + 2.0) as usize).clamp(6, 16)
}

/// Both numbers, with four digits or as many more as it takes for them to differ.
fn told_apart(first: f64, second: f64) -> [String; 2] {
    let digits = (4..16).find(|&digits| number(first, digits) != number(second, digits)).unwrap_or(16);
    [number(first, digits), number(second, digits)]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn message(actual: &[f64], expected: &[f64]) -> Option<String> {
        let mut verdict = Verdict::default();
        verdict.all_near("x", actual, expected, Tolerance::ROUNDING);
        verdict.failure.map(|(message, _)| message)
    }

    #[test]
    fn a_failure_shows_enough_digits_to_see_it() {
        assert_eq!(message(&[1.0 + 1e-10], &[1.0]), None);
        assert_eq!(message(&[1.00000002], &[1.0]).unwrap(), "x is 1.00000002; expected 1 ± 2e-9.");
        assert_eq!(message(&[0.5, 2.0], &[0.5, 3.0]).unwrap(), "x is (0.5, 2); expected (0.5, 3) ± 4e-9.");
    }

    #[test]
    fn a_limit_that_is_barely_passed_is_not_printed_as_met() {
        let mut verdict = Verdict::default();
        verdict.at_most("x", 2.00001, 2.0);
        assert_eq!(verdict.failure.unwrap().0, "x is 2.00001; expected at most 2.");
    }

    #[test]
    fn a_matrix_is_laid_out_with_its_wrong_entries_marked() {
        let mut verdict = Verdict::default();
        let expected = [vec![1.0, 2.0], vec![0.0, 4.0]];
        verdict.rows_near("J", &[vec![1.0, -2.0], vec![0.0, 4.0]], &expected, Tolerance::FIVE_DIGITS);
        let table = "yours          expected\n[  1  -2* ]    [  1   2  ]\n[  0   4  ]    [  0   4  ]";
        assert_eq!(verdict.failure.unwrap().0, format!("J is wrong at each *, by more than 5e-4.\n{table}"));
    }

    #[test]
    fn nan_and_missing_numbers_never_pass() {
        assert!(message(&[f64::NAN], &[1.0]).is_some());
        assert!(message(&[], &[1.0]).is_some());
    }
}
