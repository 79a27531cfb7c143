//! Joins open edges that lie on each other. Parts that are closed, or that meet only at a point, are left apart.

use std::collections::HashMap;

use numerics::Mesh;
use numerics::nalgebra::Vector3;
use numerics::topology::{Edges, Side, is_degenerate};

use super::{Repaired, junctions, sorted, used_vertices};

/// The side of the cells in which near vertices are looked for, in tolerances.
const CELL: f64 = 6.0;
/// A needle has a side that is shorter than this share of its longest.
const NEEDLE: f64 = 0.01;

impl Repaired {
    pub(super) fn join_seams(&mut self) {
        // A face that is written twice would hide its open sides.
        self.drop_repeats(&Vec::from_iter(0..self.originals.len()), &[]);
        let used = used_vertices(&self.mesh);
        // Exact copies go first, so that the tolerance cannot disturb fine detail that they have already closed.
        for tolerance in [0.0, self.tolerance] {
            let places = places(&self.mesh.vertices, &used_vertices(&self.mesh), tolerance);
            if places.iter().enumerate().any(|(vertex, &place)| place != vertex) {
                self.join_at(&places);
            }
            if open_sides(&self.mesh).is_empty() {
                break;
            }
        }
        self.join_junctions();
        self.adopt_strays(&used);
    }

    fn join_junctions(&mut self) {
        let mut open = Vec::from_iter(open_sides(&self.mesh).iter().flat_map(|side| side.edge));
        open.sort_unstable();
        open.dedup();
        let places = places(&self.mesh.vertices, &open, self.tolerance);
        let cuts = junctions::cut(&mut self.mesh, &places, self.tolerance);
        if cuts > 0 {
            self.junctions += cuts;
            self.drop_degenerate();
            self.join_at(&places);
        }
    }

    /// `places` gives the same number to the vertices that are in one place.
    fn join_at(&mut self, places: &[usize]) {
        // A pole is often written as a row of copies, with needles of no area between them.
        let short_sides = |side: Side| {
            let [a, b, c] = self.mesh.triangles[side.triangle()];
            let sides = [[a, b], [b, c], [c, a]];
            let length = |[a, b]: [usize; 2]| (self.mesh.vertices[a] - self.mesh.vertices[b]).amax();
            let limit = self.tolerance.min(NEEDLE * sides.map(length).into_iter().fold(0.0, f64::max));
            sides.map(|ends @ [a, b]| (places[a] == places[b] || length(ends) <= limit).then_some(ends))
        };
        self.merge(open_sides(&self.mesh).into_iter().flat_map(short_sides).flatten().collect());
        self.drop_repeats(places, &open_sides(&self.mesh));

        // Where more than two open sides meet, joining the plain seams round them usually shows which belong together.
        for most in [2, usize::MAX] {
            let by_place = |side: Side| {
                let [a, b] = side.edge;
                let ends = if places[a] < places[b] { [a, b] } else { [b, a] };
                (ends.map(|end| places[end]), ends)
            };
            let mut sides = Vec::from_iter(open_sides(&self.mesh).into_iter().map(by_place));
            sides.sort_unstable();
            let seams = sides.chunk_by(|one, other| one.0 == other.0).filter(|seam| seam.len() <= most);
            let pairs = seams.flat_map(|seam| seam.windows(2));
            self.merge(pairs.flat_map(|pair| [0, 1].map(|end| [pair[0].1[end], pair[1].1[end]])).collect());
        }
    }

    /// Makes each pair one vertex: whichever comes first in the file.
    fn merge(&mut self, pairs: Vec<[usize; 2]>) {
        for pair in pairs {
            let [first, second] = sorted(pair.map(|vertex| root(&mut self.originals, vertex)));
            self.originals[second] = first;
        }
        self.point_at_roots();
        for corner in self.mesh.triangles.as_flattened_mut() {
            *corner = self.originals[*corner];
        }
        self.drop_degenerate();
    }

    /// Keeps one of the triangles that have the same corners, and prefers one that has no open side.
    ///
    /// Closed parts that touch have triangles back to back, on vertices of their own. Those all stay.
    fn drop_repeats(&mut self, places: &[usize], open: &[Side]) {
        let triangles = &mut self.mesh.triangles;
        let mut is_open = vec![false; triangles.len()];
        for side in open {
            is_open[side.triangle()] = true;
        }
        let placed = |index: usize| triangles[index].map(|corner| places[corner]);
        let mut keyed =
            Vec::from_iter((0..triangles.len()).map(|index| (sorted(placed(index)), is_open[index], index)));
        keyed.sort_unstable();
        let mut is_repeat = vec![false; triangles.len()];
        for alike in keyed.chunk_by(|one, other| one.0 == other.0).filter(|alike| !is_degenerate(&alike[0].0)) {
            let (first, mut has_back) = (alike[0].2, false);
            for &(_, is_open, index) in &alike[1..] {
                let is_back = !is_open
                    && is_rising(placed(index)) != is_rising(placed(first))
                    && sorted(triangles[index]) != sorted(triangles[first]);
                is_repeat[index] = has_back || !is_back;
                has_back |= is_back;
            }
        }
        self.repeated += is_repeat.iter().filter(|&&is_repeat| is_repeat).count();
        let mut is_repeat = is_repeat.into_iter();
        triangles.retain(|_| is_repeat.next() == Some(false));
    }

    /// Makes each vertex that has lost all of its triangles a copy of one that is still used in its place.
    fn adopt_strays(&mut self, once_used: &[usize]) {
        let used = used_vertices(&self.mesh);
        let is_stray = |&vertex: &usize| self.originals[vertex] == vertex && used.binary_search(&vertex).is_err();
        let strays = Vec::from_iter(once_used.iter().copied().filter(is_stray));
        if strays.is_empty() {
            return;
        }
        let places = places(&self.mesh.vertices, &[&used[..], &strays].concat(), self.tolerance);
        for stray in strays {
            self.originals[stray] = places[stray];
        }
        self.point_at_roots();
    }

    fn point_at_roots(&mut self) {
        for vertex in 0..self.originals.len() {
            self.originals[vertex] = root(&mut self.originals, vertex);
        }
    }
}

/// Follows a chain of copies to its end, and shortens it on the way.
pub(super) fn root(originals: &mut [usize], mut vertex: usize) -> usize {
    while originals[vertex] != vertex {
        originals[vertex] = originals[originals[vertex]];
        vertex = originals[vertex];
    }
    vertex
}

/// Whether the corners run in increasing order, from some start.
fn is_rising([a, b, c]: [usize; 3]) -> bool {
    u8::from(a < b) + u8::from(b < c) + u8::from(c < a) == 2
}

pub(super) fn open_sides(mesh: &Mesh) -> Vec<Side> {
    Edges::new(&mesh.triangles).iter().filter(|sides| sides.len() == 1).map(|sides| sides[0]).collect()
}

/// For each of the `chosen` vertices, an earlier one within `tolerance` along every axis. Any other gets itself.
fn places(vertices: &[Vector3<f64>], chosen: &[usize], tolerance: f64) -> Vec<usize> {
    let mut places = Vec::from_iter(0..vertices.len());
    let origin = chosen.first().map_or(Vector3::zeros(), |&first| vertices[first]);
    let cell_of = |point: Vector3<f64>, shift: f64| {
        // Adding zero turns −0 into 0.
        let exact = |axis: usize| (point[axis] + 0.0).to_bits() as i64;
        let near = |axis: usize| ((point[axis] - origin[axis] + shift) / (CELL * tolerance)).round() as i64;
        if tolerance > 0.0 { [0, 1, 2].map(near) } else { [0, 1, 2].map(exact) }
    };
    let mut cells = HashMap::<[i64; 3], Vec<usize>>::new();
    for &vertex in chosen {
        let point = vertices[vertex];
        let (low, high) = (cell_of(point, -tolerance), cell_of(point, tolerance));
        let along = move |axis: usize| low[axis]..=high[axis].min(low[axis].saturating_add(1));
        let around = along(0).flat_map(|x| along(1).flat_map(move |y| along(2).map(move |z| [x, y, z])));
        let mut candidates = around.filter_map(|cell| cells.get(&cell)).flatten().copied();
        match candidates.find(|&other| (vertices[other] - point).amax() <= tolerance) {
            Some(other) => places[vertex] = other,
            None => cells.entry(cell_of(point, 0.0)).or_default().push(vertex),
        }
    }
    places
}
