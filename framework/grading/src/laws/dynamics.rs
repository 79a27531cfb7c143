//! Laws of motion. A state is a list of positions followed by their momenta.

use numerics::nalgebra::{DMatrix, DVector};

use super::jacobian;
use crate::{Tolerance, Verdict};

/// Room for central differences of a step in f32. Choose a time step at which a wrong method is far outside it.
const SYMPLECTIC: Tolerance = Tolerance::approximate(5e-3, 0.0);

/// An error below this may be the rounding of a right answer, and need not fall any further.
const ROUNDING_ERROR: f64 = 2e-4;

/// The largest entry of AᵀΩA − Ω for the Jacobian A of a `step`. It is zero if the step keeps the symplectic form Ω.
pub fn symplectic_defect(step: &DMatrix<f64>) -> f64 {
    let half = step.ncols() / 2;
    let form = DMatrix::from_fn(2 * half, 2 * half, |row, column| {
        f64::from(column == row + half) - f64::from(row == column + half)
    });
    (step.transpose() * &form * step - form).amax()
}

/// The Jacobian A of a step, from its [`nudged`](super::nudged) outputs, must keep the symplectic form: Aᵀ Ω A = Ω.
pub fn symplectic(verdict: &mut Verdict, nudged: &[Vec<f64>]) {
    let step = jacobian(nudged);
    let defect = symplectic_defect(&step);
    let volume = step.determinant();
    let finding = if (volume - 1.0).abs() > SYMPLECTIC.absolute {
        format!("One step scales phase-space volume by {}.", base::number(volume, 4))
    } else {
        "One step keeps the volume of phase space, but not the areas within it.".into()
    };
    let meaning = format!(
        "{finding} A step that comes from a discrete Lagrangian keeps both, which is why its energy does not drift."
    );
    verdict.explained(&meaning, |verdict| {
        verdict.near("The largest entry of AᵀΩA − Ω, for the step's Jacobian A,", defect, 0.0, SYMPLECTIC);
    });
}

/// Both the positions and the momenta must change. Without this, doing nothing would obey every conservation law.
pub fn moves(verdict: &mut Verdict, before: &[f64], after: &[f64]) {
    let half = before.len() / 2;
    for (name, part) in [("positions", 0..half), ("momenta", half..before.len())] {
        let changed = before[part.clone()] != after[part];
        verdict
            .require(changed, format_args!("The {name} stay exactly as they were; expected the step to change them."));
    }
}

/// `errors` after the same time, with a step and with half that step, must fall as a method of `order` makes them.
///
/// Choose steps at which a method of lower order is wrong in the third digit.
pub fn converges(verdict: &mut Verdict, [coarse, fine]: [f64; 2], order: f64) {
    let meaning = format!(
        "Halving the step took the error from {coarse:.3e} to {fine:.3e}; at order {order} it would fall {} times. An \
         error that does not fall at all means that the rule follows other equations of motion.",
        order.exp2()
    );
    verdict.explained(&meaning, |verdict| {
        verdict.at_most("The error with half the step", fine, coarse / (order - 0.3).exp2() + ROUNDING_ERROR)
    });
}

/// Every one of `values`, a row each, must equal `first`.
pub fn conserved(
    verdict: &mut Verdict,
    name: &str,
    first: f64,
    values: impl IntoIterator<Item = f64>,
    tolerance: Tolerance,
) {
    verdict.explained("The expected value is the one that it started with: this quantity is conserved.", |verdict| {
        for (row, value) in values.into_iter().enumerate() {
            verdict.at(row).near(name, value, first, tolerance);
        }
    });
}

/// `values`, a row each, may wobble around `first` but must stay within `band` of it.
pub fn no_drift(verdict: &mut Verdict, name: &str, first: f64, values: impl IntoIterator<Item = f64>, band: f64) {
    verdict.explained("It may wobble around its starting value, but it must not drift away.", |verdict| {
        for (row, value) in values.into_iter().enumerate() {
            verdict.at(row).near(name, value, first, Tolerance::approximate(band, 0.0));
        }
    });
}

/// Transforming an input must transform the output in the same way. `symmetry` completes "after …".
pub fn symmetric(verdict: &mut Verdict, symmetry: &str, of_transformed_input: &[f64], transformed_output: &[f64]) {
    verdict.explained(
        "The expected value is your own result, changed in the same way: the system has this symmetry.",
        |verdict| {
            verdict.all_near(
                format_args!("The result after {symmetry}"),
                of_transformed_input,
                transformed_output,
                Tolerance::FIVE_DIGITS,
            );
        },
    );
}

/// The true motion of the system whose total energy is `energy`, in `steps` steps of fourth order.
pub fn hamiltonian_flow(energy: impl Fn(&[f64]) -> f64, start: &[f64], duration: f64, steps: u32) -> Vec<f64> {
    let half = start.len() / 2;
    let rate = |state: &DVector<f64>| {
        let slope = |axis: usize| {
            let nudge = DVector::from_fn(2 * half, |i, _| if i == axis { 1e-6 } else { 0.0 });
            (energy((state + &nudge).as_slice()) - energy((state - nudge).as_slice())) / (2.0 * 1e-6)
        };
        DVector::from_fn(2 * half, |i, _| if i < half { slope(i + half) } else { -slope(i - half) })
    };
    let h = duration / f64::from(steps);
    let mut state = DVector::from_column_slice(start);
    for _ in 0..steps {
        // Kutta's 3/8 rule.
        let a = rate(&state);
        let b = rate(&(&state + &a * (h / 3.0)));
        let c = rate(&(&state + (&b - &a / 3.0) * h));
        let d = rate(&(&state + (&a - &b + &c) * h));
        state += (a + (b + c) * 3.0 + d) * (h / 8.0);
    }
    state.data.into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::laws::nudged;

    fn passes(law: impl FnOnce(&mut Verdict)) -> bool {
        let mut verdict = Verdict::default();
        law(&mut verdict);
        verdict.failure.is_none()
    }

    #[test]
    fn a_rotation_of_phase_space_is_symplectic_and_a_spiral_is_not() {
        let turn = |scale: f64| {
            nudged(&[0.3, 0.7], move |z| vec![scale * (0.6 * z[0] + 0.8 * z[1]), scale * (0.6 * z[1] - 0.8 * z[0])])
        };
        assert!(passes(|verdict| symplectic(verdict, &turn(1.0))));
        assert!(!passes(|verdict| symplectic(verdict, &turn(1.01))));
    }

    #[test]
    fn keeping_volume_is_not_enough_to_be_symplectic() {
        let squeeze = nudged(&[1.0; 4], |z| vec![2.0 * z[0], 0.5 * z[1], z[2], z[3]]);
        assert!(!passes(|verdict| symplectic(verdict, &squeeze)));
    }

    #[test]
    fn the_reference_flow_follows_an_oscillator_at_fourth_order() {
        let error = |steps| {
            let end = hamiltonian_flow(|z| (z[0] * z[0] + z[1] * z[1]) / 2.0, &[1000.0, 0.0], 1.0, steps);
            (end[0] - 1000.0 * 1f64.cos()).hypot(end[1] + 1000.0 * 1f64.sin())
        };
        assert!(passes(|verdict| converges(verdict, [error(4), error(8)], 4.0)));
        assert!(!passes(|verdict| converges(verdict, [error(4), error(8)], 5.0)));
    }
}
