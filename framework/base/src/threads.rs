//! How many threads a scene steps on.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// The most threads that a worker uses. Each reserves some of its limited address space.
pub const MAX: usize = 32;
/// A scene's loops are too short to gain from more than this many, so it is the default on larger machines.
const MAX_BY_DEFAULT: usize = 8;

/// The environment variable in which a host tells a worker its number of threads. Without it there is one.
pub const VARIABLE: &str = "NOETHER_WORKER_THREADS";

/// What `--threads` asked for, or 0.
static CHOSEN: AtomicUsize = AtomicUsize::new(0);
static ORDER_MATTERS: AtomicBool = AtomicBool::new(false);

/// Reads the value of `--threads`.
pub fn parse(text: &str) -> Result<usize, String> {
    text.parse().ok().filter(|count| *count > 0).ok_or_else(|| "write a whole number, 1 or more".into())
}

/// Sets the threads of the workers that this process starts from now on. `None` is one for each core.
pub fn choose(count: Option<usize>) {
    CHOSEN.store(count.map_or(0, |count| count.clamp(1, MAX)), Relaxed);
}

pub fn chosen() -> Option<usize> {
    Some(CHOSEN.load(Relaxed)).filter(|count| *count > 0)
}

/// In a host: the threads that its next worker gets.
pub fn for_worker() -> usize {
    chosen().unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from).min(MAX_BY_DEFAULT))
}

/// In a worker: the threads that its host has allowed.
pub fn allowed() -> usize {
    std::env::var(VARIABLE).ok().and_then(|count| parse(&count).ok()).map_or(1, |count| count.min(MAX))
}

/// In a worker: keeps all later loops on one thread, because the order of a rule's calls has begun to show.
pub fn keep_order() {
    ORDER_MATTERS.store(true, Relaxed);
}

#[inline]
pub fn order_matters() -> bool {
    ORDER_MATTERS.load(Relaxed)
}
