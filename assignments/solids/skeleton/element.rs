//! One tetrahedron: its shape at rest, its mass, how it is deformed, and the forces on its corners.

use given::*;

/// Measures a tetrahedron at rest: the inverse of its edge matrix Dm, and its volume.
///
/// The columns of Dm are the edges from corner 0 to corners 1, 2 and 3. The tetrahedron is never flat, but its corners
/// may come in either orientation, and the volume is positive for both. See "1. A tetrahedron".
pub fn rest_shape(corners: &Corners) -> RestShape {
    // TODO(rest-shape): build the matrix of edges; invert it, and find the volume from its determinant.
    todo!("rest-shape")
}

/// Gives each of the mesh's `vertices` its lumped mass (kg), at a `density` in kg/m³.
///
/// `tetrahedra[e]` holds the indices of element e's corners, and `volumes[e]` its volume at rest.
pub fn masses(vertices: usize, tetrahedra: &[[usize; 4]], volumes: &[f64], density: f64) -> Vec<f64> {
    // TODO(masses): share each element's mass equally among its corners.
    todo!("masses")
}

/// The deformation gradient F: the matrix that takes each edge at rest to that edge between these `corners`.
pub fn deformation(corners: &Corners, rest: &RestShape) -> Matrix3<f64> {
    // TODO(deformation): build the matrix of the present edges, and combine it with the one from rest.
    todo!("deformation")
}

/// The elastic force on each corner (N), from the element's first Piola-Kirchhoff `stress` P.
///
/// A force is MINUS the gradient of the element's energy, which is its volume at rest times Ψ. See "3. Forces".
pub fn forces(stress: &Matrix3<f64>, rest: &RestShape) -> [Vector3<f64>; 4] {
    // TODO(forces): find the forces on corners 1, 2 and 3 by the chain rule, and then that on corner 0.
    todo!("forces")
}
