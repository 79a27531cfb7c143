//! Finds the flakes that are near each other, and lets threads work on those pairs without sharing a flake.
//!
//! The vessel's box is cut into cells, and the flakes are copied out cell by cell, with z changing slowest. A slab is
//! a few layers of cells. Its flakes have neighbours only in itself and the slabs beside it, so every other slab can
//! be worked on at once.

use std::hint::select_unpredictable;
use std::ops::Range;

use particles::Element;

use super::sieve::{self, sift};
use super::{PIECE, copied};
use crate::{Motion, Vector3};

/// A slab has about this many flakes, or more where one layer of cells does.
const SLAB: usize = 600;
/// The most neighbours that a flake looks at in a row of three cells. That is more than three times what close packing
/// puts there, and keeps the work in proportion when a wall sweeps all the snow into one corner.
const ROW: usize = 16;
/// How many flakes list their candidates before those are measured.
const BLOCK: usize = 32;

/// Two places in a slice of flakes.
pub type Pair = [u32; 2];

#[inline(always)]
pub fn distance_squared(flakes: &[Motion], [first, second]: Pair) -> f64 {
    (flakes[second as usize].position - flakes[first as usize].position).norm_squared()
}

/// Each step fills this afresh, so it need not be saved. It is kept only for its memory.
#[derive(Default)]
pub struct Crowd {
    /// The flakes, cell by cell. A place in this list is a slot.
    pub motions: Vec<Motion>,
    /// The flake in each slot.
    sorted: Vec<Member>,
    /// Cell i holds the slots `starts[i]..starts[i + 1]`.
    starts: Vec<u32>,
    slabs: Vec<Slab>,
    /// The cell of each element.
    homes: Vec<u32>,
    /// The slot of each element.
    slots: Vec<u32>,
}

#[derive(Default)]
struct Slab {
    slots: Range<usize>,
    members: Vec<Member>,
    /// These count from the slab's first slot. The second of a pair may be in the next slab.
    pairs: Vec<Pair>,
}

#[derive(Clone, Copy, Default)]
struct Member {
    /// Its index among the elements.
    index: u32,
    cell: u32,
}

/// Cubic cells that cover a box, with a border of empty ones so that each has all its neighbours.
pub struct Cells {
    corner: Vector3<f64>,
    width: f64,
    /// The number along each edge, with the border.
    side: usize,
}

impl Cells {
    /// Covers everything within `size` of `centre` along each axis. Flakes within `width` of each other make a pair.
    pub fn new(centre: Vector3<f64>, size: f64, width: f64) -> Self {
        Self { corner: centre.add_scalar(-size - width), width, side: (2.0 * size / width).ceil() as usize + 2 }
    }

    /// The cell that holds a point. One that is outside the box gets the nearest.
    #[inline(always)]
    fn locate(&self, point: &Vector3<f64>) -> u32 {
        let (offset, side) = ((point - self.corner) * self.width.recip(), self.side as u32);
        let along = |cells: f64| (cells as u32).min(side - 2).max(1);
        (along(offset.z) * side + along(offset.y)) * side + along(offset.x)
    }
}

impl Crowd {
    /// Lets `advance` move each piece of the flakes, copies them in, and finds their pairs. A piece's cells are found
    /// straight after it has moved, while it is still in the processor's cache.
    pub fn gather(&mut self, flakes: &mut [Element], cells: &Cells, advance: impl Fn(&mut [Element]) + Sync) {
        self.homes.resize(flakes.len(), 0);
        parallel::for_each(flakes.chunks_mut(PIECE).zip(self.homes.chunks_mut(PIECE)), |(flakes, homes)| {
            advance(flakes);
            for (flake, home) in flakes.iter().zip(homes) {
                *home = cells.locate(&flake.state.position);
            }
        });
        let slab_cells = self.deal(cells.side);
        self.motions.resize(flakes.len(), Motion { position: Vector3::zeros(), velocity: Vector3::zeros() });
        self.sorted.resize(flakes.len(), Member::default());
        let cell_count = self.slabs.len() * slab_cells;
        self.starts.resize(cell_count + 1, 0);
        self.starts[cell_count] = flakes.len() as u32;

        let counts = || self.slabs.iter().map(|slab| slab.slots.len());
        let shares = cut(&mut self.motions, counts()).zip(cut(&mut self.sorted, counts()));
        let pieces = self.slabs.iter().zip(self.starts.chunks_mut(slab_cells)).zip(shares);
        parallel::for_each(pieces, |((slab, starts), (motions, sorted))| {
            slab.sort(starts, sorted);
            for (motion, member) in motions.iter_mut().zip(&*sorted) {
                let state = &flakes[member.index as usize].state;
                (motion.position, motion.velocity) = (copied(&state.position), copied(&state.velocity));
            }
        });
        parallel::for_each(&mut self.slabs, |slab| slab.find_pairs(&self.motions, &self.sorted, &self.starts, cells));
    }

    /// Gives each flake to its slab, and returns how many cells a slab has.
    fn deal(&mut self, side: usize) -> usize {
        let layers = (side * SLAB).div_ceil(self.homes.len().max(1)).min(side);
        self.slabs.resize_with(side.div_ceil(layers), Slab::default);
        self.slabs.iter_mut().for_each(|slab| slab.members.clear());
        let slab_cells = (layers * side * side) as u32;
        for (&cell, index) in self.homes.iter().zip(0..) {
            self.slabs[(cell / slab_cells) as usize].members.push(Member { index, cell });
        }
        let mut end = 0;
        for slab in &mut self.slabs {
            slab.slots = end..end + slab.members.len();
            end = slab.slots.end;
        }
        slab_cells as usize
    }

    /// Calls `work(flakes, pairs)` so that each pair comes once, and returns whether any call returned true.
    pub fn for_pairs(&mut self, work: impl Fn(&mut [Motion], &[Pair]) -> bool + Sync) -> bool {
        let mut any = false;
        for parity in 0..2 {
            let (skipped, slabs) = self.slabs.split_at(parity);
            let motions = &mut self.motions[skipped.last().map_or(0, |slab| slab.slots.end)..];
            let counts = slabs.chunks(2).map(|two| two.iter().map(|slab| slab.slots.len()).sum());
            let pieces = cut(motions, counts).zip(slabs.iter().step_by(2));
            any |= parallel::map(pieces, |(motions, slab)| work(motions, &slab.pairs)).contains(&true);
        }
        any
    }

    /// Copies the flakes back.
    pub fn scatter(&mut self, flakes: &mut [Element]) {
        self.slots.resize(flakes.len(), 0);
        for (member, slot) in self.sorted.iter().zip(0..) {
            self.slots[member.index as usize] = slot;
        }
        parallel::for_each(flakes.chunks_mut(PIECE).zip(self.slots.chunks(PIECE)), |(flakes, slots)| {
            for (flake, &slot) in flakes.iter_mut().zip(slots) {
                let Motion { position, velocity } = &self.motions[slot as usize];
                (flake.state.position, flake.state.velocity) = (copied(position), copied(velocity));
            }
        });
    }
}

impl Slab {
    /// A counting sort: count each cell, sum to find where it ends, and fill it backwards.
    fn sort(&self, starts: &mut [u32], sorted: &mut [Member]) {
        let Some(first) = self.members.first() else { return starts.fill(self.slots.start as u32) };
        let first_cell = first.cell as usize / starts.len() * starts.len();
        starts.fill(0);
        for member in &self.members {
            starts[member.cell as usize - first_cell] += 1;
        }
        let mut end = self.slots.start as u32;
        for start in starts.iter_mut() {
            end = end.wrapping_add(*start);
            *start = end;
        }
        for member in self.members.iter().rev() {
            let start = &mut starts[member.cell as usize - first_cell];
            *start -= 1;
            sorted[*start as usize - self.slots.start] = *member;
        }
    }

    /// Each flake looks in half of the cells around it. Those in the other half find it in turn.
    fn find_pairs(&mut self, motions: &[Motion], sorted: &[Member], starts: &[u32], cells: &Cells) {
        self.pairs.clear();
        let (row, layer, reach_squared) = (cells.side, cells.side * cells.side, cells.width * cells.width);
        let (motions, base) = (&motions[self.slots.start..], self.slots.start as u32);
        // The second of a pair is the later of the two, so a 0 there can stand for a gap.
        let mut candidates = [[0; 2]; 5 * ROW * BLOCK + 1];
        for (block, first) in sorted[self.slots.clone()].chunks(BLOCK).zip((0..).step_by(BLOCK)) {
            // A row of cells is a run of slots, of a length that the processor cannot guess. So only the first
            // candidate of each run is written here, and one long loop fills in the gaps.
            let mut count = 0;
            for (member, slot) in block.iter().zip(first..) {
                let cell = member.cell as usize;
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

/// Cuts `items` into consecutive slices of these lengths.
fn cut<T>(mut items: &mut [T], lengths: impl Iterator<Item = usize>) -> impl Iterator<Item = &mut [T]> {
    lengths.map(move |length| items.split_off_mut(..length).expect("the lengths add up to no more than the whole"))
}
