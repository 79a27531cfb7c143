//! Conjugate gradients on L⁻¹ A L⁻ᵀ, where L holds the Cholesky factor of each diagonal block of A.
//!
//! That serves where inertia rivals stiffness. The method is pipelined (Ghysels and Vanroose, 2014): it updates the
//! matrix's products along with the vectors, so that the threads meet once in an iteration rather than three times.

use anyhow::Context;
use authoring::{Result, ensure};

use super::BlockMatrix;
use super::linear::{MAX_ITERATIONS, NOT_POSITIVE};
use crate::{Matrix3, Vector3};

/// One vertex's part of each vector. A product is that with the scaled matrix, L⁻¹ A L⁻ᵀ.
#[derive(Default)]
struct Row {
    inverse_factor: Matrix3<f64>,
    solution: Vector3<f64>,
    residual: Vector3<f64>,
    residual_product: Vector3<f64>,
    direction: Vector3<f64>,
    direction_product: Vector3<f64>,
    /// The product of `direction_product`.
    direction_second_product: Vector3<f64>,
}

/// The state of one solve.
struct Solver<'a> {
    matrix: &'a BlockMatrix,
    /// The rows, in the matrix's own pieces.
    pieces: Vec<Vec<Row>>,
    /// L⁻ᵀ times the vector whose product the next pass needs. It is all that a piece reads of the others.
    operand: Vec<Vector3<f64>>,
    next_operand: Vec<Vector3<f64>>,
}

/// Solves `matrix` x = `right_side`, until the residual has fallen to the share `accuracy`.
pub fn solve(matrix: &BlockMatrix, right_side: &[Vector3<f64>], accuracy: f64) -> Result<Vec<Vector3<f64>>> {
    let mut solver = Solver::new(matrix, right_side).context(NOT_POSITIVE)?;
    let [mut error, mut residual_curvature] = solver.pass(|row, product| row.residual_product = product);
    let tolerance = accuracy * accuracy * error;
    // The share of the last direction that the next one keeps, and the curvature along the last.
    let (mut kept, mut curvature) = (0.0, 0.0);
    for _ in 0..MAX_ITERATIONS {
        if error <= tolerance {
            break;
        }
        curvature = residual_curvature - kept * kept * curvature;
        ensure!(curvature > 0.0, NOT_POSITIVE);
        let (length, last_error) = (error / curvature, error);
        [error, residual_curvature] = solver.pass(|row, product| {
            row.direction = row.residual + kept * row.direction;
            row.direction_product = row.residual_product + kept * row.direction_product;
            row.direction_second_product = product + kept * row.direction_second_product;
            row.solution += length * row.direction;
            row.residual -= length * row.direction_product;
            row.residual_product -= length * row.direction_second_product;
        });
        kept = error / last_error;
    }
    let unscaled = |rows: &Vec<Row>| Vec::from_iter(rows.iter().map(|row| row.unscaled(&row.solution)));
    Ok(parallel::map(&solver.pieces, unscaled).concat())
}

impl Row {
    /// Multiplies by L⁻ᵀ.
    #[inline]
    fn unscaled(&self, vector: &Vector3<f64>) -> Vector3<f64> {
        self.inverse_factor.transpose() * vector
    }
}

impl<'a> Solver<'a> {
    /// Fails if a diagonal block is not positive definite.
    fn new(matrix: &'a BlockMatrix, right_side: &[Vector3<f64>]) -> Option<Self> {
        let (size, mut operand) = (matrix.pattern.piece_size(), right_side.to_vec());
        let pieces = parallel::map(operand.chunks_mut(size).enumerate(), |(piece, parts)| {
            let mut rows = Vec::with_capacity(parts.len());
            for (vertex, part) in (piece * size..).zip(parts) {
                let inverse_factor = matrix.block(vertex, vertex).cholesky()?.l().try_inverse()?;
                let row = Row { inverse_factor, residual: inverse_factor * *part, ..Row::default() };
                *part = row.unscaled(&row.residual);
                rows.push(row);
            }
            Some(rows)
        });
        let next_operand = vec![Vector3::zeros(); operand.len()];
        Some(Self { matrix, pieces: pieces.into_iter().collect::<Option<_>>()?, operand, next_operand })
    }

    /// Gives `update` each row, with its part of the operand's product. The new residual's product is the next operand.
    ///
    /// Returns the new residual's dot products with itself, and with its product.
    fn pass(&mut self, update: impl Fn(&mut Row, Vector3<f64>) + Sync) -> [f64; 2] {
        let (matrix, operand, size) = (self.matrix, &self.operand[..], self.matrix.pattern.piece_size());
        let pieces = self.pieces.iter_mut().zip(self.next_operand.chunks_mut(size)).enumerate();
        let sums = parallel::map(pieces, |(piece, (rows, next_operand))| {
            let (mut error, mut curvature) = (0.0, 0.0);
            for ((vertex, row), next) in (piece * size..).zip(rows).zip(next_operand) {
                update(row, row.inverse_factor * matrix.row_times(vertex, operand));
                *next = row.unscaled(&row.residual_product);
                error += row.residual.norm_squared();
                curvature += row.residual.dot(&row.residual_product);
            }
            [error, curvature]
        });
        std::mem::swap(&mut self.operand, &mut self.next_operand);
        [0, 1].map(|which| sums.iter().map(|sum| sum[which]).sum())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use numerics::Random;

    use super::*;
    use crate::fem::Pattern;

    /// A chain of random springs, with this much inertia at each vertex, and a random load.
    fn chain(inertia: f64) -> (BlockMatrix, Vec<Vector3<f64>>) {
        let (mut random, links) = (Random::new(1), Vec::from_iter((0..999).map(|first| [first, first + 1])));
        let mut matrix = BlockMatrix::zeros(Arc::new(Pattern::joining(1000, &links)));
        for [a, b] in links {
            let root = Matrix3::from_fn(|_, _| random.range(-1.0..1.0));
            let spring = root * root.transpose() + Matrix3::identity();
            for (row, column, sign) in [(a, a, 1.0), (b, b, 1.0), (a, b, -1.0), (b, a, -1.0)] {
                matrix.add(row, column, sign * spring);
            }
        }
        (0..1000).for_each(|vertex| matrix.add(vertex, vertex, inertia * Matrix3::identity()));
        (matrix, (0..1000).map(|_| Vector3::from_fn(|_, _| random.range(-1.0..1.0))).collect())
    }

    #[test]
    fn it_recovers_the_vector_that_was_multiplied() {
        let (matrix, wanted) = chain(0.5);
        let found = solve(&matrix, &matrix.times(&wanted), 1e-10).unwrap();
        assert!(found.iter().zip(&wanted).all(|(found, wanted)| (found - wanted).norm() < 1e-7));
    }

    #[test]
    fn an_indefinite_matrix_with_a_positive_diagonal_is_refused() {
        let (matrix, load) = chain(-0.5);
        assert_eq!(solve(&matrix, &load, 1e-10).unwrap_err().to_string(), NOT_POSITIVE);
    }
}
