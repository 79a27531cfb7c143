//! Extra credit: from a skeleton to a skin. See "Your own model".

use given::*;

/// For each of the `bones`, the matrix that takes a point from that joint's frame to the world's.
///
/// A point of a joint is scaled, then rotated, then translated, and so arrives in the frame of the joint's parent. Each
/// parent comes before its children, and there may be several roots.
pub fn forward_kinematics(bones: &[Bone]) -> Vec<Matrix4<f64>> {
    // SOLUTION(forward-kinematics): multiply the matrices from each root outward.
    let mut frames: Vec<Matrix4<f64>> = Vec::new();
    for bone in bones {
        let rotation = nalgebra::UnitQuaternion::from_quaternion(bone.rotation).to_homogeneous();
        let local =
            Matrix4::new_translation(&bone.translation) * rotation * Matrix4::new_nonuniform_scaling(&bone.scale);
        frames.push(match bone.parent {
            Some(parent) => frames[parent] * local,
            None => local,
        });
    }
    frames
    // END SOLUTION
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
    // SOLUTION(skinning): blend the places where each joint alone would carry the vertex.
    let carried = |joint: usize| (posed[joint] * (inverse_binds[joint] * vertex.push(1.0))).xyz();
    influences.iter().map(|influence| influence.weight * carried(influence.joint)).sum()
    // END SOLUTION
}
