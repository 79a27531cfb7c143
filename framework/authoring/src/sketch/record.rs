//! Collects what rules draw, from any thread. Each line that draws keeps an even sample of its calls.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use super::Figure;

/// The most figures that one line of a rule draws in one frame.
const MAX_FIGURES: u64 = 200;
/// The most calls that are kept while a check's case runs, until one row's are picked out.
const MAX_CALLS_IN_CASE: u64 = 1 << 16;
const MAX_LABEL: usize = 48;

/// How many calls a site keeps before it begins to skip some. It is 0 while nobody is looking.
static ROOM: AtomicU64 = AtomicU64::new(0);
/// The sites that have been called since the last [`take`].
static CALLED: Mutex<Vec<&'static Site>> = Mutex::new(Vec::new());
/// Whether there are any, which is asked at every step and so must not need the lock.
static ANY_CALLED: AtomicBool = AtomicBool::new(false);

#[inline]
pub fn is_on() -> bool {
    ROOM.load(Relaxed) != 0
}

pub(crate) fn switch(on: bool) {
    ROOM.store(if on { MAX_FIGURES } else { 0 }, Relaxed);
}

/// One use of a macro in a student's source.
pub struct Site {
    place: &'static str,
    name: &'static str,
    calls: AtomicU64,
    log: Mutex<Log>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Log {
    /// Each figure after the number of its call and its label.
    pub figures: Vec<(u64, String, Figure)>,
    /// Each plotted number after the number of its call.
    numbers: Vec<(u64, f64)>,
    /// The least and greatest of all the finite numbers, kept or not.
    pub range: Option<[f64; 2]>,
    pub has_bad_number: bool,
    /// If these calls are only one row's: how many came before them, and how many there were in all.
    pub part_of: Option<(u64, u64)>,
}

/// What one site drew or plotted in one frame.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Sketch {
    pub(super) place: String,
    pub(super) name: String,
    pub(super) calls: u64,
    pub(super) log: Log,
}

impl Site {
    pub const fn new(place: &'static str, name: &'static str) -> Self {
        Self { place, name, calls: AtomicU64::new(0), log: Mutex::new(Log::EMPTY) }
    }

    /// Returns the number of this call, if it is one to keep.
    pub fn count_call(&'static self) -> Option<u64> {
        let call = self.calls.fetch_add(1, Relaxed);
        if call == 0 {
            lock(&CALLED).push(self);
            ANY_CALLED.store(true, Relaxed);
            // The sample is chosen by the order of the calls, and would flicker if that changed.
            base::threads::keep_order();
        }
        is_sampled(call, call, ROOM.load(Relaxed)).then_some(call)
    }

    pub fn keep(&self, call: u64, label: String, figure: Figure) {
        let mut log = lock(&self.log);
        log.has_bad_number |= !figure.is_finite();
        log.figures.push((call, one_line(&label), figure));
    }

    pub fn plot(&'static self, value: f64) {
        let call = self.count_call();
        let mut log = lock(&self.log);
        log.include(value);
        log.numbers.extend(call.map(|call| (call, value)));
    }
}

impl Log {
    const EMPTY: Self =
        Self { figures: Vec::new(), numbers: Vec::new(), range: None, has_bad_number: false, part_of: None };

    fn include(&mut self, value: f64) {
        if value.is_finite() {
            let [least, greatest] = self.range.unwrap_or([value; 2]);
            self.range = Some([least.min(value), greatest.max(value)]);
        } else {
            self.has_bad_number = true;
        }
    }

    /// The log of `count` of the `total` calls, from the `first` on.
    fn part(&self, first: u64, count: u64, total: u64) -> Self {
        let mut part = Self { part_of: Some((first, total)), ..Self::EMPTY };
        let wanted = first..first + count;
        for (_, value) in self.numbers.iter().filter(|(call, _)| wanted.contains(call)) {
            part.include(*value);
        }
        for (call, label, figure) in self.figures.iter().filter(|(call, ..)| wanted.contains(call)) {
            part.has_bad_number |= !figure.is_finite();
            part.figures.push((call - first, label.clone(), *figure));
        }
        part
    }
}

/// Whether a `call` is kept once the `last` has been made. All are until the `room` is full, then half, a quarter, and
/// so on. Multiples of the golden ratio choose them, because every second call might always be for the same wall.
fn is_sampled(call: u64, last: u64, room: u64) -> bool {
    let halvings = (last / room.max(1) + 1).next_power_of_two().ilog2();
    call.wrapping_mul(0x9e37_79b9_7f4a_7c15).leading_zeros() >= halvings
}

#[inline]
pub(super) fn has_any() -> bool {
    ANY_CALLED.load(Relaxed)
}

/// Returns what has been drawn since this was last called, and forgets it.
pub(super) fn take() -> Vec<Sketch> {
    let finish = |site: &Site| {
        let calls = site.calls.swap(0, Relaxed);
        let mut log = std::mem::replace(&mut *lock(&site.log), Log::EMPTY);
        log.figures.retain(|(call, ..)| is_sampled(*call, calls.saturating_sub(1), MAX_FIGURES));
        log.figures.truncate(MAX_FIGURES as usize);
        log.numbers.clear();
        Sketch { place: site.place.into(), name: one_line(site.name), calls, log }
    };
    ANY_CALLED.store(false, Relaxed);
    lock(&CALLED).drain(..).map(finish).collect()
}

/// Runs a check's `probe`, which gives all its `rows` at once, and keeps what the rules drew for one `row`.
///
/// A line whose calls do not divide evenly among the rows keeps them all.
pub fn of_row<T>(row: usize, rows: usize, probe: impl FnOnce() -> T) -> T {
    if !is_on() || rows < 2 {
        return probe();
    }
    ROOM.store(MAX_CALLS_IN_CASE, Relaxed);
    let result = probe();
    switch(true);
    for site in lock(&CALLED).iter() {
        let total = site.calls.load(Relaxed);
        if total.is_multiple_of(rows as u64) && total <= MAX_CALLS_IN_CASE {
            let (mut log, count) = (lock(&site.log), total / rows as u64);
            *log = log.part(row as u64 * count, count, total);
            site.calls.store(count, Relaxed);
        }
    }
    result
}

fn one_line(label: &str) -> String {
    label.chars().take(MAX_LABEL).map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}

/// No student's code runs under these locks, so what they guard is whole even after a panic.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::is_sampled;

    #[test]
    fn a_sample_is_bounded_and_favours_no_wall() {
        let kept: Vec<u64> = (0..600_000).filter(|&call| is_sampled(call, 599_999, 200)).collect();
        assert!((100..=200).contains(&kept.len()) && kept.iter().all(|&call| is_sampled(call, call, 200)));
        for wall in 0..6 {
            assert!(kept.iter().filter(|&&call| call % 6 == wall).count() >= kept.len() / 8);
        }
        assert!((0..200).all(|call| is_sampled(call, 199, 200)));
    }
}
