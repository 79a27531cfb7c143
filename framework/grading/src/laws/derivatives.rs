use numerics::nalgebra::DMatrix;

use crate::{Tolerance, Verdict};

/// The step of the central differences. It is long enough for a rule that works in f32, whose slopes are then good to
/// about 1e-4, and short enough for curvature to add less than that.
pub const NUDGE: f64 = 1.0 / 256.0;

/// How far a derivative may be from a central difference.
pub const SLOPE: Tolerance = Tolerance::approximate(2e-3, 2e-3);

/// Central differences with a step of one's own.
#[derive(Debug, Clone, Copy)]
pub struct Differences {
    pub step: f64,
}

impl Differences {
    /// For a probe: `function` at `point` moved forward and back along each axis in turn.
    pub fn nudged(self, point: &[f64], function: impl Fn(&[f64]) -> Vec<f64>) -> Vec<Vec<f64>> {
        let mut outputs = Vec::new();
        for axis in 0..point.len() {
            for step in [self.step, -self.step] {
                let mut moved = point.to_vec();
                moved[axis] += step;
                outputs.push(function(&moved));
            }
        }
        outputs
    }

    /// The Jacobian that `nudged` outputs imply: a row for each output, and a column for each input.
    pub fn jacobian(self, nudged: &[Vec<f64>]) -> DMatrix<f64> {
        DMatrix::from_fn(nudged.first().map_or(0, Vec::len), nudged.len() / 2, |row, axis| {
            (nudged[2 * axis][row] - nudged[2 * axis + 1][row]) / (2.0 * self.step)
        })
    }
}

/// [`Differences::nudged`] with a step of [`NUDGE`].
pub fn nudged(point: &[f64], function: impl Fn(&[f64]) -> Vec<f64>) -> Vec<Vec<f64>> {
    Differences { step: NUDGE }.nudged(point, function)
}

/// [`Differences::jacobian`] with a step of [`NUDGE`].
pub fn jacobian(nudged: &[Vec<f64>]) -> DMatrix<f64> {
    Differences { step: NUDGE }.jacobian(nudged)
}

/// `claimed` must be the derivative of the function behind `nudged`. A failure marks the wrong entries.
pub fn derivative(verdict: &mut Verdict, name: &str, claimed: &DMatrix<f64>, nudged: &[Vec<f64>]) {
    let measured = jacobian(nudged);
    let (found, wanted) = (claimed.shape(), measured.shape());
    if found != wanted {
        return verdict.require(false, format_args!("{name} has {found:?} rows and columns; expected {wanted:?}."));
    }
    verdict.explained(
        "The expected value is a finite difference of the function that this should be the derivative of.",
        |verdict| {
            verdict.rows_near(name, &rows(claimed), &rows(&measured), SLOPE);
        },
    );
}

/// A matrix row by row, as [`Verdict::rows_near`] takes it.
pub fn rows(matrix: &DMatrix<f64>) -> Vec<Vec<f64>> {
    (0..matrix.nrows()).map(|row| (0..matrix.ncols()).map(|column| matrix[(row, column)]).collect()).collect()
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
        assert!(failure([12.0, 2.0]).unwrap().contains("[ 12   2* ]    [ 12   4  ]"));
    }
}
