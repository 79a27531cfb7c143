//! Triangle meshes.

use nalgebra::Vector3;
use serde::{Deserialize, Serialize};

use crate::topology::Edges;

/// Vertices, and triangles that index them. Outward faces run anticlockwise.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Mesh {
    pub vertices: Vec<Vector3<f64>>,
    pub triangles: Vec<[usize; 3]>,
}

impl Mesh {
    /// The three corners of every triangle.
    pub fn corners(&self) -> impl Iterator<Item = [Vector3<f64>; 3]> + '_ {
        self.triangles.iter().map(|triangle| triangle.map(|index| self.vertices[index]))
    }

    pub fn area(&self) -> f64 {
        self.corners().fold(0.0, |sum, [a, b, c]| sum + (b - a).cross(&(c - a)).norm() / 2.0)
    }

    /// The least and greatest corners of the box around the vertices.
    pub fn bounds(&self) -> (Vector3<f64>, Vector3<f64>) {
        bounds(self.vertices.iter().copied())
    }

    /// Every edge once, lower index first, in order.
    pub fn edges(&self) -> Vec<[usize; 2]> {
        Edges::new(&self.triangles).iter().map(|sides| sides[0].edge).collect()
    }

    /// The edges that only one triangle has, in that triangle's direction.
    pub fn boundary_edges(&self) -> Vec<[usize; 2]> {
        Edges::new(&self.triangles).iter().filter(|sides| sides.len() == 1).map(|sides| sides[0].directed()).collect()
    }
}

/// The least and greatest corners of the box around `points`; the origin if there are none.
pub fn bounds(points: impl IntoIterator<Item = Vector3<f64>>) -> (Vector3<f64>, Vector3<f64>) {
    let mut points = points.into_iter();
    let first = points.next().unwrap_or_default();
    points.fold((first, first), |(low, high), point| (low.inf(&point), high.sup(&point)))
}
