//! The second derivative K of a body's energy. It is never assembled: each triangle applies its own part.

use super::{Body, Material, edges};
use crate::Vector2;
use crate::nalgebra::Matrix2;

/// Takes a small displacement u of every vertex, and returns K u: the forces that hold the mesh there. Call it as
/// `stiffness(&displacements)`.
pub type Stiffness<'a> = &'a dyn Fn(&[Vector2<f64>]) -> Vec<Vector2<f64>>;

impl Body {
    /// Multiplication by K at `positions`.
    pub fn stiffness(
        &self,
        material: Material,
        positions: &[Vector2<f64>],
    ) -> impl Fn(&[Vector2<f64>]) -> Vec<Vector2<f64>> + use<'_> {
        let Material { mu, lambda } = material;
        let prepare = |f: Matrix2<f64>| (super::inverse_transpose(f), mu - lambda * f.determinant().ln());
        let prepared: Vec<_> = self.deformations(positions).map(prepare).collect();
        move |displacements| {
            let elements = self.triangles.iter().zip(&self.shapes).zip(&prepared);
            // Each is the change in a triangle's stress, with g = F⁻ᵀ.
            self.gather(elements.map(|((&triangle, (_, inverse)), (g, weight))| {
                let change = edges(displacements, triangle) * inverse;
                mu * change + *weight * g * change.transpose() * g + lambda * g.dot(&change) * g
            }))
        }
    }
}
