//! A triangle mesh that knows its neighbours.

use std::collections::HashMap;

use numerics::Mesh;
use numerics::nalgebra::Vector3;
use serde::{Deserialize, Serialize};

/// One side of one triangle, directed anticlockwise round it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct HalfEdge {
    /// The vertex that it leaves.
    pub origin: usize,
    /// The half-edge that follows it in its triangle.
    pub next: usize,
    /// The half-edge that runs the other way, in the neighbouring triangle. A boundary edge has none.
    pub twin: Option<usize>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct HalfEdgeMesh {
    pub positions: Vec<Vector3<f64>>,
    /// Triangle f has the half-edges 3f, 3f + 1 and 3f + 2.
    pub half_edges: Vec<HalfEdge>,
}

/// The vertices of the next level of subdivision.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Refined {
    /// One for each old vertex.
    pub vertices: Vec<Vector3<f64>>,
    /// One for each half-edge. Twins have the same.
    pub on_edges: Vec<Vector3<f64>>,
}

impl HalfEdgeMesh {
    /// An edge that is not shared by exactly two triangles, in opposite directions, counts as a boundary. Triangles
    /// that name a vertex twice are left out.
    pub fn new(mesh: &Mesh) -> Self {
        let triangles = mesh.triangles.iter().filter(|[a, b, c]| a != b && b != c && c != a);
        let sides: Vec<_> = triangles.flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
        let mut only_one = HashMap::new();
        for (index, &side) in sides.iter().enumerate() {
            only_one.entry(side).and_modify(|found| *found = None).or_insert(Some(index));
        }
        let half_edge = |(index, &(origin, end)): (usize, &(usize, usize))| HalfEdge {
            origin,
            next: index - index % 3 + (index + 1) % 3,
            twin: only_one[&(origin, end)].and(only_one.get(&(end, origin)).copied().flatten()),
        };
        Self { positions: mesh.vertices.clone(), half_edges: sides.iter().enumerate().map(half_edge).collect() }
    }

    /// Cuts every triangle into four, on the `refined` vertices. The old vertices keep their numbers.
    pub(crate) fn quartered(&self, refined: Refined) -> Mesh {
        let mut vertices = refined.vertices;
        let mut middles: Vec<usize> = Vec::new();
        for (index, half_edge) in self.half_edges.iter().enumerate() {
            let shared = half_edge.twin.and_then(|twin| middles.get(twin).copied());
            middles.push(shared.unwrap_or_else(|| {
                vertices.push(refined.on_edges[index]);
                vertices.len() - 1
            }));
        }
        let quarters = |(sides, middles): (&[HalfEdge], &[usize])| {
            let ([a, b, c], [ab, bc, ca]) = ([0, 1, 2].map(|i| sides[i].origin), [0, 1, 2].map(|i| middles[i]));
            [[a, ab, ca], [b, bc, ab], [c, ca, bc], [ab, bc, ca]]
        };
        Mesh { vertices, triangles: self.half_edges.chunks(3).zip(middles.chunks(3)).flat_map(quarters).collect() }
    }
}
