//! Deals the pieces of one loop to the threads.

use std::cell::Cell;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use base::blame::{self, Caller, Setback};
use base::threads;

use crate::pool;

/// How long the caller stays awake while the helpers finish their last pieces.
const PATIENCE: Duration = Duration::from_millis(1);

thread_local! {
    /// A loop within a piece stays on that piece's thread.
    static IS_IN_PIECE: Cell<bool> = const { Cell::new(false) };
}

/// The pieces that one thread has yet to begin. It has cache lines of its own.
#[repr(align(128))]
struct Hand(Mutex<Range<usize>>);

struct Loop<'a> {
    work: &'a (dyn Fn(usize) + Sync),
    caller: Caller,
    /// A thread gets the same part of each loop, which it then finds in its own cache.
    hands: Vec<Hand>,
    helpers_at_work: AtomicUsize,
    setbacks: Mutex<Vec<(usize, Setback)>>,
}

/// Calls `work` once for each index below `count`. A thread is woken only for at least `min_hand` of them.
pub(crate) fn run(count: usize, min_hand: usize, work: &(dyn Fn(usize) + Sync)) {
    if count < 2 * min_hand || IS_IN_PIECE.get() {
        return (0..count).for_each(work);
    }
    let threads = if threads::order_matters() { 1 } else { pool::size().min(count / min_hand) };
    // The caller starts first, so it gets any piece that is left over.
    let first_of = |hand: usize| (hand * count).div_ceil(threads);
    let hands = (0..threads).map(|hand| Hand(Mutex::new(first_of(hand)..first_of(hand + 1))));
    let shared = Loop {
        work,
        caller: Caller::here(),
        hands: hands.collect(),
        helpers_at_work: AtomicUsize::new(0),
        setbacks: Mutex::default(),
    };
    if threads == 1 {
        shared.take_pieces();
    } else {
        shared.take_pieces_with_helpers();
    }
    let mut setbacks = shared.setbacks.into_inner().unwrap_or_else(PoisonError::into_inner);
    setbacks.sort_by_key(|(index, _)| *index);
    blame::pass_on(setbacks.into_iter().map(|(_, setback)| setback).collect());
}

impl Loop<'_> {
    fn take_pieces_with_helpers(&self) {
        let caller = rayon_core::current_thread_index();
        rayon_core::in_place_scope(|scope| {
            for _ in 1..self.hands.len() {
                scope.spawn(move |_| {
                    if rayon_core::current_thread_index() != caller {
                        self.helpers_at_work.fetch_add(1, Relaxed);
                        self.take_pieces();
                        self.helpers_at_work.fetch_sub(1, Relaxed);
                        pool::linger();
                    }
                });
            }
            self.take_pieces();
            let finished = Instant::now();
            while self.helpers_at_work.load(Relaxed) > 0 && finished.elapsed() < PATIENCE {
                std::thread::yield_now();
            }
        });
    }

    /// Works through this thread's own hand, and then through the others' from their far ends.
    fn take_pieces(&self) {
        let own = rayon_core::current_thread_index().unwrap_or(0);
        IS_IN_PIECE.set(true);
        for offset in 0..self.hands.len() {
            let Hand(hand) = &self.hands[(own + offset) % self.hands.len()];
            let next = || if offset == 0 { lock(hand).next() } else { lock(hand).next_back() };
            while let Some(index) = next() {
                if let Some(setback) = self.caller.run(&mut || (self.work)(index)) {
                    lock(&self.setbacks).push((index, setback));
                }
            }
        }
        IS_IN_PIECE.set(false);
    }
}

/// No piece runs under these locks, so what they guard is whole even after a panic.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
