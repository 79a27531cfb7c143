//! Extra credit: from a skeleton to a skin. See "Your own model".

use given::*;

/// For each of the `bones`, the matrix that takes a point from that joint's frame to the world's.
///
/// A point of a joint is scaled, then rotated, then translated, and so arrives in the frame of the joint's parent. Each
/// parent comes before its children, and there may be several roots.
pub fn forward_kinematics(bones: &[Bone]) -> Vec<Matrix4<f64>> {
    // TODO(forward-kinematics): multiply the matrices from each root outward.
    todo!("forward-kinematics")
}

/// Where linear-blend skinning puts a `vertex` of the unposed mesh. The weights of its `influences` add up to 1.
///
/// `inverse_binds[joint]` takes a point of the unposed mesh into that joint's frame, and `posed[joint]` takes a point
/// of that frame to the world.
pub fn skin(
    vertex: Vector3<f64>,
    influences: &[Influence],
    posed: &[Matrix4<f64>],
    inverse_binds: &[Matrix4<f64>],
) -> Vector3<f64> {
    // TODO(skinning): blend the places where each joint alone would carry the vertex.
    todo!("skinning")
}
