//! A mapped file in which a worker notes the running rule and frame. It outlives a hang or a crash, and writing to it
//! costs one store.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

/// The environment variable that tells a program to act as a worker, and where to keep its note.
pub const VARIABLE: &str = "NOETHER_WORKER_NOTE";

/// The rule's index plus one (0 for none), then the frame.
type Note = [AtomicU64; 2];

static NOTE: OnceLock<&'static Note> = OnceLock::new();

/// In the host: makes an empty note.
pub fn create(path: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    file.set_len(size_of::<Note>() as u64)?;
    Ok(file)
}

/// In the host: the rule and frame last noted.
pub fn read(mut file: &File) -> io::Result<(Option<usize>, u64)> {
    let (mut rule, mut frame) = ([0; 8], [0; 8]);
    file.rewind()?;
    file.read_exact(&mut rule)?;
    file.read_exact(&mut frame)?;
    Ok(((u64::from_ne_bytes(rule) as usize).checked_sub(1), u64::from_ne_bytes(frame)))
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
    }
}

pub fn set_frame(frame: u64) {
    if let Some(note) = NOTE.get() {
        note[1].store(frame, Ordering::Relaxed);
    }
}
