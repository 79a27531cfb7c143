//! Finds the vertices that lie on a segment.

use numerics::mesh::bounds;
use numerics::nalgebra::Vector3;

pub type Segment = [Vector3<f64>; 2];

/// A k-d tree in one list. The middle of any part divides the rest of it along an axis.
pub struct PointTree(Vec<Node>);

struct Node {
    vertex: usize,
    position: Vector3<f64>,
    axis: usize,
}

impl PointTree {
    pub fn new(vertices: &[Vector3<f64>], chosen: impl Iterator<Item = usize>) -> Self {
        let mut nodes = Vec::from_iter(chosen.map(|vertex| Node { vertex, position: vertices[vertex], axis: 0 }));
        arrange(&mut nodes);
        Self(nodes)
    }

    /// The vertices within `tolerance` of a segment, each after its share of the way along, in that order.
    pub fn on(&self, segment: Segment, tolerance: f64) -> Vec<(f64, usize)> {
        let (mut found, mut parts) = (Vec::new(), vec![(&self.0[..], segment)]);
        while let Some((part, piece)) = parts.pop() {
            let Some(&Node { vertex, position, axis }) = part.get(part.len() / 2) else { continue };
            let [low, high] = if piece[0][axis] <= piece[1][axis] { piece } else { [piece[1], piece[0]] };
            let (floor, ceiling) = (position[axis] - tolerance, position[axis] + tolerance);
            let (goes_below, goes_above) = (low[axis] <= ceiling, high[axis] >= floor);
            // Each side is searched along only the piece of the segment that comes near it.
            let at = |level: f64| low.lerp(&high, (level - low[axis]) / (high[axis] - low[axis]));
            if goes_below {
                parts.push((&part[..part.len() / 2], [low, if high[axis] > ceiling { at(ceiling) } else { high }]));
            }
            if goes_above {
                parts.push((&part[part.len() / 2 + 1..], [if low[axis] < floor { at(floor) } else { low }, high]));
            }
            if goes_below && goes_above {
                found.extend(share_along(segment, position, tolerance).map(|share| (share, vertex)));
            }
        }
        found.sort_by(|one, other| one.0.total_cmp(&other.0));
        found
    }
}

fn arrange(nodes: &mut [Node]) {
    if nodes.len() > 1 {
        let (low, high) = bounds(nodes.iter().map(|node| node.position));
        let axis = (high - low).imax();
        let (below, middle, above) = nodes
            .select_nth_unstable_by(nodes.len() / 2, |one, other| one.position[axis].total_cmp(&other.position[axis]));
        middle.axis = axis;
        arrange(below);
        arrange(above);
    }
}

/// How far along a segment a `point` is, from 0 to 1, if it is within `tolerance` of it along every axis.
pub fn share_along([from, to]: Segment, point: Vector3<f64>, tolerance: f64) -> Option<f64> {
    let share = ((point - from).dot(&(to - from)) / (to - from).norm_squared()).clamp(0.0, 1.0);
    (from.lerp(&to, share) - point).iter().all(|offset| offset.abs() <= tolerance).then_some(share)
}
