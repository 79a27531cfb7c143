//! Extra credit: surfaces and deformation. See "Shapes".

use given::*;

/// One level of Loop subdivision: where each old vertex moves to, and the new vertex on each half-edge.
///
/// A vertex on no face stays where it is, and so does one where more than two boundary edges meet.
pub fn loop_subdivision(mesh: &HalfEdgeMesh) -> Refined {
    // TODO(subdivision): apply the vertex masks and the edge masks.
    todo!("subdivision")
}

/// The point at (u, v) of a bicubic Bézier patch. In `net[i][j]`, i goes with u and j with v.
pub fn patch(net: &[[Vector3<f64>; 4]; 4], u: f64, v: f64) -> Vector3<f64> {
    // TODO(patch): a Bézier curve whose control points move along Bézier curves.
    todo!("patch")
}

/// Where the lattice takes a point. The point's `place` in the undeformed lattice runs from 0 to 1 along each axis.
pub fn deform(lattice: &Lattice, place: Vector3<f64>) -> Vector3<f64> {
    // TODO(free-form): weigh every lattice point by three Bernstein polynomials.
    todo!("free-form")
}
