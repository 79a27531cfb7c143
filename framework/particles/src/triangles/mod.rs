//! Triangles and triangle meshes as obstacles.

mod batch;

use std::ops::Range;

use numerics::nalgebra::Vector3;
use serde::{Deserialize, Serialize};

use super::shape::{Crossing, SKIN, clip_to_box};
use numerics::Mesh;

/// Triangles overlap their neighbours by this many metres, so that nothing slips through a shared edge.
const OVERLAP: f64 = 1e-9;

/// A triangle, ready to be tested against many paths. Most tests read only the first half.
#[derive(Debug, Clone, Copy)]
#[repr(C)]
pub(super) struct Face {
    normal: Vector3<f64>,
    corners: [Vector3<f64>; 3],
}

impl Face {
    /// Prepares a triangle, or returns `None` if it has no area.
    #[inline]
    pub fn new(corners @ [a, b, c]: [Vector3<f64>; 3]) -> Option<Self> {
        Some(Self { corners, normal: (b - a).cross(&(c - a)).try_normalize(0.0)? })
    }

    #[inline]
    fn height(&self, point: Vector3<f64>) -> f64 {
        (point - self.corners[0]).dot(&self.normal)
    }

    #[inline]
    fn edges(&self) -> [(Vector3<f64>, Vector3<f64>); 3] {
        let [a, b, c] = self.corners;
        [(a, b - a), (b, c - b), (c, a - c)]
    }

    /// Whether `point` is straight above or below the triangle.
    #[inline]
    fn covers(&self, point: Vector3<f64>) -> bool {
        self.edges().iter().all(|(start, edge)| {
            let inward = edge.cross(&(point - start)).dot(&self.normal);
            inward >= 0.0 || inward * inward <= OVERLAP * OVERLAP * edge.norm_squared()
        })
    }

    /// Whether a path stays on one side. Which side is hard for the processor to predict, so this does not ask.
    #[inline]
    fn is_clear_of(&self, &[from, to]: &[Vector3<f64>; 2]) -> bool {
        self.height(from) * self.height(to) > 0.0
    }

    /// Most paths end at the first test, which is therefore always inlined.
    #[inline(always)]
    pub fn crossing(&self, from: Vector3<f64>, to: Vector3<f64>) -> Option<Crossing> {
        if self.is_clear_of(&[from, to]) { None } else { self.crossing_at_plane(from, to) }
    }

    fn crossing_at_plane(&self, from: Vector3<f64>, to: Vector3<f64>) -> Option<Crossing> {
        let (start, end) = (self.height(from), self.height(to));
        let side = if start < 0.0 { -1.0 } else { 1.0 };
        let (before, after) = (side * start, side * end);
        let crosses = after <= 0.0 && after < before && self.covers(from.lerp(&to, before / (before - after)));
        crosses.then(|| Crossing::of_plane(before, after, self.normal * side))
    }

    pub fn nearest(&self, point: Vector3<f64>) -> Vector3<f64> {
        if self.covers(point) {
            return point - self.normal * self.height(point);
        }
        let on_edges = self
            .edges()
            .map(|(start, edge)| start + edge * ((point - start).dot(&edge) / edge.norm_squared()).clamp(0.0, 1.0));
        nearest_of(on_edges, point).unwrap_or(self.corners[0])
    }
}

fn nearest_of(candidates: impl IntoIterator<Item = Vector3<f64>>, point: Vector3<f64>) -> Option<Vector3<f64>> {
    candidates.into_iter().min_by(|a, b| (a - point).norm_squared().total_cmp(&(b - point).norm_squared()))
}

/// A mesh whose triangles are sorted into cubic cells, so that a path is tested only against those near it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(from = "Mesh", into = "Mesh")]
pub struct TriangleMesh {
    mesh: Mesh,
    faces: Vec<Face>,
    cells: Cells,
    /// Cell i holds the faces `members[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    members: Vec<u32>,
}

#[derive(Debug, Clone)]
struct Cells {
    low: Vector3<f64>,
    half_size: Vector3<f64>,
    width: f64,
    /// The inverse of the width.
    scale: f64,
    counts: [usize; 3],
}

impl Cells {
    /// The cells that the box around two points touches, along each axis.
    #[inline(always)]
    fn spanning(&self, a: Vector3<f64>, b: Vector3<f64>) -> [Range<usize>; 3] {
        let along = |axis: usize| {
            let cell = |x: f64| (((x - self.low[axis]) * self.scale) as u32 as usize).min(self.counts[axis] - 1);
            let (a, b) = (cell(a[axis]), cell(b[axis]));
            a.min(b)..a.max(b) + 1
        };
        [along(0), along(1), along(2)]
    }

    /// Visits the cells that the box around two points touches, in rows of consecutive indices.
    #[inline]
    fn for_each_row(&self, [a, b]: [Vector3<f64>; 2], mut visit: impl FnMut(Range<usize>)) {
        let [xs, ys, zs] = self.spanning(a, b);
        for z in zs {
            for y in ys.clone() {
                let row = self.index(0, y, z);
                visit(row + xs.start..row + xs.end);
            }
        }
    }

    /// Whether the box around a path misses the mesh's box.
    #[inline]
    fn are_clear_of(&self, &[from, to]: &[Vector3<f64>; 2]) -> bool {
        let beyond = |axis: usize| {
            let (low, high) = (self.low[axis], self.low[axis] + 2.0 * self.half_size[axis]);
            (from[axis] < low) & (to[axis] < low) | (from[axis] > high) & (to[axis] > high)
        };
        beyond(0) | beyond(1) | beyond(2)
    }

    /// Whether the box around a path touches only a few cells.
    #[inline]
    fn is_short(&self, path: Vector3<f64>) -> bool {
        path.norm_squared() < 4.0 * self.width * self.width
    }

    fn around(&self, face: &Face) -> [Range<usize>; 3] {
        let (low, high) = numerics::mesh::bounds(face.corners);
        self.spanning(low.add_scalar(-SKIN), high.add_scalar(SKIN))
    }

    #[inline]
    fn index(&self, x: usize, y: usize, z: usize) -> usize {
        (z * self.counts[1] + y) * self.counts[0] + x
    }

    /// The finest cells whose number, and whose lists of faces, stay in proportion to the mesh.
    fn fitting(faces: &[Face]) -> Self {
        let (low, high) = numerics::mesh::bounds(faces.iter().flat_map(|face| face.corners));
        let (low, size) = (low.add_scalar(-4.0 * SKIN), (high - low).add_scalar(8.0 * SKIN));
        let budget = (64 * faces.len()).min(1 << 24).max(8 * faces.len() + 8);
        let mut width = size.max() / 512.0;
        loop {
            let counts = [0, 1, 2].map(|axis| (size[axis] / width) as usize + 1);
            let cells = Self { low, half_size: size / 2.0, width, scale: width.recip(), counts };
            let entries = |face| cells.around(face).map(Iterator::count).iter().product::<usize>();
            if counts.iter().product::<usize>() <= budget && faces.iter().map(entries).sum::<usize>() <= budget {
                return cells;
            }
            width *= 1.25;
        }
    }
}

impl From<Mesh> for TriangleMesh {
    fn from(mesh: Mesh) -> Self {
        let faces: Vec<_> = mesh.corners().filter_map(Face::new).collect();
        let cells = Cells::fitting(&faces);
        let mut entries = Vec::new();
        for (number, face) in faces.iter().enumerate() {
            let reach = cells.width / 2.0 * face.normal.abs().sum() + SKIN;
            let [xs, ys, zs] = cells.around(face);
            for z in zs {
                for (y, x) in ys.clone().flat_map(|y| xs.clone().map(move |x| (y, x))) {
                    let centre = cells.low + Vector3::new(x, y, z).map(|cell| cell as f64 + 0.5) * cells.width;
                    if face.height(centre).abs() <= reach {
                        entries.push((cells.index(x, y, z), number as u32));
                    }
                }
            }
        }
        entries.sort_unstable();
        let mut starts = vec![0; cells.counts.iter().product::<usize>() + 1];
        for (cell, _) in entries.iter() {
            starts[cell + 1] += 1;
        }
        for cell in 1..starts.len() {
            starts[cell] += starts[cell - 1];
        }
        Self { mesh, faces, cells, starts, members: entries.into_iter().map(|(_, face)| face).collect() }
    }
}

impl From<TriangleMesh> for Mesh {
    fn from(indexed: TriangleMesh) -> Self {
        indexed.mesh
    }
}

impl TriangleMesh {
    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    pub(super) fn nearest(&self, point: Vector3<f64>) -> Option<Vector3<f64>> {
        nearest_of(self.faces.iter().map(|face| face.nearest(point)), point)
    }

    pub(super) fn crossing(&self, from: Vector3<f64>, to: Vector3<f64>) -> Option<Crossing> {
        let (cells, path) = (&self.cells, to - from);
        // A path that is clear of the mesh's box need not wait for memory to learn that its cells are empty.
        if cells.are_clear_of(&[from, to]) {
            return None;
        }
        let mut first = None;
        if cells.is_short(path) {
            self.search([from, to], [from, to], &mut first);
            return first;
        }
        // A long path is taken in pieces, since the box around all of it would hold most of the mesh.
        let centre = cells.low + cells.half_size;
        let (enter, leave, _) = clip_to_box(from - centre, to - centre, &cells.half_size)?;
        let pieces = ((path.amax() * (leave - enter) / cells.width) as u32).min(1024) + 1;
        let along = |piece: u32| from + path * (enter + (leave - enter) * f64::from(piece) / f64::from(pieces));
        for piece in 0..pieces {
            self.search([along(piece), along(piece + 1)], [from, to], &mut first);
        }
        first
    }

    /// Tests a whole path against the faces near one piece of it, and keeps the `first` crossing.
    #[inline]
    fn search(&self, piece: [Vector3<f64>; 2], [from, to]: [Vector3<f64>; 2], first: &mut Option<Crossing>) {
        self.cells.for_each_row(piece, |row| {
            for &face in &self.members[self.starts[row.start] as usize..self.starts[row.end] as usize] {
                if let Some(crossing) = self.faces[face as usize].crossing(from, to)
                    && first.is_none_or(|first| crossing.fraction < first.fraction)
                {
                    *first = Some(crossing);
                }
            }
        });
    }
}
