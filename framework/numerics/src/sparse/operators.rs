//! Arithmetic and printing for a [`SparseMatrix`], in the forms that nalgebra's matrices take.

use std::borrow::Borrow;
use std::fmt;
use std::ops::{Div, Index, Mul, Neg};

use nalgebra::{DMatrix, DVector, DVectorView, Vector3};

use super::SparseMatrix;

/// Printing shows at most this many rows and columns, since a long chain has millions of entries.
const MAX_PRINTED: usize = 60;

/// The transpose of a [`SparseMatrix`], which can multiply a vector and be printed.
#[derive(Debug, Clone, Copy)]
pub struct Transposed<'a>(&'a SparseMatrix);

impl SparseMatrix {
    /// Borrows the matrix as its transpose, for `matrix.transpose() * &vector`.
    #[inline]
    pub fn transpose(&self) -> Transposed<'_> {
        Transposed(self)
    }

    #[track_caller]
    #[inline]
    fn times(&self, vector: &[f64]) -> DVector<f64> {
        assert_can_multiply(self.columns(), vector.len());
        let (triples, _) = vector.as_chunks::<3>();
        let mut product = vec![0.0; self.rows()];
        for block in self.blocks() {
            product[block.row] += block.value.dot(&Vector3::from(triples[block.particle]));
        }
        product.into()
    }

    #[track_caller]
    #[inline]
    fn times_dense(&self, matrix: &DMatrix<f64>) -> DMatrix<f64> {
        let (columns, rows) = (self.columns(), matrix.nrows());
        assert!(rows == columns, "a matrix of {columns} columns cannot multiply a matrix of {rows} rows");
        let mut product = DMatrix::zeros(self.rows(), matrix.ncols());
        for (index, column) in matrix.column_iter().enumerate() {
            product.set_column(index, &self.times(column.as_slice()));
        }
        product
    }
}

impl Transposed<'_> {
    #[track_caller]
    #[inline]
    fn times(&self, vector: &[f64]) -> DVector<f64> {
        assert_can_multiply(self.0.rows(), vector.len());
        let mut product = vec![0.0; self.0.columns()];
        self.0.add_transposed(vector, product.as_chunks_mut().0);
        product.into()
    }
}

#[track_caller]
#[inline]
fn assert_can_multiply(columns: usize, length: usize) {
    assert!(length == columns, "a matrix of {columns} columns cannot multiply a vector of {length} entries");
}

/// Implements one operator for a left side and each of several right sides.
macro_rules! operator {
    ($trait:ident::$method:ident, $left:ty, [$($right:ty),+] -> $output:ty, |$a:ident, $b:ident| $body:expr) => {
        $(impl $trait<$right> for $left {
            type Output = $output;

            #[inline]
            #[track_caller]
            fn $method(self, $b: $right) -> $output {
                let $a = self;
                $body
            }
        })+
    };
}

macro_rules! vector_products {
    ($($matrix:ty),+) => {$(
        operator!(Mul::mul, $matrix, [DVector<f64>, &DVector<f64>, &&DVector<f64>, DVectorView<'_, f64>] -> DVector<f64>,
            |matrix, vector| matrix.times(vector.as_slice()));
    )+};
}

macro_rules! matrix_operators {
    ($($matrix:ty),+) => {$(
        vector_products!($matrix);
        operator!(Mul::mul, $matrix, [DMatrix<f64>, &DMatrix<f64>] -> DMatrix<f64>, |a, b| a.times_dense(b.borrow()));
        operator!(Mul::mul, $matrix, [f64] -> SparseMatrix, |matrix, factor| matrix.map_entries(|x| x * factor));
        operator!(Mul::mul, f64, [$matrix] -> SparseMatrix, |factor, matrix| matrix * factor);
        operator!(Div::div, $matrix, [f64] -> SparseMatrix, |matrix, divisor| matrix.map_entries(|x| x / divisor));

        impl Neg for $matrix {
            type Output = SparseMatrix;

            #[inline]
            fn neg(self) -> SparseMatrix {
                // Subtracting keeps the zeros from being printed as -0.
                self.map_entries(|x| 0.0 - x)
            }
        }
    )+};
}

// A rule that has destructured a `&System` holds references already, and often borrows them again.
matrix_operators!(SparseMatrix, &SparseMatrix, &&SparseMatrix);
vector_products!(Transposed<'_>, &Transposed<'_>);

// There is no `+`: wherever a student imports `Add`, its method would hide `matrix.add(row, column, value)`.

impl Index<(usize, usize)> for SparseMatrix {
    type Output = f64;

    #[track_caller]
    #[inline]
    fn index(&self, (row, column): (usize, usize)) -> &f64 {
        self.assert_holds(row, column);
        self.entry(row, column)
    }
}

impl fmt::Display for SparseMatrix {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        print(f, self.rows(), self.columns(), |row, column| self.get(row, column))
    }
}

impl fmt::Display for Transposed<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        print(f, self.0.columns(), self.0.rows(), |row, column| self.0.get(column, row))
    }
}

fn print(f: &mut fmt::Formatter<'_>, rows: usize, columns: usize, entry: impl Fn(usize, usize) -> f64) -> fmt::Result {
    let corner = DMatrix::from_fn(rows.min(MAX_PRINTED), columns.min(MAX_PRINTED), entry);
    fmt::Display::fmt(&corner, f)?;
    if corner.shape() != (rows, columns) {
        writeln!(f, "  (the top left corner of {rows} rows and {columns} columns)")?;
    }
    Ok(())
}
