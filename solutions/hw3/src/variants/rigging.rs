use authoring::{Variant, variants};
use given::nalgebra::{Point3, UnitQuaternion};
use given::*;

use crate::rules::extra_rigging as solved;

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "forward-kinematics", forward_kinematics:
        ("the parent's matrix on the right", "A point passes through its own bone's matrix before its parent's.") =>
            |bones| chained(bones, |parent, [shift, turn, stretch]| shift * turn * stretch * parent);
        ("the parent left out", "Each bone is placed relative to its parent, not to the world.") =>
            |bones| chained(bones, |_, [shift, turn, stretch]| shift * turn * stretch);
        ("translated before it is rotated", "A bone's own rotation does not move its origin.") =>
            |bones| chained(bones, |parent, [shift, turn, stretch]| parent * turn * shift * stretch);
        ("`scale` ignored", "A bone may stretch what it carries.") =>
            |bones| chained(bones, |parent, [shift, turn, _]| parent * shift * turn);
        ("scaled after it is rotated", "The scale is along the joint's own axes, so it acts first.") =>
            |bones| chained(bones, |parent, [shift, turn, stretch]| parent * shift * stretch * turn);
        ("by carrying each axis up to the root") => by_axes;
        ("the bone before taken for the parent", "A skeleton branches. Each bone says which its parent is.") =>
            |bones| {
                let in_a_row = |(index, bone): (usize, &Bone)| Bone { parent: bone.parent.map(|_| index - 1), ..*bone };
                solved::forward_kinematics(&bones.iter().enumerate().map(in_a_row).collect::<Vec<_>>())
            };
        ("the parent's local matrix in place of its world matrix", "The parent has ancestors too.") =>
            |bones| {
                let local = chained(bones, |_, [shift, turn, stretch]| shift * turn * stretch);
                bones
                    .iter()
                    .zip(&local)
                    .map(|(bone, own)| bone.parent.map_or(*own, |parent| local[parent] * own))
                    .collect()
            };
        ("a root left at the origin", "A root has a translation, a rotation and a scale of its own.") =>
            |bones| {
                let (translation, rotation, scale) = (Vector3::zeros(), Quaternion::identity(), Vector3::repeat(1.0));
                let unmoved = |bone: &Bone| {
                    if bone.parent.is_some() { *bone } else { Bone { translation, rotation, scale, ..*bone } }
                };
                solved::forward_kinematics(&bones.iter().map(unmoved).collect::<Vec<_>>())
            };
    };
    all.extend(variants! { "skinning", skinning:
        ("the inverse bind matrix left out", "`posed` expects a point of the joint's frame, not of the mesh.") =>
            |vertex, shares, posed, binds| solved::skin(vertex, shares, posed, &vec![Matrix4::identity(); binds.len()]);
        ("the two matrices in the wrong order", "The vertex enters the joint's frame first.") =>
            |vertex, shares, posed, binds| solved::skin(vertex, shares, binds, posed);
        ("the vertex taken as a direction", "A point has 1 as its fourth coordinate, or no translation moves it.") =>
            |vertex, shares, posed, binds| blended(shares, posed, binds).transform_vector(&vertex);
        ("by blending the matrices") =>
            |vertex, shares, posed, binds| blended(shares, posed, binds).transform_point(&Point3::from(vertex)).coords;
        ("an influence's place in the list taken for its joint", "Each influence says which joint it belongs to.") =>
            |vertex, shares, posed, binds| {
                let by_place = |(joint, share): (usize, &Influence)| Influence { joint, ..*share };
                solved::skin(vertex, &shares.iter().enumerate().map(by_place).collect::<Vec<_>>(), posed, binds)
            };
    });
    all
}

/// `combine` is given the parent's matrix, and the bone's translation, rotation and scale.
fn chained(bones: &[Bone], combine: fn(Matrix4<f64>, [Matrix4<f64>; 3]) -> Matrix4<f64>) -> Vec<Matrix4<f64>> {
    let mut frames = Vec::new();
    for bone in bones {
        let turn = UnitQuaternion::from_quaternion(bone.rotation).to_homogeneous();
        let own = [Matrix4::new_translation(&bone.translation), turn, Matrix4::new_nonuniform_scaling(&bone.scale)];
        frames.push(combine(bone.parent.map_or(Matrix4::identity(), |parent| frames[parent]), own));
    }
    frames
}

/// Multiplies no matrices: each column is what becomes of an axis, or of the origin.
fn by_axes(bones: &[Bone]) -> Vec<Matrix4<f64>> {
    let carry = |column: Vector4<f64>, bone: &Bone| {
        let turned =
            bone.rotation * Quaternion::from_imag(column.xyz().component_mul(&bone.scale)) * bone.rotation.conjugate();
        (turned.imag() + column.w * bone.translation).push(column.w)
    };
    let frame = |bone| {
        let lineage = || std::iter::successors(Some(bone), |bone: &&Bone| Some(&bones[bone.parent?]));
        Matrix4::from_columns(&[0, 1, 2, 3].map(|axis| lineage().fold(Vector4::ith(axis, 1.0), carry)))
    };
    bones.iter().map(frame).collect()
}

fn blended(shares: &[Influence], posed: &[Matrix4<f64>], binds: &[Matrix4<f64>]) -> Matrix4<f64> {
    shares.iter().map(|share| posed[share.joint] * binds[share.joint] * share.weight).sum()
}
