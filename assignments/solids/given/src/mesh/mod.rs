//! Meshes of tetrahedra: read from files, or made of cubes.

pub mod closed;
pub mod lattice;
pub mod medit;
mod records;
pub mod tetgen;

use serde::{Deserialize, Serialize};

use crate::{Corners, Vector3};

/// Every tetrahedron has a positive [`signed_volume`], and every vertex belongs to one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TetMesh {
    pub vertices: Vec<Vector3<f64>>,
    pub tetrahedra: Vec<[usize; 4]>,
}

/// A mesh as a file has it.
pub struct TetFile {
    pub mesh: TetMesh,
    /// How many vertices the file lists, with those that no tetrahedron uses.
    pub listed_vertices: usize,
}

impl TetMesh {
    /// Turns mirrored tetrahedra over, and drops the vertices that none uses.
    pub fn new(vertices: &[Vector3<f64>], mut tetrahedra: Vec<[usize; 4]>) -> Self {
        for tetrahedron in &mut tetrahedra {
            if signed_volume(&tetrahedron.map(|vertex| vertices[vertex])) < 0.0 {
                tetrahedron.swap(2, 3);
            }
        }
        Self { vertices: keep_used(vertices, tetrahedra.as_flattened_mut()), tetrahedra }
    }

    /// Each tetrahedron's corners, when the vertices are at `positions`.
    pub fn corners(&self, positions: &[Vector3<f64>]) -> impl Iterator<Item = Corners> {
        self.tetrahedra.iter().map(move |&[a, b, c, d]| [positions[a], positions[b], positions[c], positions[d]])
    }

    pub fn volume(&self) -> f64 {
        self.corners(&self.vertices).map(|corners| signed_volume(&corners)).sum()
    }

    /// The faces that only one tetrahedron has, wound outward.
    pub fn boundary(&self) -> Vec<[usize; 3]> {
        let faces = self.tetrahedra.iter().flat_map(|&[a, b, c, d]| [[a, c, b], [a, b, d], [a, d, c], [b, c, d]]);
        let sorted = |mut face: [usize; 3]| {
            face.sort_unstable();
            face
        };
        let mut keyed: Vec<_> = faces.map(|face| (sorted(face), face)).collect();
        keyed.sort_unstable();
        keyed.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() == 1).map(|same| same[0].1).collect()
    }
}

/// The volume, which is negative for a tetrahedron that is inside out.
pub fn signed_volume([a, b, c, d]: &Corners) -> f64 {
    (b - a).cross(&(c - a)).dot(&(d - a)) / 6.0
}

/// Returns the vertices that `indices` name, in their order, and renumbers `indices` to suit.
fn keep_used(vertices: &[Vector3<f64>], indices: &mut [usize]) -> Vec<Vector3<f64>> {
    let mut used = indices.to_vec();
    used.sort_unstable();
    used.dedup();
    for index in indices {
        *index = used.partition_point(|earlier| earlier < index);
    }
    used.iter().map(|&index| vertices[index]).collect()
}

/// A point that rides in a tetrahedron, as a weighted mean of its corners.
#[derive(Debug, Clone, Copy)]
pub struct Anchor {
    pub corners: [usize; 4],
    pub weights: [f64; 4],
}

impl Anchor {
    pub fn at_vertex(vertex: usize) -> Self {
        Self { corners: [vertex; 4], weights: [1.0, 0.0, 0.0, 0.0] }
    }

    /// The corners that count, each with its weight.
    pub fn shares(&self) -> impl Iterator<Item = (usize, f64)> {
        self.corners.into_iter().zip(self.weights).filter(|&(_, weight)| weight != 0.0)
    }

    pub fn position(&self, positions: &[Vector3<f64>]) -> Vector3<f64> {
        let part = |corner: usize| self.weights[corner] * positions[self.corners[corner]];
        part(0) + part(1) + part(2) + part(3)
    }

    #[inline]
    pub fn height(&self, positions: &[Vector3<f64>]) -> f64 {
        (0..4).map(|corner| self.weights[corner] * positions[self.corners[corner]].y).sum()
    }
}
