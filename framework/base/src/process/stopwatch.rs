//! The time that counts against a child's limit.

use std::collections::BTreeMap;
use std::process::Child;
use std::time::{Duration, Instant};

use super::platform;

/// What a process or one of its threads has been doing.
pub(super) struct Activity {
    pub id: u32,
    pub processor: Duration,
    pub is_asleep: bool,
}

/// Measures the time that a child has had to get its work done.
///
/// On Linux that is its processor time plus the time that it chose to sleep, so a busy machine costs it nothing.
/// Elsewhere it is a third of the time on the clock.
pub struct Stopwatch {
    began: Instant,
    last_look: Instant,
    is_by_thread: bool,
    processor_at_start: BTreeMap<u32, Duration>,
    asleep: Duration,
}

impl Stopwatch {
    /// Charges the sum of all the child's threads, so that starting more gains it nothing.
    pub fn start() -> Self {
        let now = Instant::now();
        Self {
            began: now,
            last_look: now,
            is_by_thread: false,
            processor_at_start: BTreeMap::new(),
            asleep: Duration::ZERO,
        }
    }

    /// Charges only the busiest thread, for a child that is meant to use several.
    pub fn start_by_thread() -> Self {
        Self { is_by_thread: true, ..Self::start() }
    }

    /// Call this every few tens of milliseconds. Counting begins at the first call, so quick work is never looked at.
    pub fn charged(&mut self, child: &Child) -> Duration {
        let activities = platform::activities(child, self.is_by_thread);
        let since_last_look = std::mem::replace(&mut self.last_look, Instant::now()).elapsed();
        if activities.iter().all(|activity| activity.is_asleep) {
            // A long gap means that the watcher was held up, which is not the child's doing.
            self.asleep += since_last_look.min(Duration::from_millis(50));
        }
        let used = |Activity { id, processor, .. }: Activity| {
            processor.saturating_sub(*self.processor_at_start.entry(id).or_insert(processor))
        };
        match activities.into_iter().map(used).max() {
            Some(busiest) => busiest + self.asleep,
            None => self.began.elapsed() / 3,
        }
    }
}
