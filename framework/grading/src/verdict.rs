//! Holding numbers to tolerances, and saying what was wrong with the first that fails.

use std::fmt::Display;

use base::number;

/// How far a number may be from what is expected: `absolute + relative × |expected|`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
    /// Whether only rounding separates correct answers. `selfcheck` then holds them a hundred times closer.
    pub rounding_only: bool,
}

impl Tolerance {
    /// For a short calculation on numbers of ordinary size.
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
        for (index, (&got, &wanted)) in actual.iter().zip(expected).enumerate() {
            let (error, allowed) = ((got - wanted).abs(), tolerance.allowed(wanted));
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

    /// For a size that must stay under a positive `limit`.
    pub fn at_most(&mut self, what: impl Display, actual: f64, limit: f64) {
        self.note(actual / limit, false, || {
            format!("{what} is {}; expected at most {}.", number(actual, 4), number(limit, 4))
        });
    }

    /// For a size that must stay over a positive `limit`.
    pub fn at_least(&mut self, what: impl Display, actual: f64, limit: f64) {
        let ratio = if actual > 0.0 { limit / actual } else { f64::INFINITY };
        self.note(ratio, false, || format!("{what} is {}; expected at least {}.", number(actual, 4), number(limit, 4)));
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

/// Enough significant digits for the error to be seen.
fn digits_to_show(expected: f64, error: f64) -> usize {
    (((expected.abs() / error).log10().ceil() + 2.0) as usize).clamp(6, 16)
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
    fn nan_and_missing_numbers_never_pass() {
        assert!(message(&[f64::NAN], &[1.0]).is_some());
        assert!(message(&[], &[1.0]).is_some());
    }
}
