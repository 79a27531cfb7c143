//! Splits polygons into triangles. The fans that tobj makes are wrong for concave ones.

use numerics::Mesh;
use numerics::nalgebra::Vector3;

/// A file's vertices, and its faces with any number of corners.
#[derive(Debug, Clone, PartialEq)]
pub struct Polygons {
    pub vertices: Vec<Vector3<f64>>,
    pub faces: Vec<Vec<usize>>,
}

/// What chooses among the ways in which a polygon can be split.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Diagonals {
    /// The order of its corners, taken anticlockwise about the nearest axis.
    #[default]
    AboutAxis,
    /// The order of its corners in the file, so that turning or mirroring a mesh does not change its triangles.
    AsWritten,
}

impl Polygons {
    pub fn split(&self, diagonals: Diagonals) -> Mesh {
        let mut triangles = Vec::new();
        for face in &self.faces {
            split_polygon(face, &self.vertices, diagonals, &mut triangles);
        }
        Mesh { vertices: self.vertices.clone(), triangles }
    }

    /// How many triangles the faces split into.
    pub fn triangle_count(&self) -> usize {
        self.faces.iter().map(|face| face.len().saturating_sub(2)).sum()
    }
}

impl From<Mesh> for Polygons {
    fn from(mesh: Mesh) -> Self {
        Self { vertices: mesh.vertices, faces: mesh.triangles.into_iter().map(Vec::from).collect() }
    }
}

/// Splits a polygon of n corners, concave or not, into n − 2 triangles of the same winding.
pub fn split_polygon(face: &[usize], vertices: &[Vector3<f64>], diagonals: Diagonals, triangles: &mut Vec<[usize; 3]>) {
    if face.len() < 3 {
        return;
    }
    let ears = if face.len() > 3 { clip_ears(face, vertices, diagonals) } else { Vec::new() };
    if ears.is_empty() {
        triangles.extend(face[1..].windows(2).map(|pair| [face[0], pair[0], pair[1]]));
        return;
    }
    // Ear clipping skips corners that add no area. Flat triangles keep those corners joined to the mesh.
    let mut used = vec![false; face.len()];
    for &corner in ears.iter().flatten() {
        used[corner] = true;
    }
    let mut last_used = used.iter().rposition(|&is_used| is_used).unwrap_or_default();
    let mut flat = Vec::new();
    for (corner, &is_used) in used.iter().enumerate() {
        if is_used {
            last_used = corner;
        } else {
            flat.push([last_used, corner, (corner + 1) % face.len()]);
        }
    }
    let all = ears.iter().copied().chain(flat).chain(std::iter::repeat([0; 3]));
    triangles.extend(all.take(face.len() - 2).map(|corners| corners.map(|corner| face[corner])));
}

/// Triangles as positions within `face`; none if the polygon has no area, or no inside to speak of.
fn clip_ears(face: &[usize], vertices: &[Vector3<f64>], diagonals: Diagonals) -> Vec<[usize; 3]> {
    let points: Vec<_> = face.iter().map(|&index| vertices[index] - vertices[face[0]]).collect();
    let normal: Vector3<f64> = points.windows(2).map(|pair| pair[0].cross(&pair[1])).sum();
    if !normal.norm_squared().is_normal() {
        return Vec::new();
    }
    let dropped = normal.iamax();
    let mirror = if diagonals == Diagonals::AsWritten { normal[dropped].signum() } else { 1.0 };
    let project = |point: &Vector3<f64>| [point[(dropped + 1) % 3], mirror * point[(dropped + 2) % 3]];
    let flat: Vec<f64> = points.iter().flat_map(project).collect();
    if is_tangled(flat.as_chunks().0) {
        return Vec::new();
    }
    let corners = earcutr::earcut(&flat, &[], 2).unwrap_or_default();
    let wind = |[a, b, c]: [usize; 3]| {
        let backwards = (points[b] - points[a]).cross(&(points[c] - points[a])).dot(&normal) < 0.0;
        if backwards { [a, c, b] } else { [a, b, c] }
    };
    corners.chunks_exact(3).map(|ear| wind([ear[0], ear[1], ear[2]])).collect()
}

/// Whether a large polygon crosses or retraces itself often. Ear clipping takes cubic time on those.
fn is_tangled(points: &[[f64; 2]]) -> bool {
    const SMALL: usize = 64;
    const MAX_CROSSINGS: usize = 16;
    let side = |a: [f64; 2], b: [f64; 2], c: [f64; 2]| (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    let clash = |(first, second): &(&[[f64; 2]], &[[f64; 2]])| {
        let [a, b, c, d] = [first[0], first[1], second[0], second[1]];
        a != b && [a, b] == [c, d] || side(a, b, c) * side(a, b, d) < 0.0 && side(c, d, a) * side(c, d, b) < 0.0
    };
    let edges = || points.windows(2);
    let pairs = edges().enumerate().flat_map(|(index, edge)| edges().take(index).map(move |earlier| (edge, earlier)));
    points.len() > SMALL && pairs.filter(clash).nth(MAX_CROSSINGS).is_some()
}
