//! The first release's laws. Its snapshots hold results at a far smaller nudge than today's, and its checks of
//! convergence measure errors in the last digits, so those laws are kept as they were.

pub use grading::laws::*;
use grading::{Tolerance, Verdict};
use numerics::nalgebra::DMatrix;

/// The step of the central differences. Their error is then near 1e-9 for numbers of ordinary size.
pub const NUDGE: f64 = 1e-6;

/// For a probe: `function` at `point` moved forward and back along each axis in turn.
pub fn nudged(point: &[f64], function: impl Fn(&[f64]) -> Vec<f64>) -> Vec<Vec<f64>> {
    Differences { step: NUDGE }.nudged(point, function)
}

/// The Jacobian that [`nudged`] outputs imply: a row for each output, and a column for each input.
pub fn jacobian(nudged: &[Vec<f64>]) -> DMatrix<f64> {
    Differences { step: NUDGE }.jacobian(nudged)
}

/// `claimed` must be the derivative of the function behind `nudged`. A failure names the wrong entry.
pub fn derivative(verdict: &mut Verdict, name: &str, claimed: &DMatrix<f64>, nudged: &[Vec<f64>]) {
    let measured = jacobian(nudged);
    let (found, wanted) = (claimed.shape(), measured.shape());
    if found != wanted {
        return verdict.require(false, format_args!("{name} has {found:?} rows and columns; expected {wanted:?}."));
    }
    verdict.explained(
        "The expected value is a finite difference of the function that this should be the derivative of.",
        |verdict| {
            for (row, column) in (0..wanted.0).flat_map(|row| (0..wanted.1).map(move |column| (row, column))) {
                let what = format_args!("Row {row}, column {column} of {name}");
                verdict.near(what, claimed[(row, column)], measured[(row, column)], Tolerance::rounding(1e-5, 1e-5));
            }
        },
    );
}

/// The Jacobian A of a step, from its [`nudged`] outputs, must keep the symplectic form: Aᵀ Ω A = Ω.
pub fn symplectic(verdict: &mut Verdict, nudged: &[Vec<f64>]) {
    let defect = symplectic_defect(&jacobian(nudged));
    let meaning = "A step that comes from a discrete Lagrangian keeps areas in phase space, which is why its energy does not drift.";
    verdict.explained(meaning, |verdict| {
        verdict.near(
            "The largest entry of AᵀΩA − Ω, for the step's Jacobian A,",
            defect,
            0.0,
            Tolerance::rounding(2e-5, 0.0),
        );
    });
}

/// `errors` after the same time, with a step and with half that step, must fall as a method of `order` makes them.
pub fn converges(verdict: &mut Verdict, [coarse, fine]: [f64; 2], order: f64) {
    let meaning = format!(
        "Halving the step took the error from {coarse:.3e} to {fine:.3e}; at order {order} it would fall {} times. An \
         error that does not fall at all means that the rule follows other equations of motion.",
        order.exp2()
    );
    verdict.explained(&meaning, |verdict| {
        verdict.at_least("The observed order of convergence", (coarse / fine).log2(), order - 0.3)
    });
}
