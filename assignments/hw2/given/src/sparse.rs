//! A matrix that stores only the blocks that have been written.

use std::ops::Mul;

use crate::{DVector, Vector3};

/// A matrix with three columns for each particle, nearly all of them zero.
///
/// Write it with [`add`](Self::add), and multiply a vector with `&matrix * &vector`.
#[derive(Debug, Clone)]
pub struct SparseMatrix {
    particles: usize,
    /// In the order in which they were first written.
    blocks: Vec<Block>,
    /// For each row, where its blocks are.
    by_row: Vec<Vec<usize>>,
    /// The block that was written last.
    cursor: usize,
}

/// The three entries of one row that belong to one particle.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Block {
    pub row: usize,
    pub particle: usize,
    pub value: Vector3<f64>,
}

impl SparseMatrix {
    pub(crate) fn zeros(rows: usize, particles: usize) -> Self {
        Self { particles, blocks: Vec::new(), by_row: vec![Vec::new(); rows], cursor: 0 }
    }

    pub fn rows(&self) -> usize {
        self.by_row.len()
    }

    pub fn columns(&self) -> usize {
        3 * self.particles
    }

    /// Adds `value` to one entry. Rows and columns are counted from 0.
    ///
    /// # Panics
    /// If the entry is outside the matrix.
    #[inline]
    #[track_caller]
    pub fn add(&mut self, row: usize, column: usize, value: f64) {
        let (particle, axis) = (column / 3, column % 3);
        // A matrix is refilled in the same order every time, so the block is nearly always this one or the next.
        for index in [self.cursor, self.cursor.wrapping_add(1)] {
            if let Some(block) = self.blocks.get_mut(index).filter(|b| b.row == row && b.particle == particle) {
                block.value[axis] += value;
                self.cursor = index;
                return;
            }
        }
        self.cursor = self.find_or_insert(row, column);
        self.blocks[self.cursor].value[axis] += value;
    }

    /// One entry, which is 0 if nothing has been added to it.
    pub fn get(&self, row: usize, column: usize) -> f64 {
        self.row(row).find(|block| block.particle == column / 3).map_or(0.0, |block| block.value[column % 3])
    }

    /// Zeroes the entries but keeps the blocks, so that what has been worked out from their pattern stays valid.
    pub(crate) fn clear(&mut self) {
        self.blocks.iter_mut().for_each(|block| block.value = Vector3::zeros());
        self.cursor = 0;
    }

    pub(crate) fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    pub(crate) fn row(&self, row: usize) -> impl Iterator<Item = &Block> {
        self.by_row[row].iter().map(|&index| &self.blocks[index])
    }

    /// Adds this matrix's transpose times `weights` to `sums`, which has a vector for each particle.
    pub(crate) fn add_transposed(&self, weights: &[f64], sums: &mut [[f64; 3]]) {
        for block in &self.blocks {
            let sum = &mut sums[block.particle];
            *sum = (Vector3::from(*sum) + block.value * weights[block.row]).into();
        }
    }

    #[cold]
    #[track_caller]
    fn find_or_insert(&mut self, row: usize, column: usize) -> usize {
        let (rows, columns, particle) = (self.rows(), self.columns(), column / 3);
        assert!(
            row < rows && column < columns,
            "row {row}, column {column} is outside a matrix of {rows} rows and {columns} columns"
        );
        self.by_row[row].iter().copied().find(|&index| self.blocks[index].particle == particle).unwrap_or_else(|| {
            self.by_row[row].push(self.blocks.len());
            self.blocks.push(Block { row, particle, value: Vector3::zeros() });
            self.blocks.len() - 1
        })
    }
}

impl Mul<&DVector<f64>> for &SparseMatrix {
    type Output = DVector<f64>;

    #[track_caller]
    fn mul(self, vector: &DVector<f64>) -> DVector<f64> {
        let (columns, length) = (self.columns(), vector.len());
        assert!(length == columns, "a matrix of {columns} columns cannot multiply a vector of {length} entries");
        let (triples, _) = vector.as_slice().as_chunks::<3>();
        let mut product = vec![0.0; self.rows()];
        for block in &self.blocks {
            product[block.row] += block.value.dot(&Vector3::from(triples[block.particle]));
        }
        product.into()
    }
}

impl Mul<DVector<f64>> for &SparseMatrix {
    type Output = DVector<f64>;

    #[track_caller]
    fn mul(self, vector: DVector<f64>) -> DVector<f64> {
        self * &vector
    }
}

#[cfg(test)]
mod tests {
    use numerics::Random;
    use numerics::nalgebra::DMatrix;

    use super::*;

    #[test]
    fn entries_added_in_any_order_match_a_dense_matrix() {
        let mut random = Random::new(1);
        let mut sparse = SparseMatrix::zeros(5, 4);
        for _ in 0..20 {
            let mut dense = DMatrix::zeros(5, 12);
            sparse.clear();
            for _ in 0..15 {
                let (row, column, value) = (random.index(0..5), random.index(0..12), random.unit());
                sparse.add(row, column, value);
                dense[(row, column)] += value;
            }
            assert_eq!(DMatrix::from_fn(5, 12, |row, column| sparse.get(row, column)), dense);
            let vector = DVector::from_fn(12, |_, _| random.unit());
            assert!((&sparse * &vector - dense * vector).amax() < 1e-14);
        }
    }

    #[test]
    #[should_panic(expected = "row 1, column 6 is outside a matrix of 2 rows and 6 columns")]
    fn an_entry_outside_the_matrix_is_named() {
        SparseMatrix::zeros(2, 2).add(1, 6, 1.0);
    }
}
