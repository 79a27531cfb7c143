//! Task 3: storing a simulation and playing it back. See "Baking".
//!
//! A bake is a list of frames in order of time. Each holds the times from its `start` up to, but not including, its
//! `end`. No two overlap, they need not be equally long, and there may be gaps between them.

use given::*;

/// Adds `frame` to `bake`, in its place. Every frame that shares some time with it is removed; one that only touches it
/// stays.
pub fn store(bake: &mut Vec<BakedFrame>, frame: BakedFrame) {
    // SOLUTION(bake): replace the frames that the new one overlaps.
    let first = bake.partition_point(|old| old.end <= frame.start);
    let after = bake.partition_point(|old| old.start < frame.end);
    bake.splice(first..after, [frame]);
    // END SOLUTION
}

/// The index of the frame that holds `time`, or `None` if that time has not been baked.
pub fn look_up(bake: &[BakedFrame], time: f64) -> Option<usize> {
    // SOLUTION(look-up): find the interval that holds the time.
    let index = bake.partition_point(|frame| frame.end <= time);
    bake.get(index).filter(|frame| frame.start <= time).map(|_| index)
    // END SOLUTION
}
