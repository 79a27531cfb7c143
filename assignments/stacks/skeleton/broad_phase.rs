//! Task 1: the broad phase, which finds the few pairs of bodies that could be touching.

use given::*;

/// The smallest box along the world's axes that holds the shape.
///
/// See "The broad phase".
pub fn bounding_box(shape: &Shape) -> Aabb {
    // TODO(bounding-box): find how far the shape reaches from its centre along x, y and z.
    todo!("bounding-box")
}

/// Every pair of indices `(i, j)` whose bounding boxes overlap: each pair once, in any order and either way round.
///
/// `intervals[i]` is what box i covers of the x axis. They are not sorted, and there may be none. `overlap(i, j)` tests
/// two boxes in full. Its calls are counted, so keep it for boxes whose intervals overlap. Intervals that share only an
/// end do overlap. See "The broad phase".
pub fn sweep_and_prune(intervals: &[Interval], overlap: Overlap) -> Vec<(usize, usize)> {
    // TODO(sweep-and-prune): sort the indices by where each interval begins, and sweep along them.
    todo!("sweep-and-prune")
}
