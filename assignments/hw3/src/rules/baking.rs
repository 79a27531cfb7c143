//! Task 3: storing a simulation and playing it back. See "Baking".
//!
//! A bake is a list of frames in order of time. Each holds the times from its `start` up to, but not including, its
//! `end`. No two overlap, they need not be equally long, and there may be gaps between them.

use given::*;

/// Adds `frame` to `bake`, in its place. Every frame that shares some time with it is removed; one that only touches it
/// stays.
pub fn store(bake: &mut Vec<BakedFrame>, frame: BakedFrame) {
    // TODO(bake): replace the frames that the new one overlaps.
    todo!("bake")
}

/// The index of the frame that holds `time`, or `None` if that time has not been baked.
pub fn look_up(bake: &[BakedFrame], time: f64) -> Option<usize> {
    // TODO(look-up): find the interval that holds the time.
    todo!("look-up")
}
