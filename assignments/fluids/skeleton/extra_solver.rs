//! Extra credit: a far quicker way to the pressure than sweeping.

use given::*;

/// Solves A x = `right_side` by conjugate gradients from a `guess`, where `multiply(&x)` gives A x.
///
/// Before each step, stop if the residual's length is at most `tolerance`. Take at most `max_steps` steps. Borrow
/// vectors to do arithmetic: `&x + length * &direction`. See "Conjugate gradients".
pub fn conjugate_gradients(
    multiply: Operator,
    right_side: &DVector<f64>,
    guess: DVector<f64>,
    tolerance: f64,
    max_steps: usize,
) -> DVector<f64> {
    // TODO(conjugate-gradients): go to the lowest point along each of a series of conjugate directions.
    todo!("conjugate-gradients")
}
