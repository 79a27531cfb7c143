//! Loops that run on every core, and give the same numbers on any number of them.
//!
//! The caller cuts its data into pieces whose sizes depend on the data alone. Each piece writes only to what it was
//! given, and results come back in order, so it cannot matter which thread ran which piece.
//!
//! ```
//! # use noether_parallel as parallel;
//! let mut heights = vec![2.0; 100_000];
//! parallel::for_each(heights.chunks_mut(4096), |piece| piece.iter_mut().for_each(|height| *height *= 0.5));
//! let sums = parallel::map(heights.chunks(4096), |piece| piece.iter().sum::<f64>());
//! assert_eq!(sums.iter().sum::<f64>(), 100_000.0);
//! ```
//!
//! A piece should take some 10 µs or more. It may call rules: if any fail, every other piece still runs, and the
//! first fault in order is raised on the caller's thread with its rule.

mod pool;
mod share;

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

pub use pool::with_threads;

/// A loop of fewer pieces stays on the caller's thread. That is what keeps a small scene on one.
pub const MIN_PIECES: usize = 4;

/// Does `work` on each piece.
#[inline]
pub fn for_each<P: Send>(pieces: impl IntoIterator<Item = P>, work: impl Fn(P) + Sync) {
    map(pieces, work);
}

/// Does `work` on each piece, and returns the results in order.
pub fn map<P: Send, R: Send>(pieces: impl IntoIterator<Item = P>, work: impl Fn(P) -> R + Sync) -> Vec<R> {
    let pieces = pieces.into_iter();
    if pieces.size_hint().1.is_some_and(|count| count < MIN_PIECES) {
        return pieces.map(work).collect();
    }
    deal(pieces, MIN_PIECES / 2, work)
}

/// The same for a few long jobs, each of which is worth a thread of its own.
pub fn side_by_side<P: Send, R: Send>(jobs: impl IntoIterator<Item = P>, work: impl Fn(P) -> R + Sync) -> Vec<R> {
    deal(jobs.into_iter(), 1, work)
}

/// A thread is woken only for at least `min_hand` pieces.
fn deal<P: Send, R: Send>(pieces: impl Iterator<Item = P>, min_hand: usize, work: impl Fn(P) -> R + Sync) -> Vec<R> {
    let slots: Vec<_> = pieces.map(|piece| Mutex::new((Some(piece), None))).collect();
    share::run(slots.len(), min_hand, &|index| {
        let mut slot = slots[index].lock().unwrap_or_else(PoisonError::into_inner);
        slot.1 = slot.0.take().map(&work);
    });
    slots.into_iter().filter_map(|slot| slot.into_inner().ok()?.1).collect()
}

/// Cuts the indices below `count` into pieces of `size`, as `chunks` cuts a slice.
pub fn ranges(count: usize, size: usize) -> impl ExactSizeIterator<Item = Range<usize>> + Clone {
    (0..count).step_by(size).map(move |first| first..count.min(first + size))
}

/// `item(index)` for each index below `count`, worked out in pieces of `size`.
pub fn collect<T: Send>(count: usize, size: usize, item: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let mut pieces = map(ranges(count, size), |range| range.map(&item).collect::<Vec<_>>()).into_iter();
    let mut all = pieces.next().unwrap_or_default();
    all.reserve_exact(count - all.len());
    pieces.for_each(|mut piece| all.append(&mut piece));
    all
}

#[cfg(test)]
mod tests;
