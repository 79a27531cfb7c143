//! Finds the flakes that are near each other, and lets threads work on those pairs without sharing a flake.
//!
//! The vessel's box is cut into cells, and the flakes are copied out cell by cell, with z changing slowest. A slab is
//! a few layers of cells. Its flakes have neighbours only in itself and the slabs beside it, so every other slab can
//! be worked on at once.

use particles::Element;

use super::slab::{Cells, Member, Pair, Slab};
use super::{PIECE, copied};
use crate::{Motion, Vector3};

/// A slab has about this many flakes, unless that would make too many slabs.
const SLAB: usize = 600;
const MAX_SLABS: usize = 32;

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
        self.deal(cells.side);
        let cell_count = self.slabs.last().map_or(0, |slab| slab.cells.end);
        self.motions.resize(flakes.len(), Motion { position: Vector3::zeros(), velocity: Vector3::zeros() });
        self.sorted.resize(flakes.len(), Member::default());
        self.starts.resize(cell_count + 1, 0);
        self.starts[cell_count] = flakes.len() as u32;

        let counts = || self.slabs.iter().map(|slab| slab.slots.len());
        let lists: Vec<_> = cut(&mut self.motions, counts())
            .zip(cut(&mut self.sorted, counts()))
            .zip(cut(&mut self.starts, self.slabs.iter().map(|slab| slab.cells.len())))
            .collect();
        parallel::for_each(self.slabs.iter_mut().zip(lists), |(slab, ((motions, sorted), starts))| {
            slab.sort(starts, sorted);
            for (motion, member) in motions.iter_mut().zip(&*sorted) {
                let state = &flakes[member.index as usize].state;
                (motion.position, motion.velocity) = (copied(&state.position), copied(&state.velocity));
            }
            slab.find_pairs(motions, sorted, starts, cells);
        });
        // The last layer of each slab has had to wait for the next slab.
        parallel::for_each(&mut self.slabs, |slab| {
            let (motions, sorted) = (&self.motions[slab.slots.start..], &self.sorted[slab.slots.clone()]);
            slab.find_pairs(motions, sorted, &self.starts[slab.cells.start..], cells);
        });
    }

    /// Cuts a box of `side` cells each way into slabs, and gives each flake to its own.
    fn deal(&mut self, side: usize) {
        let layers = side.div_ceil((self.homes.len() / SLAB).clamp(1, MAX_SLABS));
        let slab_cells = layers * side * side;
        self.slabs.resize_with(side.div_ceil(layers), Slab::default);
        self.slabs.iter_mut().for_each(|slab| slab.members.clear());
        for (&cell, index) in self.homes.iter().zip(0..) {
            self.slabs[(cell / slab_cells as u32) as usize].members.push(Member { index, cell });
        }
        let mut end = 0;
        for (number, slab) in self.slabs.iter_mut().enumerate() {
            slab.cells = number * slab_cells..(number + 1) * slab_cells;
            slab.slots = end..end + slab.members.len();
            end = slab.slots.end;
        }
    }

    /// Calls `work(flakes, pairs)` so that each pair comes once, and returns the results.
    pub fn for_pairs<R: Send>(&mut self, work: impl Fn(&mut [Motion], &[Pair]) -> R + Sync) -> Vec<R> {
        let mut results = Vec::new();
        for parity in 0..2 {
            let (skipped, slabs) = self.slabs.split_at(parity);
            let motions = &mut self.motions[skipped.last().map_or(0, |slab| slab.slots.end)..];
            let counts = slabs.chunks(2).map(|two| two.iter().map(|slab| slab.slots.len()).sum());
            let pieces = cut(motions, counts).zip(slabs.iter().step_by(2));
            results.extend(parallel::map(pieces, |(motions, slab)| work(motions, &slab.pairs)));
        }
        results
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

/// Cuts `items` into consecutive slices of these lengths.
fn cut<T>(mut items: &mut [T], lengths: impl Iterator<Item = usize>) -> impl Iterator<Item = &mut [T]> {
    lengths.map(move |length| items.split_off_mut(..length).expect("the lengths add up to no more than the whole"))
}
