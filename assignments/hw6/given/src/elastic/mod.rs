//! A flat elastic body: linear triangle elements of a compressible neo-Hookean material.

mod potential;
mod stiffness;
#[cfg(test)]
mod tests;

use std::ops::Range;

use anyhow::{Result, ensure};
use numerics::Mesh;
pub(crate) use potential::ElasticPotential;
pub use potential::Potential;
use serde::{Deserialize, Serialize};
pub use stiffness::Stiffness;

use crate::Vector2;
use crate::nalgebra::Matrix2;

/// The state of a mesh. The two lists have the same length and order.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Vertices {
    pub positions: Vec<Vector2<f64>>,
    pub momenta: Vec<Vector2<f64>>,
}

impl Vertices {
    pub(crate) fn at_rest(positions: Vec<Vector2<f64>>) -> Self {
        Self { momenta: vec![Vector2::zeros(); positions.len()], positions }
    }

    pub(crate) fn kinetic_energy(&self, mass: f64) -> f64 {
        self.momenta.iter().map(Vector2::norm_squared).sum::<f64>() / (2.0 * mass)
    }

    /// Refuses a result of `rule` that does not have `count` vertices.
    pub(crate) fn counted(self, rule: &str, count: usize) -> Result<Self> {
        let (positions, momenta) = (self.positions.len(), self.momenta.len());
        ensure!(
            [positions, momenta] == [count; 2],
            "the rule `{rule}` returned {positions} positions and {momenta} momenta for {count} vertices"
        );
        Ok(self)
    }
}

/// One of the triangles around a dragged vertex. The vertex, `a` and `b` run anticlockwise.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Face {
    pub a: Vector2<f64>,
    pub b: Vector2<f64>,
    /// The drag may not take the triangle's area below this.
    pub least_area: f64,
}

/// Takes every vertex's position, and returns the force −∂U/∂q on each. Call it as `forces(&positions)`.
pub type Forces<'a> = &'a dyn Fn(&[Vector2<f64>]) -> Vec<Vector2<f64>>;

pub(crate) const MAX_TRIANGLES: usize = 200_000;

/// Lamé's parameters.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Material {
    pub mu: f64,
    pub lambda: f64,
}

impl Material {
    /// Energy per rest area, for the deformation gradient F.
    pub fn energy_density(self, f: Matrix2<f64>) -> f64 {
        let log_j = f.determinant().ln();
        0.5 * self.mu * (f.norm_squared() - 2.0) - self.mu * log_j + 0.5 * self.lambda * log_j * log_j
    }

    /// The first Piola-Kirchhoff stress: the derivative of the energy density with respect to F.
    fn stress(self, f: Matrix2<f64>) -> Matrix2<f64> {
        self.mu * f + (self.lambda * f.determinant().ln() - self.mu) * inverse_transpose(f)
    }
}

fn inverse_transpose(f: Matrix2<f64>) -> Matrix2<f64> {
    Matrix2::new(f.m22, -f.m21, -f.m12, f.m11) / f.determinant()
}

/// A mesh at rest.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Body {
    pub rest: Vec<Vector2<f64>>,
    pub triangles: Vec<[usize; 3]>,
    /// Each triangle's area, and the inverse of the matrix of its two edges.
    shapes: Vec<(f64, Matrix2<f64>)>,
}

fn edges(positions: &[Vector2<f64>], [a, b, c]: [usize; 3]) -> Matrix2<f64> {
    Matrix2::from_columns(&[positions[b] - positions[a], positions[c] - positions[a]])
}

impl Body {
    /// Ignores z. Triangles may wind either way, since only their change of shape matters.
    pub fn new(mesh: Mesh) -> Result<Self> {
        let rest: Vec<_> = mesh.vertices.iter().map(|vertex| vertex.xy()).collect();
        let mut shapes = Vec::new();
        for &triangle in &mesh.triangles {
            let edges = edges(&rest, triangle);
            let area = edges.determinant().abs() / 2.0;
            let [a, b, c] = triangle.map(|index| index + 1);
            ensure!(
                area > 1e-12 * edges.norm_squared(),
                "the triangle on vertices {a}, {b} and {c} has no area in the xy plane"
            );
            shapes.push((area, edges.try_inverse().unwrap_or_default()));
        }
        Ok(Self { rest, triangles: mesh.triangles, shapes })
    }

    /// Each triangle's deformation gradient F.
    pub fn deformations(&self, positions: &[Vector2<f64>]) -> impl Iterator<Item = Matrix2<f64>> {
        self.deformed(0..self.triangles.len(), positions).map(|(f, _)| f)
    }

    /// The F and the shape at rest of each triangle in a `piece`.
    fn deformed(
        &self,
        piece: Range<usize>,
        positions: &[Vector2<f64>],
    ) -> impl Iterator<Item = (Matrix2<f64>, &(f64, Matrix2<f64>))> {
        let triangles = self.triangles[piece.clone()].iter().zip(&self.shapes[piece]);
        triangles.map(|(&triangle, shape)| (edges(positions, triangle) * shape.1, shape))
    }

    /// Shares the triangles of a large mesh among threads, and returns each piece's result in order.
    fn in_pieces<T: Send>(&self, work: impl Fn(Range<usize>) -> T + Sync) -> Vec<T> {
        const TRIANGLES: usize = 2048;
        parallel::map(parallel::ranges(self.triangles.len(), TRIANGLES), work)
    }

    /// The first triangle that has been squashed flat or turned over.
    pub fn inverted(&self, positions: &[Vector2<f64>]) -> Option<usize> {
        let first_in = |piece: Range<usize>| {
            Some(piece.start + self.deformed(piece, positions).position(|(f, _)| f.determinant() <= 0.0)?)
        };
        self.in_pieces(first_in).into_iter().flatten().next()
    }

    pub fn energy(&self, material: Material, positions: &[Vector2<f64>]) -> f64 {
        let energy_of = |piece| -> f64 {
            self.deformed(piece, positions).map(|(f, (area, _))| area * material.energy_density(f)).sum()
        };
        self.in_pieces(energy_of).iter().sum()
    }

    pub fn area(&self) -> f64 {
        self.shapes.iter().map(|(area, _)| area).sum()
    }

    pub fn forces(&self, material: Material, positions: &[Vector2<f64>]) -> Vec<Vector2<f64>> {
        let pieces = self.in_pieces(|piece| -> Vec<_> {
            self.deformed(piece, positions).map(|(f, shape)| by_edges(-material.stress(f), shape)).collect()
        });
        let (mut sums, mut triangles) = (vec![Vector2::zeros(); self.rest.len()], self.triangles.iter());
        for piece in &pieces {
            for (gradient, &triangle) in piece.iter().zip(&mut triangles) {
                add_to_corners(&mut sums, triangle, gradient);
            }
        }
        sums
    }

    /// Turns a derivative with respect to each triangle's F into one with respect to the vertices.
    fn gather(&self, stresses: impl Iterator<Item = Matrix2<f64>>) -> Vec<Vector2<f64>> {
        let mut sums = vec![Vector2::zeros(); self.rest.len()];
        for ((stress, shape), &triangle) in stresses.zip(&self.shapes).zip(&self.triangles) {
            add_to_corners(&mut sums, triangle, &by_edges(stress, shape));
        }
        sums
    }
}

/// Turns a derivative with respect to a triangle's F into one with respect to its two edges.
#[inline]
fn by_edges(stress: Matrix2<f64>, (area, inverse): &(f64, Matrix2<f64>)) -> Matrix2<f64> {
    *area * stress * inverse.transpose()
}

/// Shares a derivative with respect to a triangle's two edges among its corners.
#[inline]
fn add_to_corners(sums: &mut [Vector2<f64>], [a, b, c]: [usize; 3], gradient: &Matrix2<f64>) {
    sums[a] -= gradient.column_sum();
    sums[b] += gradient.column(0);
    sums[c] += gradient.column(1);
}
