//! Implicit smoothing: one backward Euler step of heat diffusion on a mesh's vertex positions.

use nalgebra::{DVector, Vector3};

use crate::Mesh;
use crate::sparse::conjugate_gradient;

/// Solves (M + h L) x' = M x, where L is the cotangent Laplacian and M holds each vertex's share of the area.
///
/// `h` is an area: details much smaller than √h vanish. Any `h` is stable.
pub fn smooth(mesh: &Mesh, h: f64) -> Mesh {
    let mut areas = DVector::zeros(mesh.vertices.len());
    let mut weights = Vec::new();
    for (triangle, corners) in mesh.triangles.iter().zip(mesh.corners()) {
        let twice_area = (corners[1] - corners[0]).cross(&(corners[2] - corners[0])).norm();
        if twice_area == 0.0 {
            continue;
        }
        for [apex, a, b] in [[0, 1, 2], [1, 2, 0], [2, 0, 1]] {
            let cotangent = (corners[a] - corners[apex]).dot(&(corners[b] - corners[apex])) / twice_area;
            weights.push((triangle[a], triangle[b], h * cotangent / 2.0));
            areas[triangle[apex]] += twice_area / 6.0;
        }
    }
    let multiply = |x: &DVector<f64>| {
        let mut product = areas.component_mul(x);
        for &(a, b, weight) in &weights {
            product[a] += weight * (x[a] - x[b]);
            product[b] += weight * (x[b] - x[a]);
        }
        product
    };
    let [x, y, z] = [0, 1, 2].map(|axis| {
        let start = DVector::from_iterator(mesh.vertices.len(), mesh.vertices.iter().map(|vertex| vertex[axis]));
        let right_side = areas.component_mul(&start);
        // Solving for the change leaves a vertex with no area where it is.
        let residual = &right_side - multiply(&start);
        let change = conjugate_gradient(multiply, &residual, 1e-26 * right_side.norm_squared(), 10 * start.len());
        start + change.x
    });
    let vertices = (0..mesh.vertices.len()).map(|index| Vector3::new(x[index], y[index], z[index])).collect();
    Mesh { vertices, triangles: mesh.triangles.clone() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_octahedron_shrinks_as_the_unit_sphere_does() {
        // Position is an eigenfunction of the Laplacian with eigenvalue 2, on the sphere and on this mesh.
        let vertices = [Vector3::x(), Vector3::y(), Vector3::z()].into_iter().flat_map(|axis| [axis, -axis]).collect();
        let triangles = (0..8).map(|octant| [octant & 1, 2 + (octant >> 1 & 1), 4 + (octant >> 2)]).collect();
        let mesh = Mesh { vertices, triangles };
        for (before, after) in mesh.vertices.iter().zip(smooth(&mesh, 0.3).vertices) {
            assert!((after - before / 1.6).norm() < 1e-12);
        }
    }
}
