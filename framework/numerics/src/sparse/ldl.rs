//! Solves J W Jᵀ λ = b by a sparse L D Lᵀ factorisation, even where the rows of J depend on each other.
//!
//! A pivot, divided by the diagonal entry that it began as, is its row's *independence*: sin² of the angle between that
//! row and the span of the rows before it. At 0 the row says nothing new, and is given no force. Near 0 it would take
//! an enormous force to obey, so its pivot is raised and it yields like a spring.

use super::SparseMatrix;
use super::symbolic::{Column, Plan, TooDense};

/// Below this, independence is only rounding error.
const DEPENDENT: f64 = 1e-10;
/// No row is solved as if it were less independent than this.
pub const MIN_INDEPENDENCE: f64 = 1e-6;
/// A row that is at least this independent is always solved exactly.
pub const INDEPENDENT: f64 = 0.25;

/// Finds the multipliers λ. Keep it between solves: it plans its work once for each pattern of J.
#[derive(Debug, Default)]
pub struct ConstraintSolver {
    plan: Plan,
    /// The diagonal of J W Jᵀ.
    diagonal: Vec<f64>,
    /// The entries of L D, as the plan numbers them.
    entries: Vec<f64>,
    /// The inverse of each row's pivot, or zero for a row that is left out.
    inverse_pivots: Vec<f64>,
}

impl ConstraintSolver {
    /// `violation(row)` is how far that row is from being met, as a share of its constraint's size. The further it is,
    /// the sooner it yields, so that a contradiction is never met with more than a bounded force.
    #[inline]
    pub fn factorise(
        &mut self,
        j: &SparseMatrix,
        inverse_masses: &[f64],
        violation: impl Fn(usize) -> f64,
    ) -> Result<(), TooDense> {
        if (self.plan.blocks, self.plan.columns.len()) != (j.blocks().len(), j.rows()) {
            self.plan = Plan::new(j)?;
        }
        let Self { plan, diagonal, entries, inverse_pivots } = self;
        entries.clear();
        entries.resize(plan.rows.len(), 0.0);
        inverse_pivots.resize(j.rows(), 0.0);
        for product in &plan.products {
            let [a, b] = product.blocks.map(|index| &j.blocks()[index as usize]);
            entries[product.entry as usize] += inverse_masses[a.particle] * a.value.dot(&b.value);
        }
        diagonal.clear();
        diagonal.extend(&entries[..j.rows()]);

        let mut updates = plan.updates.iter();
        for &Column { pivot, ref below } in &plan.columns {
            let (left, whole) = (entries[pivot], diagonal[pivot]);
            let inverse = if left > INDEPENDENT * whole {
                left.recip()
            } else if left > DEPENDENT * whole {
                left.max(whole * violation(pivot).powi(2).clamp(MIN_INDEPENDENCE, INDEPENDENT)).recip()
            } else {
                0.0
            };
            inverse_pivots[pivot] = inverse;
            for first in below.clone() {
                let share = entries[first] * inverse;
                for (second, &target) in (first..below.end).zip(&mut updates) {
                    entries[target as usize] -= share * entries[second];
                }
            }
        }
        Ok(())
    }

    /// Turns the right side into λ.
    #[inline]
    pub fn solve(&self, values: &mut [f64]) {
        for &Column { pivot, ref below } in &self.plan.columns {
            let scaled = values[pivot] * self.inverse_pivots[pivot];
            values[pivot] = scaled;
            for entry in below.clone() {
                values[self.plan.rows[entry]] -= self.entries[entry] * scaled;
            }
        }
        self.substitute_back(values);
    }

    /// A row's independence: from 0, if the others already imply it, to 1. A row of zeros has none.
    #[inline]
    pub fn independence(&self, row: usize) -> Option<f64> {
        (self.diagonal[row] > 0.0).then(|| self.entries[row] / self.diagonal[row])
    }

    /// Says of each row whether it is `dependent`, or is one of the rows that such a row is a combination of.
    pub fn involved(&self, dependent: impl Fn(usize) -> bool) -> Vec<bool> {
        const MIN_SHARE: f64 = 1.5;
        // Lᵀ x = eᵢ gives the combination that row i nearly is. Bystanders get shares about as large as what is left
        // over, so that is made the unit. Unequal weights keep several combinations from cancelling.
        let left_over = |row: usize| self.entries[row].max(MIN_INDEPENDENCE * self.diagonal[row]).sqrt();
        let weight = |row: usize| (1.0 + 0.2 * (row as f64).sin()) / left_over(row);
        let rows = 0..self.diagonal.len();
        let mut shares: Vec<_> = rows.clone().map(|row| if dependent(row) { weight(row) } else { 0.0 }).collect();
        self.substitute_back(&mut shares);
        rows.map(|row| dependent(row) || shares[row].abs() * self.diagonal[row].sqrt() > MIN_SHARE).collect()
    }

    /// The multiplications in one factorisation.
    #[inline]
    pub fn work(&self) -> usize {
        self.plan.products.len() + self.plan.updates.len()
    }

    #[inline]
    fn substitute_back(&self, values: &mut [f64]) {
        for &Column { pivot, ref below } in self.plan.columns.iter().rev() {
            for entry in below.clone() {
                values[pivot] -= self.entries[entry] * self.inverse_pivots[pivot] * values[self.plan.rows[entry]];
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use nalgebra::{DMatrix, DVector};

    use super::*;
    use crate::Random;

    /// A random row for each pair of particles.
    fn jacobian(pairs: &[[usize; 2]], particles: usize, random: &mut Random) -> SparseMatrix {
        let mut j = SparseMatrix::zeros(pairs.len(), particles);
        for (row, pair) in pairs.iter().enumerate() {
            for column in pair.iter().flat_map(|particle| 3 * particle..3 * particle + 3) {
                j.add(row, column, random.signed(0.3..2.0));
            }
        }
        j
    }

    fn factorised(j: &SparseMatrix, inverse_masses: &[f64]) -> ConstraintSolver {
        let mut solver = ConstraintSolver::default();
        solver.factorise(j, inverse_masses, |_| 0.0).unwrap();
        solver
    }

    #[test]
    fn a_tangled_system_agrees_with_a_dense_solve() {
        for seed in 0..20 {
            let random = &mut Random::new(seed);
            let pairs: Vec<_> = (0..18).map(|row| [row % 12, (row + random.index(1..12)) % 12]).collect();
            let j = jacobian(&pairs, 12, random);
            let inverse_masses: Vec<_> = (0..12).map(|_| random.range(0.2..3.0)).collect();
            let right_side = DVector::from_fn(18, |_, _| random.signed(0.0..1.0));
            let mut lambda = right_side.clone();
            factorised(&j, &inverse_masses).solve(lambda.as_mut_slice());

            let dense = DMatrix::from_fn(18, 36, |row, column| j.get(row, column));
            let w = DMatrix::from_diagonal(&DVector::from_fn(36, |column, _| inverse_masses[column / 3]));
            let expected = (&dense * w * dense.transpose()).lu().solve(&right_side).unwrap();
            assert!((lambda - &expected).amax() < 1e-10 * expected.amax(), "seed {seed}");
        }
    }

    #[test]
    fn a_chains_work_is_linear_in_whatever_order_its_links_come() {
        for links in [200, 2000] {
            let scrambled: Vec<_> = (0..links).map(|row| row * 37 % links).map(|link| [link, link + 1]).collect();
            let j = jacobian(&scrambled, links + 1, &mut Random::new(1));
            assert_eq!(factorised(&j, &vec![1.0; links + 1]).work(), 4 * links - 2);
        }
    }

    #[test]
    fn only_the_rows_of_a_dependency_are_involved_in_it() {
        // Four rows on one particle's three coordinates, and two innocent rows that hang from it.
        let j = jacobian(&[[0, 1], [0, 0], [0, 0], [1, 2], [0, 0], [0, 0]], 3, &mut Random::new(2));
        let solver = factorised(&j, &[1.0, 2.0, 3.0]);
        let involved = solver.involved(|row| solver.independence(row).unwrap() < MIN_INDEPENDENCE);
        assert_eq!(involved, [false, true, true, false, true, true]);
    }

    #[test]
    fn a_dense_system_is_refused() {
        let spokes: Vec<_> = (1..3000).map(|spoke| [0, spoke]).collect();
        let j = jacobian(&spokes, 3000, &mut Random::new(3));
        let error = ConstraintSolver::default().factorise(&j, &[1.0; 3000], |_| 0.0).unwrap_err();
        assert_eq!(error, TooDense);
    }
}
