//! A triangle mesh that knows its neighbours.

use nalgebra::Vector3;
use serde::{Deserialize, Serialize};

use crate::Mesh;
use crate::topology::{Edges, is_degenerate};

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
    /// The half-edges. Triangle f has those numbered 3f, 3f + 1 and 3f + 2.
    pub half_edges: Vec<HalfEdge>,
}

/// The vertices of the next level of subdivision.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Refined {
    /// The new position of each old vertex.
    pub vertices: Vec<Vector3<f64>>,
    /// The new vertex on each half-edge. Twins have the same one.
    pub on_edges: Vec<Vector3<f64>>,
}

impl HalfEdgeMesh {
    /// An edge that is not shared by exactly two triangles, in opposite directions, counts as a boundary. Triangles
    /// that name a vertex twice are left out.
    #[inline]
    pub fn new(mesh: &Mesh) -> Self {
        let triangles: Vec<_> = mesh.triangles.iter().copied().filter(|triangle| !is_degenerate(triangle)).collect();
        let mut half_edges = Vec::with_capacity(3 * triangles.len());
        for (index, &origin) in triangles.as_flattened().iter().enumerate() {
            half_edges.push(HalfEdge { origin, next: index - index % 3 + (index + 1) % 3, twin: None });
        }
        for sides in Edges::new(&triangles).iter() {
            if let [one, other] = sides
                && one.is_ascending != other.is_ascending
            {
                half_edges[one.index].twin = Some(other.index);
                half_edges[other.index].twin = Some(one.index);
            }
        }
        Self { positions: mesh.vertices.clone(), half_edges }
    }

    /// Cuts every triangle into four, on the `refined` vertices. The old vertices keep their numbers.
    #[inline]
    pub fn quartered(&self, refined: Refined) -> Mesh {
        let mut vertices = refined.vertices;
        let mut middles: Vec<usize> = Vec::new();
        for (index, half_edge) in self.half_edges.iter().enumerate() {
            match half_edge.twin {
                Some(twin) if twin < index => middles.push(middles[twin]),
                _ => {
                    middles.push(vertices.len());
                    vertices.push(refined.on_edges[index]);
                }
            }
        }
        let quarters = |(sides, middles): (&[HalfEdge], &[usize])| {
            let ([a, b, c], [ab, bc, ca]) = ([0, 1, 2].map(|i| sides[i].origin), [0, 1, 2].map(|i| middles[i]));
            [[a, ab, ca], [b, bc, ab], [c, ca, bc], [ab, bc, ca]]
        };
        Mesh { vertices, triangles: self.half_edges.chunks(3).zip(middles.chunks(3)).flat_map(quarters).collect() }
    }
}
