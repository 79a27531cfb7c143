//! A few layers of cells: sorting their flakes, and finding the pairs among them.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::sieve::{self, sift};
use crate::{Motion, Vector3};

/// The most neighbours that a flake looks at in a row of three cells. That is more than three times what close packing
/// puts there, and keeps the work in proportion when a wall sweeps all the snow into one corner.
const ROW: usize = 16;
/// How many flakes list their candidates before those are measured.
const BLOCK: usize = 32;
/// A slab with more cells than this for each flake is sorted without counting in every cell.
const SPARSE: usize = 200;

/// Two places in a slice of flakes.
pub type Pair = [u32; 2];

#[inline(always)]
pub fn distance_squared(flakes: &[Motion], [first, second]: Pair) -> f64 {
    (flakes[second as usize].position - flakes[first as usize].position).norm_squared()
}

/// Cubic cells that cover a box, with a border of empty ones so that each has all its neighbours.
pub struct Cells {
    corner: Vector3<f64>,
    width: f64,
    /// The number along each edge, with the border.
    pub side: usize,
}

impl Cells {
    /// Covers everything within `size` of `centre` along each axis. Flakes within `width` of each other make a pair.
    pub fn new(centre: Vector3<f64>, size: f64, width: f64) -> Self {
        Self { corner: centre.add_scalar(-size - width), width, side: (2.0 * size / width).ceil() as usize + 2 }
    }

    /// The cell that holds a point. One that is outside the box gets the nearest.
    #[inline(always)]
    pub fn locate(&self, point: &Vector3<f64>) -> u32 {
        let (offset, side) = ((point - self.corner) * self.width.recip(), self.side as u32);
        let along = |cells: f64| (cells as u32).min(side - 2).max(1);
        (along(offset.z) * side + along(offset.y)) * side + along(offset.x)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Member {
    /// The flake's index among the elements.
    pub index: u32,
    pub cell: u32,
}

#[derive(Default)]
pub struct Slab {
    pub cells: Range<usize>,
    /// Where its flakes lie in the list of all flakes, which goes cell by cell.
    pub slots: Range<usize>,
    /// Its flakes, in the order of their indices.
    pub members: Vec<Member>,
    /// These count from the slab's first slot. The second of a pair may be in the next slab.
    pub pairs: Vec<Pair>,
    /// How many of its flakes have looked for their pairs.
    searched: usize,
}

impl Slab {
    /// Lists the members cell by cell in `sorted`, and gives each cell its first slot. This forgets the old pairs.
    pub fn sort(&mut self, starts: &mut [u32], sorted: &mut [Member]) {
        self.pairs.clear();
        self.searched = 0;
        let (first_slot, own_cell) = (self.slots.start, |member: &Member| member.cell as usize - self.cells.start);
        if starts.len() > SPARSE * sorted.len() {
            sorted.copy_from_slice(&self.members);
            sorted.sort_by_key(own_cell);
            let mut filled = 0;
            for (end, slot) in sorted.iter().map(|member| own_cell(member) + 1).chain([starts.len()]).zip(first_slot..)
            {
                starts[filled..end].fill(slot as u32);
                filled = end;
            }
            return;
        }
        // A counting sort: count each cell, sum to find where it ends, and fill it backwards.
        starts.fill(0);
        for member in &self.members {
            starts[own_cell(member)] += 1;
        }
        let mut end = first_slot as u32;
        for start in starts.iter_mut() {
            end = end.wrapping_add(*start);
            *start = end;
        }
        for member in self.members.iter().rev() {
            let start = &mut starts[own_cell(member)];
            *start -= 1;
            sorted[*start as usize - first_slot] = *member;
        }
    }

    /// Finds the pairs of each flake that has not looked yet, and whose neighbouring cells are all in `starts`. The
    /// three lists begin where this slab does, and `sorted` ends with it too.
    ///
    /// A flake looks in half of the cells around it. Those in the other half find it in turn.
    pub fn find_pairs(&mut self, motions: &[Motion], sorted: &[Member], starts: &[u32], cells: &Cells) {
        let (row, layer, reach_squared) = (cells.side, cells.side * cells.side, cells.width * cells.width);
        let (base, first_cell) = (self.slots.start as u32, self.cells.start);
        let able = sorted.partition_point(|member| member.cell as usize - first_cell + layer + row + 2 < starts.len());
        let searching = std::mem::replace(&mut self.searched, able)..able;
        if searching.is_empty() {
            return;
        }
        // The second of a pair is the later of the two, so a 0 there can stand for a gap.
        let mut candidates = [[0; 2]; 5 * ROW * BLOCK + 1];
        for (block, first) in sorted[searching.clone()].chunks(BLOCK).zip((searching.start as u32..).step_by(BLOCK)) {
            // A row of cells is a run of slots, of a length that the processor cannot guess. So only the first
            // candidate of each run is written here, and one long loop fills in the gaps.
            let mut count = 0;
            for (member, slot) in block.iter().zip(first..) {
                let cell = member.cell as usize - first_cell;
                let (here, beyond) = (&starts[cell..cell + row + 3], &starts[cell + layer - row - 1..][..2 * row + 4]);
                let runs = [
                    (base + slot + 1, here[2]),
                    (here[row - 1], here[row + 2]),
                    (beyond[0], beyond[3]),
                    (beyond[row], beyond[row + 3]),
                    (beyond[2 * row], beyond[2 * row + 3]),
                ];
                for &(start, end) in &runs {
                    candidates[count] = [slot, start.wrapping_sub(base)];
                    count += ROW.min(end.wrapping_sub(start) as usize);
                }
            }
            let [mut own, mut other] = [0_u32; 2];
            for candidate in &mut candidates[..count] {
                let is_gap = candidate[1] == 0;
                own = select_unpredictable(is_gap, own, candidate[0]);
                other = select_unpredictable(is_gap, other.wrapping_add(1), candidate[1]);
                *candidate = [own, other];
            }
            for batch in candidates[..count].chunks(sieve::WIDTH) {
                let near = sift(batch.len(), |place| distance_squared(motions, batch[place]) < reach_squared);
                self.pairs.extend(near.map(|place| batch[place]));
            }
            candidates[..=count].fill([0; 2]);
        }
    }
}
