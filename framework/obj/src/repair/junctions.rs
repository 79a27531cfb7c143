//! T-junctions: a vertex on one side of a seam that lies in the middle of an edge on the other.

use std::collections::{BTreeMap, HashMap};

use numerics::Mesh;

use super::point_tree::{PointTree, share_along};
use super::seams::open_sides;
use super::slivers::turns;
use super::sorted;

/// The most cuts that may be made for each open edge. A seam needs fewer than one, but a tangle could call for any number.
const CUTS_EACH: usize = 2;

/// Cuts each open edge at the vertices of those that run along it, and returns how many cuts that took.
///
/// The two sides of the seam then have the same `places`, as any other seam's do.
pub fn cut(mesh: &mut Mesh, places: &[usize], tolerance: f64) -> usize {
    let mut middles = middles(mesh, places, tolerance);
    let (triangles, count) = (&mut mesh.triangles, middles.values().map(Vec::len).sum());
    let mut index = 0;
    while index < triangles.len() && !middles.is_empty() {
        let stops_on = |[from, to, apex]: [usize; 3]| {
            let mut stops = middles.remove(&sorted([from, to]))?;
            if from > to {
                stops.reverse();
            }
            Some(([&[from], &stops[..], &[to]].concat(), apex))
        };
        if let Some((stops, apex)) = turns(triangles[index]).into_iter().find_map(stops_on) {
            triangles[index] = [stops[0], stops[1], apex];
            triangles.extend(stops[1..].windows(2).map(|ends| [ends[0], ends[1], apex]));
        } else {
            index += 1;
        }
    }
    count
}

/// The vertices at which each open edge must be cut, in order from its lower end.
fn middles(mesh: &Mesh, places: &[usize], tolerance: f64) -> HashMap<[usize; 2], Vec<usize>> {
    let (sides, mut neighbours) = (open_sides(mesh), BTreeMap::<_, Vec<_>>::new());
    for [a, b] in sides.iter().map(|side| side.edge.map(|end| places[end])).filter(|[a, b]| a != b) {
        neighbours.entry(a).or_default().push(b);
        neighbours.entry(b).or_default().push(a);
    }
    let tree = PointTree::new(&mesh.vertices, neighbours.keys().copied());
    let segment = |ends: [usize; 2]| ends.map(|end| mesh.vertices[end]);
    let lies_on = |vertex: usize, ends| share_along(segment(ends), mesh.vertices[vertex], tolerance).is_some();

    let (mut middles, mut cuts_left) = (HashMap::new(), CUTS_EACH * sides.len());
    for side in sides {
        let (edge, corners) = (sorted(side.edge), mesh.triangles[side.triangle()].map(|corner| places[corner]));
        let is_junction = |&(share, middle): &(f64, usize)| {
            // A part that only touches the edge with a corner stays apart.
            let runs_along =
                |&next: &usize| lies_on(next, edge) || edge.iter().any(|&end| lies_on(end, [middle, next]));
            0.0 < share && share < 1.0 && !corners.contains(&middle) && neighbours[&middle].iter().any(runs_along)
        };
        let found = tree.on(segment(edge), tolerance).into_iter().filter(is_junction);
        let found = Vec::from_iter(found.map(|(_, middle)| middle));
        let Some(left) = cuts_left.checked_sub(found.len()) else { return HashMap::new() };
        cuts_left = left;
        middles.extend((!found.is_empty()).then_some((edge, found)));
    }
    middles
}
