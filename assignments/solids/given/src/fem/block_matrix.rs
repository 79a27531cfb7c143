//! A sparse matrix with a 3 × 3 block for each two vertices that share a tetrahedron.

use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;

use crate::{Matrix3, Vector3};

/// The most rows that a thread takes at a time.
const MAX_PIECE_ROWS: usize = 96;
/// A matrix of fewer rows is one piece, which keeps it on one thread.
const MIN_ROWS_TO_CUT: usize = 300;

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
        parallel::collect(self.vertices(), self.pattern.piece_size(), |row| self.row_times(row, vector))
    }

    #[inline(always)]
    pub(super) fn row_times(&self, row: usize, vector: &[Vector3<f64>]) -> Vector3<f64> {
        let slots = self.pattern.row(row);
        let mut sum = Vector3::new(0.0, 0.0, 0.0);
        for (block, &column) in self.blocks[slots.clone()].iter().zip(&self.pattern.columns[slots]) {
            sum += block * vector[column];
        }
        sum
    }

    /// Cuts the matrix into pieces that threads can fill.
    pub(super) fn pieces(&mut self) -> impl Iterator<Item = Rows<'_>> {
        let (pattern, mut rest) = (&*self.pattern, &mut self.blocks[..]);
        pattern.pieces().map(move |(rows, slots)| {
            let blocks = rest.split_off_mut(..slots.len()).expect("there is a block for each slot");
            Rows { pattern, rows, first_slot: slots.start, blocks }
        })
    }

    /// Zero if every entry is finite, and otherwise NaN.
    pub(super) fn zero_if_finite(&self) -> f64 {
        let of_piece = |(_, slots): (_, Range<usize>)| {
            let mut zeros = Matrix3::zeros();
            self.blocks[slots].iter().for_each(|block| zeros += block * 0.0);
            zeros.sum()
        };
        parallel::map(self.pattern.pieces(), of_piece).iter().sum()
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

/// Some successive rows of a matrix.
pub(super) struct Rows<'a> {
    pattern: &'a Pattern,
    rows: Range<usize>,
    first_slot: usize,
    blocks: &'a mut [Matrix3<f64>],
}

impl Rows<'_> {
    #[inline]
    pub fn has(&self, row: usize) -> bool {
        self.rows.contains(&row)
    }

    /// Sets each block to `block(row, column, slot)`.
    pub fn fill(&mut self, block: impl Fn(usize, usize, usize) -> Matrix3<f64>) {
        for row in self.rows.clone() {
            for slot in self.pattern.row(row) {
                self.blocks[slot - self.first_slot] = block(row, self.pattern.columns[slot], slot);
            }
        }
    }

    /// Adds to the diagonal of a stored block in one of these rows.
    pub fn add_diagonal(&mut self, row: usize, column: usize, diagonal: Vector3<f64>) {
        let slot = self.pattern.slot(row, column).expect("a load joins only the corners of one element");
        (0..3).for_each(|axis| self.blocks[slot - self.first_slot][(axis, axis)] += diagonal[axis]);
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

    /// The rows in a piece. The number of pieces is a power of two, so that they share out evenly.
    pub fn piece_size(&self) -> usize {
        let rows = self.starts.len() - 1;
        if rows < MIN_ROWS_TO_CUT {
            MIN_ROWS_TO_CUT
        } else {
            rows.div_ceil(rows.div_ceil(MAX_PIECE_ROWS).next_power_of_two())
        }
    }

    /// The rows and the slots of each piece.
    fn pieces(&self) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
        let pieces = parallel::ranges(self.starts.len() - 1, self.piece_size());
        pieces.map(|rows| (rows.clone(), self.starts[rows.start]..self.starts[rows.end]))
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
