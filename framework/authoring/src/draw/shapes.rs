//! The unit solids, and their meshes.

use std::f64::consts::{PI, TAU};

use numerics::Mesh;
use numerics::nalgebra::Vector3;
use serde::{Deserialize, Serialize};

/// A solid that is drawn by instancing. Each just fills the cube from −1 to 1, and the round ones have y as their axis.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    Sphere,
    Cube,
    Cylinder,
    /// A cone whose tip is at y = 1.
    Cone,
}

impl Shape {
    pub const ALL: [Self; 4] = [Self::Sphere, Self::Cube, Self::Cylinder, Self::Cone];

    /// The shape's triangles and a normal for each vertex. Round shapes have `sides` sides.
    pub fn mesh(self, sides: usize) -> (Mesh, Vec<Vector3<f64>>) {
        const BASE: [[f64; 4]; 2] = [[0.0, -1.0, 0.0, -1.0], [1.0, -1.0, 0.0, -1.0]];
        const LID: [[f64; 4]; 2] = [[1.0, 1.0, 0.0, 1.0], [0.0, 1.0, 0.0, 1.0]];
        match self {
            Self::Cube => cube(),
            Self::Sphere => {
                let rings = sides / 2;
                let latitudes = (0..=rings).map(|ring| (PI * ring as f64 / rings as f64).sin_cos());
                revolve(&[&latitudes.map(|(sin, cos)| [sin, -cos, sin, -cos]).collect::<Vec<_>>()], sides)
            }
            Self::Cylinder => revolve(&[&BASE, &[[1.0, -1.0, 1.0, 0.0], [1.0, 1.0, 1.0, 0.0]], &LID], sides),
            Self::Cone => revolve(&[&BASE, &[[1.0, -1.0, 2.0, 1.0], [0.0, 1.0, 2.0, 1.0]]], sides),
        }
    }
}

/// Sweeps smooth profiles about y. A profile's point is a radius and a height, then the same two parts of its normal.
fn revolve(profiles: &[&[[f64; 4]]], sides: usize) -> (Mesh, Vec<Vector3<f64>>) {
    let (mut mesh, mut normals) = (Mesh::default(), Vec::new());
    for profile in profiles {
        for (ring, &[radius, height, outward, upward]) in profile.iter().enumerate() {
            let first = mesh.vertices.len();
            for side in 0..sides {
                let (sin, cos) = (TAU * side as f64 / sides as f64).sin_cos();
                mesh.vertices.push(Vector3::new(radius * sin, height, radius * cos));
                normals.push(Vector3::new(outward * sin, upward, outward * cos).normalize());
                if ring > 0 {
                    let (here, next) = (first + side, first + (side + 1) % sides);
                    mesh.triangles.extend([[here - sides, next - sides, next], [here - sides, next, here]]);
                }
            }
        }
    }
    (mesh, normals)
}

fn cube() -> (Mesh, Vec<Vector3<f64>>) {
    let (mut mesh, mut normals) = (Mesh::default(), Vec::new());
    for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
        let (normal, across) = (Vector3::ith(axis, sign), Vector3::ith((axis + 1) % 3, 1.0));
        let (up, first) = (normal.cross(&across), mesh.vertices.len());
        mesh.vertices.extend([-across - up, across - up, across + up, up - across].map(|corner| normal + corner));
        mesh.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
        normals.extend([normal; 4]);
    }
    (mesh, normals)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shapes_face_outward_and_enclose_the_right_volume() {
        for (shape, volume) in Shape::ALL.into_iter().zip([4.0 * PI / 3.0, 8.0, 2.0 * PI, 2.0 * PI / 3.0]) {
            let enclosed: f64 = shape.mesh(128).0.corners().map(|[a, b, c]| a.dot(&b.cross(&c)) / 6.0).sum();
            assert!((enclosed / volume - 1.0).abs() < 2e-3, "{shape:?}: {enclosed}");
        }
    }
}
