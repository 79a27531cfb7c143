//! A mapped file in which a worker notes the frame, and the rule that each of its threads is running. It outlives a
//! hang or a crash, and writing to it costs next to nothing.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::platform;
use crate::threads;

/// The environment variable that tells a program to act as a worker, and where to keep its note.
pub const VARIABLE: &str = "NOETHER_WORKER_NOTE";

/// A thread's lane has cache lines of its own, so that no two threads write to the same one.
const LANE_WORDS: usize = 16;
type Lane = [AtomicU64; LANE_WORDS];
type Note = [Lane; threads::MAX];

/// The words of a lane. The rule is its index plus one, or 0 for none. Only the first lane has a frame.
const RULE: usize = 0;
const RETURNS: usize = 1;
const ENDED: usize = 2;
const FRAME: usize = 3;

/// What one of a worker's threads last noted.
#[derive(Debug, Clone, Copy, Default)]
pub struct Entry {
    /// The index of the running rule.
    pub rule: Option<usize>,
    /// How many calls of rules have returned to the scene or the check.
    pub returns: u64,
    /// Whether this is the thread that ended the process, where the system lets it say so.
    pub ended: bool,
}

/// What a worker last noted.
#[derive(Debug, Clone, Copy, Default)]
pub struct Entries {
    pub frame: u64,
    /// The main thread comes first.
    pub threads: [Entry; threads::MAX],
}

static NOTE: OnceLock<&'static Note> = OnceLock::new();

thread_local! {
    static LANE: Cell<Option<&'static Lane>> = const { Cell::new(None) };
}

/// In the host: makes an empty note.
pub fn create(path: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    file.set_len(size_of::<Note>() as u64)?;
    Ok(file)
}

/// In the host: reads the note.
pub fn read(mut file: &File) -> io::Result<Entries> {
    let mut lanes = [[[0; 8]; LANE_WORDS]; threads::MAX];
    file.rewind()?;
    file.read_exact(lanes.as_flattened_mut().as_flattened_mut())?;
    let word = |lane: usize, word: usize| u64::from_ne_bytes(lanes[lane][word]);
    let threads = std::array::from_fn(|lane| Entry {
        rule: (word(lane, RULE) as usize).checked_sub(1),
        returns: word(lane, RETURNS),
        ended: word(lane, ENDED) != 0,
    });
    Ok(Entries { frame: word(0, FRAME), threads })
}

/// In the worker: starts noting, with this thread as the main one.
pub fn keep_at(path: &Path) -> io::Result<()> {
    let file = File::options().read(true).write(true).open(path)?;
    let map = Box::leak(Box::new(memmap2::MmapOptions::new().len(size_of::<Note>()).map_raw(&file)?));
    // SAFETY: the map is page-aligned, long enough, never unmapped, and only accessed through these atomics.
    NOTE.get_or_init(|| unsafe { &*map.as_mut_ptr().cast::<Note>() });
    take_lane(0);
    Ok(())
}

/// In the worker: this thread's notes go in the lane with this index from now on.
pub fn take_lane(index: usize) {
    LANE.set(NOTE.get().and_then(|note| note.get(index)));
}

/// In a worker with several threads: has the one that aborts or exits say so in its lane.
pub fn mark_last_thread() {
    platform::call_at_end(|| lane().iter().for_each(|lane| lane[ENDED].store(1, Relaxed)));
}

/// What the thread that has this lane is called, which is how Rust's report of an overflow names it.
pub fn thread_name(lane: usize) -> String {
    if lane == 0 { "main".into() } else { format!("helper-{lane}") }
}

#[inline]
fn lane() -> Option<&'static Lane> {
    // Unlike `with`, `try_with` is always inlined, and this runs twice for each call of a rule.
    LANE.try_with(Cell::get).unwrap_or(None)
}

#[inline]
pub fn set_rule(rule: Option<u16>) {
    if let Some(lane) = lane() {
        lane[RULE].store(rule.map_or(0, |index| u64::from(index) + 1), Relaxed);
        if rule.is_none() {
            lane[RETURNS].store(lane[RETURNS].load(Relaxed).wrapping_add(1), Relaxed);
        }
    }
}

/// In the worker: how many calls of rules have returned on this thread.
pub fn returns() -> u64 {
    lane().map_or(0, |lane| lane[RETURNS].load(Relaxed))
}

pub fn set_frame(frame: u64) {
    if let Some(note) = NOTE.get() {
        note[0][FRAME].store(frame, Relaxed);
    }
}
