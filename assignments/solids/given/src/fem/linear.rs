//! Conjugate gradients on L⁻¹ A L⁻ᵀ, where L Lᵀ is a whole matrix that is close to A.

use anyhow::Context;
use authoring::Result;
use nalgebra_sparse::CscMatrix;
use nalgebra_sparse::factorization::CscCholesky;
use nalgebra_sparse::ops::Op;
use nalgebra_sparse::ops::serial::spsolve_csc_lower_triangular;
use numerics::nalgebra::DMatrix;
use numerics::sparse::{InnerProduct, conjugate_gradient};

use super::BlockMatrix;
use crate::Vector3;

pub const NOT_POSITIVE: &str =
    "Newton's matrix is not positive definite; look at the rules `matrix` and `differential`";
pub const MAX_ITERATIONS: usize = 100;

/// The Cholesky factor L of a whole matrix, for a stiff body whose matrix changes little.
pub struct Preconditioner(CscMatrix<f64>);

impl Preconditioner {
    /// The vertices keep their order, so neighbours should have nearby numbers, as they do slice by slice along a beam.
    pub fn new(matrix: &BlockMatrix) -> Result<Self> {
        let (mut starts, mut rows, mut values) = (vec![0], Vec::new(), Vec::new());
        // The matrix is symmetric, so its rows serve as its columns.
        for (vertex, axis) in (0..matrix.vertices()).flat_map(|vertex| [0, 1, 2].map(|axis| (vertex, axis))) {
            for slot in matrix.pattern.row(vertex) {
                rows.extend([0, 1, 2].map(|other| 3 * matrix.pattern.columns[slot] + other));
                values.extend([0, 1, 2].map(|other| matrix.blocks[slot][(axis, other)]));
            }
            starts.push(rows.len());
        }
        let size = 3 * matrix.vertices();
        let columns = CscMatrix::try_from_csc_data(size, size, starts, rows, values).expect("a pattern is sorted");
        Ok(Self(CscCholesky::factor(&columns).ok().context(NOT_POSITIVE)?.take_l()))
    }

    /// Solves `matrix` x = `right_side`, until the residual has fallen to the share `accuracy`.
    pub fn solve(&self, matrix: &BlockMatrix, right_side: &[Vector3<f64>], accuracy: f64) -> Result<Vec<Vector3<f64>>> {
        let scaled = self.divide(Op::NoOp(right_side));
        let multiply = |y: &Vec<Vector3<f64>>| self.divide(Op::NoOp(&matrix.times(&self.divide(Op::Transpose(y)))));
        let solution =
            conjugate_gradient(multiply, &scaled, accuracy * accuracy * scaled.inner(&scaled), MAX_ITERATIONS);
        authoring::ensure!(!solution.is_indefinite, NOT_POSITIVE);
        Ok(self.divide(Op::Transpose(&solution.x)))
    }

    /// Multiplies by L⁻¹, or by L⁻ᵀ.
    fn divide(&self, vector: Op<&[Vector3<f64>]>) -> Vec<Vector3<f64>> {
        let parts = vector.inner_ref();
        let mut flat = DMatrix::from_iterator(3 * parts.len(), 1, parts.iter().flatten().copied());
        spsolve_csc_lower_triangular(vector.map_same_op(|_| &self.0), &mut flat)
            .expect("a Cholesky factor has no zero on its diagonal");
        flat.as_slice().as_chunks::<3>().0.iter().map(|&part| part.into()).collect()
    }
}
