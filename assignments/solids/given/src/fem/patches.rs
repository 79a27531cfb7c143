//! Cuts a mesh into compact patches of elements. A thread sums over one patch alone, and those sums are then added.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::Pattern;
use super::positive::CORNER_PAIRS;
use crate::mesh::TetMesh;
use crate::{Corners, Matrix3, Vector3};

/// The most elements in a patch. Smaller patches share out more evenly, but have more blocks in common.
const MAX_ELEMENTS: usize = 128;
/// A mesh of fewer elements is one patch, which keeps it on one thread.
const MIN_TO_CUT: usize = 400;

pub(super) struct Patches {
    pub all: Vec<Patch>,
    pub pattern: Arc<Pattern>,
    /// Where each slot's entries begin in `sources`, and then the number of entries.
    starts: Vec<u32>,
    /// The partial blocks that add up to each block of the matrix, slot after slot.
    sources: Vec<u32>,
}

pub struct Patch {
    pub elements: Vec<Element>,
    /// The vertices that its elements use.
    pub vertices: Vec<usize>,
    /// Its partial blocks, among those of all patches. The matrix is symmetric, so none lies below the diagonal.
    pub blocks: Range<usize>,
}

pub struct Element {
    /// Its number in the mesh.
    pub index: usize,
    pub vertices: [usize; 4],
    /// Where its corners are among the patch's vertices.
    pub places: [u16; 4],
    /// Where the block of each of the [`CORNER_PAIRS`] is among the patch's.
    pub blocks: [u16; 10],
}

impl Element {
    #[inline]
    pub fn corners(&self, positions: &[Vector3<f64>]) -> Corners {
        let [a, b, c, d] = self.vertices;
        [positions[a], positions[b], positions[c], positions[d]]
    }
}

impl Patches {
    pub fn new(mesh: &TetMesh) -> Self {
        let pattern = Arc::new(Pattern::joining(mesh.vertices.len(), &mesh.tetrahedra));
        let centres = mesh.corners(&mesh.vertices).map(|[a, b, c, d]| (a + b + c + d) / 4.0);
        let (mut elements, mut groups) = (Vec::from_iter(centres.enumerate()), Vec::new());
        let size = if elements.len() < MIN_TO_CUT { MIN_TO_CUT } else { MAX_ELEMENTS };
        bisect(&mut elements, size, &mut groups);

        // The row and the column of every partial block.
        let mut pairs = Vec::new();
        let all = groups.iter().map(|group| Patch::new(mesh, group, &mut pairs)).collect();
        let slot = |row, column| pattern.slot(row, column).expect("the pattern has every element's blocks");
        let mut entries = Vec::new();
        for (source, [row, column]) in (0..).zip(pairs) {
            entries.push((slot(row, column), source));
            entries.extend((row != column).then(|| (slot(column, row), source)));
        }
        entries.sort_unstable();
        let mut starts = vec![0];
        for same in entries.chunk_by(|a, b| a.0 == b.0) {
            starts.push(starts[starts.len() - 1] + same.len() as u32);
        }
        Self { all, pattern, starts, sources: entries.into_iter().map(|(_, source)| source).collect() }
    }

    /// The number of partial blocks in all.
    pub fn blocks(&self) -> usize {
        self.all.last().map_or(0, |patch| patch.blocks.end)
    }

    /// The sum of what the patches have for a slot. Below the diagonal, that is the transpose of the slot's block.
    #[inline]
    pub fn sum(&self, slot: usize, partial_blocks: &[Matrix3<f64>]) -> Matrix3<f64> {
        let sources = &self.sources[self.starts[slot] as usize..self.starts[slot + 1] as usize];
        let mut sum = partial_blocks[sources[0] as usize];
        for &source in &sources[1..] {
            sum += partial_blocks[source as usize];
        }
        sum
    }
}

impl Patch {
    /// Takes the elements with these `indices`, and adds the row and the column of each of its blocks to `pairs`.
    fn new(mesh: &TetMesh, indices: &[usize], pairs: &mut Vec<[usize; 2]>) -> Self {
        let mut vertices: Vec<_> = indices.iter().flat_map(|&index| mesh.tetrahedra[index]).collect();
        vertices.sort_unstable();
        vertices.dedup();
        let (first, mut numbers) = (pairs.len(), HashMap::new());
        let mut number = |a: usize, b: usize| {
            *numbers.entry([a.min(b), a.max(b)]).or_insert_with_key(|&pair| {
                pairs.push(pair);
                (pairs.len() - 1 - first) as u16
            })
        };
        let element = |&index: &usize| {
            let corners = mesh.tetrahedra[index];
            Element {
                index,
                vertices: corners,
                places: corners.map(|corner| vertices.partition_point(|&vertex| vertex < corner) as u16),
                blocks: CORNER_PAIRS.map(|[a, b]| number(corners[a], corners[b])),
            }
        };
        let elements = indices.iter().map(element).collect();
        Self { elements, vertices, blocks: first..pairs.len() }
    }
}

/// Halves some elements, each with its centre, across their longest side until no group has more than `size`.
fn bisect(elements: &mut [(usize, Vector3<f64>)], size: usize, groups: &mut Vec<Vec<usize>>) {
    if elements.len() <= size {
        elements.sort_unstable_by_key(|&(index, _)| index);
        return groups.push(elements.iter().map(|&(index, _)| index).collect());
    }
    let (low, high) = numerics::mesh::bounds(elements.iter().map(|&(_, centre)| centre));
    let axis = (high - low).imax();
    elements.sort_unstable_by(|a, b| a.1[axis].total_cmp(&b.1[axis]).then(a.0.cmp(&b.0)));
    let (first, second) = elements.split_at_mut(elements.len() / 2);
    bisect(first, size, groups);
    bisect(second, size, groups);
}
