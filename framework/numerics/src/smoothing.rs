//! Implicit smoothing: one backward Euler step of heat diffusion on a mesh's vertex positions.

use nalgebra::{DVector, Vector3};

use crate::Mesh;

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
        conjugate_gradient(multiply, &areas.component_mul(&start), start)
    });
    let vertices = (0..mesh.vertices.len()).map(|index| Vector3::new(x[index], y[index], z[index])).collect();
    Mesh { vertices, triangles: mesh.triangles.clone() }
}

fn conjugate_gradient(
    multiply: impl Fn(&DVector<f64>) -> DVector<f64>,
    right_side: &DVector<f64>,
    mut x: DVector<f64>,
) -> DVector<f64> {
    let mut residual = right_side - multiply(&x);
    let mut direction = residual.clone();
    for _ in 0..10 * x.len() {
        let error = residual.norm_squared();
        if error <= 1e-26 * right_side.norm_squared() {
            break;
        }
        let image = multiply(&direction);
        let length = error / direction.dot(&image);
        x += &direction * length;
        residual -= image * length;
        direction = &residual + direction * (residual.norm_squared() / error);
    }
    x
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
