//! What differs between operating systems in starting, watching and stopping a process.

#![allow(unsafe_code, reason = "system calls")]

pub(crate) mod note;

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

use std::process::Child;
use std::time::{Duration, Instant};

pub(crate) use platform::take_channel;
pub use platform::{is_root, isolate, kill_tree};

/// Measures the time that a child has had to get its work done.
///
/// On Linux that is its processor time plus the time that it chose to sleep, so a busy machine costs it nothing.
/// Elsewhere it is a third of the time on the clock.
pub struct Stopwatch {
    began: Instant,
    last_look: Instant,
    processor_at_start: Option<Duration>,
    asleep: Duration,
}

impl Stopwatch {
    pub fn start() -> Self {
        let now = Instant::now();
        Self { began: now, last_look: now, processor_at_start: None, asleep: Duration::ZERO }
    }

    /// Call this every few tens of milliseconds. Counting begins at the first call, so quick work is never looked at.
    pub fn charged(&mut self, child: &Child) -> Duration {
        let Some((processor, sleeping)) = platform::activity(child) else { return self.began.elapsed() / 3 };
        let since_last_look = std::mem::replace(&mut self.last_look, Instant::now()).elapsed();
        if sleeping {
            // A long gap means that the watcher was held up, which is not the child's doing.
            self.asleep += since_last_look.min(Duration::from_millis(50));
        }
        processor.saturating_sub(*self.processor_at_start.get_or_insert(processor)) + self.asleep
    }
}
