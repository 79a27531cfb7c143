//! A matrix that stores only the blocks that have been written.

use nalgebra::{DMatrix, Vector3};

/// A matrix with three columns for each particle, nearly all of them zero.
///
/// Write it with [`add`](Self::add), and multiply a vector with `&matrix * &vector`. It can also be negated,
/// scaled, transposed, indexed as `matrix[(row, column)]` and printed.
#[derive(Debug, Clone)]
pub struct SparseMatrix {
    particles: usize,
    /// The blocks, in the order in which they were first written.
    blocks: Vec<Block>,
    /// The indices of each row's blocks.
    by_row: Vec<Vec<usize>>,
    /// The block that was written last.
    cursor: usize,
}

/// The three entries of one row that belong to one particle.
#[derive(Debug, Clone, Copy)]
pub struct Block {
    pub row: usize,
    pub particle: usize,
    pub value: Vector3<f64>,
}

impl SparseMatrix {
    /// A matrix of zeros with `3 * particles` columns.
    #[inline]
    pub fn zeros(rows: usize, particles: usize) -> Self {
        Self { particles, blocks: Vec::new(), by_row: vec![Vec::new(); rows], cursor: 0 }
    }

    #[inline]
    pub fn rows(&self) -> usize {
        self.by_row.len()
    }

    #[inline]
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

    /// Reads one entry, which is 0 if nothing has been added to it.
    #[inline]
    pub fn get(&self, row: usize, column: usize) -> f64 {
        *self.entry(row, column)
    }

    /// Copies every entry, zeros included, into an ordinary matrix.
    #[inline]
    pub fn to_dense(&self) -> DMatrix<f64> {
        DMatrix::from_fn(self.rows(), self.columns(), |row, column| self.get(row, column))
    }

    #[inline]
    pub(super) fn entry(&self, row: usize, column: usize) -> &f64 {
        match self.find(row, column / 3) {
            Some(index) => &self.blocks[index].value[column % 3],
            None => &0.0,
        }
    }

    pub(super) fn map_entries(&self, change: impl Fn(f64) -> f64) -> Self {
        let mut changed = self.clone();
        for block in &mut changed.blocks {
            block.value = block.value.map(&change);
        }
        changed
    }

    #[inline]
    fn find(&self, row: usize, particle: usize) -> Option<usize> {
        self.by_row[row].iter().copied().find(|&index| self.blocks[index].particle == particle)
    }

    /// Zeroes the entries but keeps the blocks, so that what has been worked out from their pattern stays valid.
    #[inline]
    pub fn clear(&mut self) {
        for block in &mut self.blocks {
            block.value = Vector3::zeros();
        }
        self.cursor = 0;
    }

    /// The stored blocks, in the order in which they were first written.
    #[inline]
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// Adds this matrix's transpose times `weights` to `sums`, which has a vector for each particle.
    #[inline]
    pub fn add_transposed(&self, weights: &[f64], sums: &mut [[f64; 3]]) {
        for block in &self.blocks {
            let sum = &mut sums[block.particle];
            *sum = (Vector3::from(*sum) + block.value * weights[block.row]).into();
        }
    }

    #[track_caller]
    #[inline]
    pub(super) fn assert_holds(&self, row: usize, column: usize) {
        let (rows, columns) = (self.rows(), self.columns());
        assert!(
            row < rows && column < columns,
            "row {row}, column {column} is outside a matrix of {rows} rows and {columns} columns"
        );
    }

    #[cold]
    #[track_caller]
    #[inline]
    fn find_or_insert(&mut self, row: usize, column: usize) -> usize {
        self.assert_holds(row, column);
        let particle = column / 3;
        if let Some(index) = self.find(row, particle) {
            return index;
        }
        self.by_row[row].push(self.blocks.len());
        self.blocks.push(Block { row, particle, value: Vector3::zeros() });
        self.blocks.len() - 1
    }
}

#[cfg(test)]
mod tests {
    use nalgebra::DVector;

    use super::*;
    use crate::Random;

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
            assert_eq!(sparse.to_dense(), dense);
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
