//! A sparse matrix with a 3 × 3 block for each two vertices that share a tetrahedron.

use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;

use crate::{Matrix3, Vector3};

/// A square matrix of 3 × 3 blocks, with one row and one column of blocks for each vertex.
///
/// Only the blocks of a vertex with itself, and with its neighbours in the mesh, are stored. The rest are zero.
#[derive(Debug, Clone, Serialize)]
pub struct BlockMatrix {
    #[serde(skip)]
    pub(super) pattern: Arc<Pattern>,
    pub(super) blocks: Vec<Matrix3<f64>>,
}

impl BlockMatrix {
    pub(crate) fn zeros(pattern: Arc<Pattern>) -> Self {
        Self { blocks: vec![Matrix3::zeros(); pattern.columns.len()], pattern }
    }

    /// The number of vertices, which is that of the rows of blocks.
    pub fn vertices(&self) -> usize {
        self.pattern.starts.len() - 1
    }

    /// Reads the block of two vertices.
    pub fn block(&self, row: usize, column: usize) -> Matrix3<f64> {
        self.pattern.slot(row, column).map_or(Matrix3::zeros(), |slot| self.blocks[slot])
    }

    /// Adds to the block of two vertices.
    ///
    /// # Panics
    /// If that block is not stored. Those on the diagonal always are.
    #[track_caller]
    pub fn add(&mut self, row: usize, column: usize, block: Matrix3<f64>) {
        let Some(slot) = self.pattern.slot(row, column) else {
            panic!("there is no block ({row}, {column}): the matrix has {} vertices, from 0", self.vertices());
        };
        self.blocks[slot] += block;
    }

    /// Multiplies every entry by `factor`.
    pub fn scale(&mut self, factor: f64) {
        for block in &mut self.blocks {
            *block *= factor;
        }
    }

    pub(super) fn times(&self, vector: &[Vector3<f64>]) -> Vec<Vector3<f64>> {
        let row_times = |row: usize| {
            let slots = self.pattern.row(row);
            let mut sum = Vector3::new(0.0, 0.0, 0.0);
            for (block, &column) in self.blocks[slots.clone()].iter().zip(&self.pattern.columns[slots]) {
                sum += block * vector[column];
            }
            sum
        };
        (0..self.vertices()).map(row_times).collect()
    }

    /// Cuts pinned vertices off from all others, so that a solve with nothing on their right side leaves them still.
    pub(super) fn isolate(&mut self, is_pinned: &[bool]) {
        for row in (0..self.vertices()).filter(|&row| is_pinned[row]) {
            for slot in self.pattern.row(row) {
                let column = self.pattern.columns[slot];
                if let Some(mirror) = self.pattern.slot(column, row).filter(|_| column != row) {
                    self.blocks[slot] = Matrix3::zeros();
                    self.blocks[mirror] = Matrix3::zeros();
                }
            }
        }
    }
}

/// Which blocks are stored. They lie row after row, and a block's place in that order is its slot.
#[derive(Debug)]
pub(crate) struct Pattern {
    /// The first slot of each row, and then the number of slots.
    starts: Vec<usize>,
    /// The column of each slot, rising within a row.
    pub(super) columns: Vec<usize>,
}

impl Pattern {
    /// Has a block for each two vertices that are in one group.
    pub fn joining<const N: usize>(vertices: usize, groups: &[[usize; N]]) -> Self {
        let mut neighbours = vec![Vec::new(); vertices];
        for group in groups {
            for &vertex in group {
                neighbours[vertex].extend(group);
            }
        }
        let mut pattern = Self { starts: vec![0], columns: Vec::new() };
        for mut row in neighbours {
            row.sort_unstable();
            row.dedup();
            pattern.columns.append(&mut row);
            pattern.starts.push(pattern.columns.len());
        }
        pattern
    }

    #[inline]
    pub fn row(&self, row: usize) -> Range<usize> {
        self.starts[row]..self.starts[row + 1]
    }

    pub fn slot(&self, row: usize, column: usize) -> Option<usize> {
        let slots = *self.starts.get(row)?..*self.starts.get(row + 1)?;
        self.columns[slots.clone()].binary_search(&column).ok().map(|offset| slots.start + offset)
    }
}
