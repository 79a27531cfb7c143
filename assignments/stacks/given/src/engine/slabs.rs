//! Cuts a big world into upright slabs, so that the solver can work on several parts of it at once.
//!
//! Batch k holds the contacts within slab k, and those between it and the next. So the even batches share no body with
//! each other, and nor do the odd ones. One more batch takes the few contacts that reach further. The cuts depend on
//! the bodies alone, and so the order of the visits is the same on any number of threads.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{LARGE, Solid};
use crate::Vector3;

/// With fewer slabs, the even batches would be too few to share among threads.
const MIN_SLABS: usize = 2 * parallel::MIN_PIECES;
const MAX_SLABS: usize = 64;
/// The width that a slab should have, in radii of the mean body. Few contacts then reach across one.
const WIDTH: f64 = 2.5;

/// The solver keeps the bodies in slots, slab by slab. Each slab's first slot stands in for all the fixed bodies.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Slabs {
    /// The body in each slot.
    pub occupants: Vec<Option<u32>>,
    /// Where each body is, unless it is fixed.
    seats: Vec<Option<Seat>>,
    /// Each slab's first slot, and then the number of slots.
    starts: Vec<usize>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Seat {
    slab: u8,
    slot: u32,
}

impl Slabs {
    /// Gives each slab about as many of the bodies that can move.
    pub fn cut(&mut self, solids: &[Solid]) {
        let mut movable: Vec<_> = (0..solids.len() as u32).filter(|&body| !solids[body as usize].is_fixed()).collect();
        let count = if movable.len() < LARGE { 1 } else { sort_across(&mut movable, solids) };
        self.occupants.clear();
        self.starts.clear();
        self.seats.clear();
        self.seats.resize(solids.len(), None);
        for slab in 0..count {
            let share = slab * movable.len() / count..(slab + 1) * movable.len() / count;
            let members = &mut movable[share];
            members.sort_unstable();
            self.starts.push(self.occupants.len());
            self.occupants.push(None);
            for &body in &*members {
                self.seats[body as usize] = Some(Seat { slab: slab as u8, slot: self.occupants.len() as u32 });
                self.occupants.push(Some(body));
            }
        }
        self.starts.push(self.occupants.len());
    }

    /// The slots that each batch may change. The even batches cover them all, and so do the odd ones, and the last.
    pub fn spans(&self) -> impl ExactSizeIterator<Item = Range<usize>> {
        let count = self.count();
        let batches = if count == 1 { 1 } else { count + 1 };
        (0..batches).map(move |batch| {
            let first = if batch == 1 || batch == count { 0 } else { batch };
            self.starts[first]..self.starts[(batch + 2).min(count)]
        })
    }

    /// The batch for a contact between two bodies.
    #[inline]
    pub fn batch_of(&self, bodies: [usize; 2]) -> usize {
        match bodies.map(|body| self.seats[body].map(|seat| usize::from(seat.slab))) {
            [Some(a), Some(b)] if a.abs_diff(b) > 1 => self.count(),
            [Some(a), Some(b)] => a.min(b),
            [a, b] => a.or(b).unwrap_or(0),
        }
    }

    /// A body's slot, counted from the slot `first`, which begins a slab.
    #[inline]
    pub fn slot_of(&self, body: usize, first: usize) -> usize {
        self.seats[body].map_or(0, |seat| seat.slot as usize - first)
    }

    pub fn count(&self) -> usize {
        self.starts.len().saturating_sub(1)
    }
}

/// Sorts the `bodies` along x or z, and returns how many slabs they have room for.
fn sort_across(bodies: &mut [u32], solids: &[Solid]) -> usize {
    let (count, mut radius) = (bodies.len(), 0.0);
    let members = bodies.iter().map(|&body| &solids[body as usize]);
    let centres: Vec<_> = members.inspect(|solid| radius += solid.radius / count as f64).map(Solid::centre).collect();
    let middle = centres.iter().sum::<Vector3<f64>>() / count as f64;
    let spread: Vector3<f64> = centres.iter().map(|centre| (centre - middle).abs()).sum();
    // A square pile must not change its axis from one step to the next.
    let axis = if spread.x > 1.5 * spread.z { 0 } else { 2 };

    // A place in millimetres and an index make one number, which sorts several times faster than a pair.
    let key = |(centre, &body): (&Vector3<f64>, &u32)| i64::from((1e3 * centre[axis]) as i32) << 32 | i64::from(body);
    let mut keys: Vec<_> = centres.iter().zip(&*bodies).map(key).collect();
    keys.sort_unstable();
    bodies.iter_mut().zip(keys).for_each(|(body, key)| *body = key as u32);

    // The middle half tells the width, whatever has been thrown far away.
    let [low, high] = [1, 3].map(|quarter| solids[bodies[quarter * count / 4] as usize].centre()[axis]);
    let room = (2.0 * (high - low) / (WIDTH * radius)) as usize;
    // Slabs that are a little too thin are better than none, and two threads get equal shares of a multiple of four.
    if room < MIN_SLABS * 3 / 4 { 1 } else { room.min(count * MIN_SLABS / LARGE).clamp(MIN_SLABS, MAX_SLABS) / 4 * 4 }
}
