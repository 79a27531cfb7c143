//! A mapped file in which a worker notes the running rule and frame. It outlives a hang or a crash, and writing to it
//! costs next to nothing.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

/// The environment variable that tells a program to act as a worker, and where to keep its note.
pub const VARIABLE: &str = "NOETHER_WORKER_NOTE";

/// The fields of an [`Entry`] in order. The rule is its index plus one, or 0 for none.
type Note = [AtomicU64; 3];

/// What a worker last noted.
#[derive(Debug, Clone, Copy, Default)]
pub struct Entry {
    /// The index of the running rule.
    pub rule: Option<usize>,
    pub frame: u64,
    /// How many calls of rules have returned to the scene or the check.
    pub returns: u64,
}

static NOTE: OnceLock<&'static Note> = OnceLock::new();

/// In the host: makes an empty note.
pub fn create(path: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    file.set_len(size_of::<Note>() as u64)?;
    Ok(file)
}

/// In the host: reads the note.
pub fn read(mut file: &File) -> io::Result<Entry> {
    let mut words = [[0; 8]; 3];
    file.rewind()?;
    file.read_exact(words.as_flattened_mut())?;
    let [rule, frame, returns] = words.map(u64::from_ne_bytes);
    Ok(Entry { rule: (rule as usize).checked_sub(1), frame, returns })
}

/// In the worker: starts noting.
pub fn keep_at(path: &Path) -> io::Result<()> {
    let file = File::options().read(true).write(true).open(path)?;
    let map = Box::leak(Box::new(memmap2::MmapOptions::new().len(size_of::<Note>()).map_raw(&file)?));
    // SAFETY: the map is page-aligned, long enough, never unmapped, and only accessed through these atomics.
    NOTE.get_or_init(|| unsafe { &*map.as_mut_ptr().cast::<Note>() });
    Ok(())
}

#[inline]
pub fn set_rule(rule: Option<u16>) {
    if let Some(note) = NOTE.get() {
        note[0].store(rule.map_or(0, |index| u64::from(index) + 1), Ordering::Relaxed);
        if rule.is_none() {
            note[2].store(note[2].load(Ordering::Relaxed).wrapping_add(1), Ordering::Relaxed);
        }
    }
}

/// In the worker: how many calls of rules have returned.
pub fn returns() -> u64 {
    NOTE.get().map_or(0, |note| note[2].load(Ordering::Relaxed))
}

pub fn set_frame(frame: u64) {
    if let Some(note) = NOTE.get() {
        note[1].store(frame, Ordering::Relaxed);
    }
}
