use numerics::nalgebra::DMatrix;

use crate::{Tolerance, Verdict};

/// The step of the central differences. Their error is then near 1e-9 for numbers of ordinary size.
pub const NUDGE: f64 = 1e-6;

/// For a probe: `function` at `point` moved forward and back along each axis in turn.
pub fn nudged(point: &[f64], function: impl Fn(&[f64]) -> Vec<f64>) -> Vec<Vec<f64>> {
    let moves = (0..point.len()).flat_map(|axis| [(axis, NUDGE), (axis, -NUDGE)]);
    moves
        .map(|(axis, step)| {
            let mut moved = point.to_vec();
            moved[axis] += step;
            function(&moved)
        })
        .collect()
}

/// The Jacobian that [`nudged`] outputs imply: a row for each output, and a column for each input.
pub fn jacobian(nudged: &[Vec<f64>]) -> DMatrix<f64> {
    DMatrix::from_fn(nudged.first().map_or(0, Vec::len), nudged.len() / 2, |row, axis| {
        (nudged[2 * axis][row] - nudged[2 * axis + 1][row]) / (2.0 * NUDGE)
    })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_entry_is_named() {
        let outputs = nudged(&[2.0, 3.0], |p| vec![p[0] * p[0] * p[1]]);
        let failure = |row: [f64; 2]| {
            let mut verdict = Verdict::default();
            derivative(&mut verdict, "J", &DMatrix::from_row_slice(1, 2, &row), &outputs);
            verdict.failure.map(|(message, _)| message)
        };
        assert_eq!(failure([12.0, 4.0]), None);
        assert!(failure([12.0, 2.0]).unwrap().starts_with("Row 0, column 1 of J is 2; expected 4 ±"));
    }
}
