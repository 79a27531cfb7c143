//! The threads themselves. A worker starts them at its first large loop, and its main thread is one of them.

use std::cell::Cell;
use std::sync::Once;
use std::time::{Duration, Instant};

use base::process::note;
use base::threads;
use rayon_core::{ThreadPoolBuilder, Yield};

/// As large as a main thread's, so that a deep recursion ends alike on all.
const STACK_BYTES: usize = 8 << 20;
/// How long a helper stays awake after a loop. Waking it would take as long as many a loop does.
const LINGER: Duration = Duration::from_micros(500);

thread_local! {
    /// When this helper last had work, if it is lingering.
    static LAST_WORKED: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// How many threads can share a loop that begins on this one.
pub(crate) fn size() -> usize {
    static START: Once = Once::new();
    START.call_once(|| start(threads::allowed()));
    rayon_core::current_thread_index().map_or(1, |_| rayon_core::current_num_threads())
}

fn start(count: usize) {
    if count > 1 {
        note::mark_last_thread();
        let pool = builder(count).use_current_thread().thread_name(note::thread_name).start_handler(note::take_lane);
        // Where the system refuses more threads, one gives the same numbers.
        std::mem::forget(pool.build());
    }
}

fn builder(count: usize) -> ThreadPoolBuilder {
    ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_BYTES)
}

/// Runs `body` with its loops shared among `count` threads. It is for tests, since outside a worker there is only one.
pub fn with_threads<T: Send>(count: usize, body: impl FnOnce() -> T + Send) -> T {
    builder(count).build().expect("the system allows this many threads").install(body)
}

/// Keeps this helper looking for the next loop for a while, unless another program wants the core.
pub(crate) fn linger() {
    if LAST_WORKED.replace(Some(Instant::now())).is_some() {
        return;
    }
    rayon_core::spawn(|| {
        // A thread that has stolen this job has not worked, and so leaves at once.
        while LAST_WORKED.get().is_some_and(|last| last.elapsed() < LINGER) {
            if rayon_core::yield_now() != Some(Yield::Executed) {
                std::thread::yield_now();
            }
        }
        LAST_WORKED.set(None);
    });
}
