//! Solves J W Jᵀ λ = b by a sparse L D Lᵀ factorisation, even where the rows of J depend on each other.
//!
//! A pivot, divided by the diagonal entry that it began as, is its row's *independence*: sin² of the angle between that
//! row and the span of the rows before it. At 0 the row says nothing new, and is given no force. Near 0 it would take
//! an enormous force to obey, so its pivot is raised and it yields like a spring.

use super::symbolic::{Column, Plan, TooDense};
use super::{SparseMatrix, supernode};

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
    /// Room for one column.
    sums: Vec<f64>,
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
        let Self { plan, diagonal, entries, inverse_pivots, sums } = self;
        entries.clear();
        entries.resize(plan.rows.len(), 0.0);
        inverse_pivots.resize(j.rows(), 0.0);
        sums.resize(j.rows(), 0.0);
        for product in &plan.products {
            let [first, second] = product.blocks;
            let (a, b) = (&j.blocks()[first as usize], &j.blocks()[second as usize]);
            entries[product.entry as usize] += inverse_masses[a.particle] * a.value.dot(&b.value);
        }
        diagonal.clear();
        diagonal.extend(&entries[..j.rows()]);

        let invert = |pivot: usize, left: f64| {
            let whole = diagonal[pivot];
            if left > INDEPENDENT * whole {
                left.recip()
            } else if left > DEPENDENT * whole {
                left.max(whole * violation(pivot).powi(2).clamp(MIN_INDEPENDENCE, INDEPENDENT)).recip()
            } else {
                0.0
            }
        };
        let mut targets = plan.updates.iter();
        for columns in plan.supernodes() {
            inverse_pivots[columns[0].pivot] = invert(columns[0].pivot, entries[columns[0].pivot]);
            if let [column] = columns {
                let (below, inverse) = (&column.below, inverse_pivots[column.pivot]);
                for first in below.clone() {
                    let share = entries[first] * inverse;
                    for (second, &target) in (first..below.end).zip(&mut targets) {
                        entries[target as usize] -= share * entries[second];
                    }
                }
                continue;
            }
            for (before, column) in columns.iter().enumerate().skip(1) {
                supernode::update_within(&columns[..before], column, entries, inverse_pivots, sums);
                inverse_pivots[column.pivot] = invert(column.pivot, entries[column.pivot]);
            }
            supernode::update_later(columns, entries, inverse_pivots, &mut targets, sums);
        }
        Ok(())
    }

    /// Turns the right side into λ.
    #[inline]
    pub fn solve(&self, values: &mut [f64]) {
        let mut gathered = Vec::new();
        for columns in self.plan.supernodes() {
            if let [Column { pivot, below, .. }] = columns {
                let scaled = values[*pivot] * self.inverse_pivots[*pivot];
                values[*pivot] = scaled;
                for entry in below.clone() {
                    values[self.plan.rows[entry]] -= self.entries[entry] * scaled;
                }
                continue;
            }
            let rows = self.gather(&columns[0], values, &mut gathered);
            supernode::substitute_forward(columns, &self.entries, &self.inverse_pivots, &mut gathered);
            values[columns[0].pivot] = gathered[0];
            for (&row, &value) in rows.iter().zip(&gathered[1..]) {
                values[row] = value;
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
        if shares.iter().any(|&share| share != 0.0) {
            self.substitute_back(&mut shares);
        }
        rows.map(|row| dependent(row) || shares[row].abs() * self.diagonal[row].sqrt() > MIN_SHARE).collect()
    }

    /// The multiplications in one factorisation.
    #[inline]
    pub fn work(&self) -> usize {
        self.plan.work
    }

    #[inline]
    fn substitute_back(&self, values: &mut [f64]) {
        let mut gathered = Vec::new();
        for columns in self.plan.supernodes().rev() {
            if let [Column { pivot, below, .. }] = columns {
                for entry in below.clone() {
                    values[*pivot] -= self.entries[entry] * self.inverse_pivots[*pivot] * values[self.plan.rows[entry]];
                }
                continue;
            }
            self.gather(&columns[0], values, &mut gathered);
            supernode::substitute_back(columns, &self.entries, &self.inverse_pivots, &mut gathered);
            for (column, &value) in columns.iter().zip(&gathered) {
                values[column.pivot] = value;
            }
        }
    }

    /// Copies the values of a column's pivot and of its other rows, and returns those rows.
    #[inline]
    fn gather(&self, column: &Column, values: &[f64], gathered: &mut Vec<f64>) -> &[usize] {
        let rows = &self.plan.rows[column.below.clone()];
        gathered.clear();
        gathered.push(values[column.pivot]);
        gathered.extend(rows.iter().map(|&row| values[row]));
        rows
    }
}

#[cfg(test)]
mod tests;
