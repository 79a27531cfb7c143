//! Finds whole parts that are written twice on vertices of their own, as when a mesh is copied to give it a back.

use std::collections::{BTreeMap, HashMap};

use super::seams::root;
use super::sorted;
use crate::Polygons;

/// For each vertex of a part that lies exactly on an earlier one, that part's vertex. Any other vertex is its own.
pub(super) fn originals(Polygons { vertices, faces, .. }: &Polygons) -> Vec<usize> {
    let mut originals = Vec::from_iter(0..vertices.len());
    let mut parents = originals.clone();
    for pair in faces.iter().flat_map(|face| face.windows(2)) {
        let [first, second] = sorted([pair[0], pair[1]].map(|vertex| root(&mut parents, vertex)));
        parents[second] = first;
    }
    let mut parts: BTreeMap<usize, Vec<&Vec<usize>>> = BTreeMap::new();
    for face in faces.iter().filter(|face| !face.is_empty()) {
        parts.entry(root(&mut parents, face[0])).or_default().push(face);
    }
    // Adding zero makes −0 and 0 one place.
    let place = |vertex: usize| <[f64; 3]>::from(vertices[vertex]).map(|x| (x + 0.0).to_bits());
    let mut seen = HashMap::new();
    // Single faces are matched later, within a tolerance.
    for part in parts.values().filter(|part| part.len() > 1 && parts.len() > 1) {
        let mut outline = Vec::from_iter(part.iter().map(|face| Vec::from_iter(face.iter().copied().map(place))));
        outline.iter_mut().for_each(|corners| corners.sort_unstable());
        outline.sort_unstable();
        let earlier = *seen.entry(outline).or_insert(part);
        if !std::ptr::eq(earlier, part) {
            let at: HashMap<_, _> = earlier.iter().copied().flatten().map(|&vertex| (place(vertex), vertex)).collect();
            part.iter().copied().flatten().for_each(|&vertex| originals[vertex] = at[&place(vertex)]);
        }
    }
    originals
}
