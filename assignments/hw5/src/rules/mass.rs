//! Task 1: mass, centre of mass and inertia.

use given::*;

/// Weighs a solid block that is centred on the origin. `size` holds its whole lengths along x, y and z.
///
/// `Matrix3::from_diagonal(&vector)` makes a diagonal matrix. See "Mass and inertia".
pub fn block(size: Vector3<f64>, density: f64) -> MassProperties {
    // TODO(block-mass): integrate over the block for its mass, centre and inertia tensor.
    todo!("block-mass")
}

/// Weighs the solid that `triangles` enclose. The inertia tensor is about the centre of mass.
///
/// Each triangle is `[a, b, c]`, anticlockwise from outside. The solid may be concave or in pieces, and need not hold
/// the origin. `a * b.transpose()` is the 3×3 outer product. See "Mass and inertia".
pub fn mesh(triangles: &[Triangle], density: f64) -> MassProperties {
    // TODO(mesh-mass): sum exact integrals over the signed tetrahedra between the origin and each triangle.
    todo!("mesh-mass")
}
