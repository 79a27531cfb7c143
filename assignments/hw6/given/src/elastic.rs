//! A flat elastic body: linear triangle elements of a compressible neo-Hookean material.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use sim::Mesh;

use crate::Vector2;
use crate::nalgebra::Matrix2;

/// The state of a mesh. The two lists have the same length and order.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Vertices {
    pub positions: Vec<Vector2<f64>>,
    pub momenta: Vec<Vector2<f64>>,
}

/// Takes every vertex's position, and returns the force −∂U/∂q on each. Call it as `forces(&positions)`.
pub type Forces<'a> = &'a dyn Fn(&[Vector2<f64>]) -> Vec<Vector2<f64>>;

/// Lamé's parameters.
#[derive(Debug, Clone, Copy)]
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
        let j = f.determinant();
        let inverse_transpose = Matrix2::new(f.m22, -f.m21, -f.m12, f.m11) / j;
        self.mu * (f - inverse_transpose) + self.lambda * j.ln() * inverse_transpose
    }
}

/// A mesh at rest.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Body {
    pub rest: Vec<Vector2<f64>>,
    pub triangles: Vec<[usize; 3]>,
    /// For each triangle: its area, and the inverse of the matrix of its two edges.
    shapes: Vec<(f64, Matrix2<f64>)>,
}

fn edges(positions: &[Vector2<f64>], [a, b, c]: [usize; 3]) -> Matrix2<f64> {
    Matrix2::from_columns(&[positions[b] - positions[a], positions[c] - positions[a]])
}

impl Body {
    /// Ignores z. Triangles may wind either way, since only their change of shape matters.
    pub fn new(mesh: Mesh) -> Result<Self> {
        ensure!(!mesh.triangles.is_empty(), "has no faces");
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
        self.triangles.iter().zip(&self.shapes).map(|(&triangle, (_, inverse))| edges(positions, triangle) * inverse)
    }

    /// The first triangle that has been squashed flat or turned over.
    pub fn inverted(&self, positions: &[Vector2<f64>]) -> Option<usize> {
        self.deformations(positions).position(|f| f.determinant() <= 0.0)
    }

    pub fn energy(&self, material: Material, positions: &[Vector2<f64>]) -> f64 {
        self.deformations(positions).zip(&self.shapes).map(|(f, (area, _))| area * material.energy_density(f)).sum()
    }

    pub fn forces(&self, material: Material, positions: &[Vector2<f64>]) -> Vec<Vector2<f64>> {
        let mut forces = vec![Vector2::zeros(); positions.len()];
        for ((f, (area, inverse)), &[a, b, c]) in self.deformations(positions).zip(&self.shapes).zip(&self.triangles) {
            let gradient = *area * material.stress(f) * inverse.transpose();
            forces[a] += gradient.column_sum();
            forces[b] -= gradient.column(0);
            forces[c] -= gradient.column(1);
        }
        forces
    }
}

#[cfg(test)]
mod tests {
    use check::{Verdict, laws};

    use super::*;
    use crate::nalgebra::DMatrix;

    const MATERIAL: Material = Material { mu: 1.3, lambda: 0.6 };

    /// A unit square whose two triangles wind opposite ways.
    fn square() -> Body {
        Body::new(sim::obj::parse("v 0 0 5\nv 1 0 0\nv 1 1 2\nv 0 1 0\nf 1 2 3\nf 1 4 3", "square".as_ref()).unwrap())
            .unwrap()
    }

    #[test]
    fn forces_are_minus_the_gradient_of_the_energy() {
        let (body, flat) = (square(), [0.1, -0.2, 1.3, 0.1, 0.8, 0.9, -0.1, 1.4]);
        let points = |flat: &[f64]| flat.chunks(2).map(Vector2::from_column_slice).collect::<Vec<_>>();
        let gradient = body.forces(MATERIAL, &points(&flat)).into_iter().flat_map(|force| [-force.x, -force.y]);
        let energies = laws::nudged(&flat, |moved| vec![body.energy(MATERIAL, &points(moved))]);
        let mut verdict = Verdict::default();
        laws::derivative(&mut verdict, "the gradient", &DMatrix::from_iterator(1, 8, gradient), &energies);
        assert_eq!(verdict.failure, None);
    }

    #[test]
    fn doubling_a_square_stores_the_closed_form_energy() {
        let body = square();
        let doubled: Vec<_> = body.rest.iter().map(|point| 2.0 * point).collect();
        let expected = 3.0 * MATERIAL.mu - MATERIAL.mu * 4f64.ln() + 0.5 * MATERIAL.lambda * 4f64.ln().powi(2);
        assert!((body.energy(MATERIAL, &doubled) - expected).abs() < 1e-12);
        assert_eq!(body.inverted(&doubled), None);
    }
}
