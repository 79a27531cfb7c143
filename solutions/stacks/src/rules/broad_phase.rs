//! Task 1: the broad phase, which finds the few pairs of bodies that could be touching.

use given::*;

/// The smallest box along the world's axes that holds the shape.
///
/// See "The broad phase".
pub fn bounding_box(shape: &Shape) -> Aabb {
    // SOLUTION(bounding-box): find how far the shape reaches from its centre along x, y and z.
    let (centre, reach) = match shape {
        Shape::Sphere(sphere) => (sphere.centre, Vector3::repeat(sphere.radius)),
        Shape::Cuboid(cuboid) => (cuboid.centre, (0..3).map(|i| cuboid.axes[i].abs() * cuboid.half_size[i]).sum()),
    };
    Aabb { low: centre - reach, high: centre + reach }
    // END SOLUTION
}

/// Every pair of indices `(i, j)` whose bounding boxes overlap: each pair once, in any order and either way round.
///
/// `intervals[i]` is what box i covers of the x axis. They are not sorted, and there may be none. `overlap(i, j)` tests
/// two boxes in full. Its calls are counted, so keep it for boxes whose intervals overlap. Intervals that share only an
/// end do overlap. See "The broad phase".
pub fn sweep_and_prune(intervals: &[Interval], overlap: Overlap) -> Vec<(usize, usize)> {
    // SOLUTION(sweep-and-prune): sort the indices by where each interval begins, and sweep along them.
    let mut sorted: Vec<(usize, Interval)> = intervals.iter().copied().enumerate().collect();
    sorted.sort_unstable_by(|(_, first), (_, second)| first.low.total_cmp(&second.low));
    let mut pairs = Vec::new();
    for (place, &(i, interval)) in sorted.iter().enumerate() {
        for &(j, _) in sorted[place + 1..].iter().take_while(|(_, later)| later.low <= interval.high) {
            if overlap(i, j) {
                pairs.push((i, j));
            }
        }
    }
    pairs
    // END SOLUTION
}
