//! Where the controls put the joints and the vertices.

use authoring::{FaultKind, RuleTable, attempt, catch};
use numerics::Mesh;
use numerics::nalgebra::{Matrix3, Matrix4, Quaternion, UnitQuaternion, Vector3};
use serde::{Deserialize, Serialize};

use super::{Action, Model, Part, Skin};
use crate::Rules;

/// A function that gives the position of the hand for some joint angles, in radians.
pub type ForwardKinematics<'a> = &'a dyn Fn(&[f64]) -> Vector3<f64>;

/// Where one joint is, relative to its parent. A point of the joint is scaled, then rotated, then translated.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Bone {
    /// The index of the parent, which comes earlier in the list. With `None`, the bone is placed in the world.
    pub parent: Option<usize>,
    pub translation: Vector3<f64>,
    /// A unit quaternion.
    pub rotation: Quaternion<f64>,
    /// The stretch along each of the joint's own axes.
    pub scale: Vector3<f64>,
}

/// One joint's share in moving a vertex of a skin.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Influence {
    pub joint: usize,
    pub weight: f64,
}

impl Model {
    pub fn rest_values(&self) -> Vec<f64> {
        self.controls.iter().map(|control| control.rest).collect()
    }

    /// Each joint's place relative to its parent, when the controls have these `values`.
    pub fn bones(&self, values: &[f64]) -> Vec<Bone> {
        (0..self.joints.len()).map(|joint| self.bone(joint, values)).collect()
    }

    /// The matrix from each joint's frame to the world's, with no rule. Searches use this, since they try many poses.
    pub fn plain_frames(&self, values: &[f64]) -> Vec<Matrix4<f64>> {
        let mut frames = Vec::<Matrix4<f64>>::with_capacity(self.joints.len());
        for bone in self.bones(values) {
            frames.push(bone.parent.map_or(matrix_of(&bone), |parent| frames[parent] * matrix_of(&bone)));
        }
        frames
    }

    /// One joint's matrix from [`plain_frames`](Self::plain_frames).
    pub fn plain_frame(&self, joint: usize, values: &[f64]) -> Matrix4<f64> {
        self.lineage(joint).fold(Matrix4::identity(), |below, at| matrix_of(&self.bone(at, values)) * below)
    }

    /// The same matrices from the rule `forward-kinematics`, once that gives one for each joint.
    pub fn frames(&self, values: &[f64], rules: &Rules) -> Vec<Matrix4<f64>> {
        let frames = self.frames_by_rule(values, rules);
        frames.filter(|frames| frames.len() == self.joints.len()).unwrap_or_else(|| self.plain_frames(values))
    }

    /// `None` if the rule is unwritten. The model looks just the same then, so the window is not told.
    pub fn frames_by_rule(&self, values: &[f64], rules: &Rules) -> Option<Vec<Matrix4<f64>>> {
        let call = || rules.forward_kinematics(&self.bones(values));
        match catch(Rules::RULES, call) {
            Ok(frames) => Some(frames),
            Err(fault) if fault.kind == FaultKind::Unwritten => None,
            // It fails again, and this time stops the scene.
            Err(_) => Some(call()),
        }
    }

    /// Every part as one posed mesh.
    pub fn mesh(&self, frames: &[Matrix4<f64>], rules: &Rules) -> Mesh {
        let mut whole = Mesh::default();
        for part in &self.parts {
            let first = whole.vertices.len();
            whole.triangles.extend(part.mesh.triangles.iter().map(|corners| corners.map(|corner| first + corner)));
            whole.vertices.extend(part.vertices(frames, Some(rules)));
        }
        whole
    }

    /// Sets the bounds from the parts.
    pub(super) fn measure(&mut self) {
        let frames = self.plain_frames(&self.rest_values());
        self.bounds = numerics::mesh::bounds(self.parts.iter().flat_map(|part| part.vertices(&frames, None)));
    }

    fn bone(&self, joint: usize, values: &[f64]) -> Bone {
        let mut bone = self.joints[joint].bone;
        for drive in &self.joints[joint].drives {
            let value = values[drive.control];
            match drive.action {
                Action::Move(direction) => bone.translation += value * direction,
                Action::Turn(axis) => bone.rotation *= UnitQuaternion::new(value.to_radians() * axis).into_inner(),
                Action::Scale(axes) => bone.scale.component_mul_assign(&(axes * (value - 1.0)).add_scalar(1.0)),
            }
        }
        bone
    }
}

impl Part {
    /// The posed vertices. Without the rule `skinning`, each vertex of a skin goes with its heaviest joint alone.
    pub fn vertices(&self, frames: &[Matrix4<f64>], rules: Option<&Rules>) -> Vec<Vector3<f64>> {
        let Some(skin) = &self.skin else {
            return self.mesh.vertices.iter().map(|&vertex| carry_point(&frames[self.joint], vertex)).collect();
        };
        let vertices = || self.mesh.vertices.iter().zip(&skin.influences);
        let blended = |rules: &Rules| {
            let (posed, binds): (Vec<_>, _) =
                (skin.binding.joints.iter().map(|&joint| frames[joint]).collect(), &skin.binding.inverse_binds);
            attempt(|| vertices().map(|(&vertex, shares)| rules.skinning(vertex, shares, &posed, binds)).collect())
        };
        rules.and_then(blended).unwrap_or_else(|| {
            let matrices = skin.matrices(frames);
            vertices().map(|(&vertex, shares)| carry_point(&matrices[shares[0].joint], vertex)).collect()
        })
    }

    /// The posed normals, of any length. They are zero if the part is faceted.
    pub fn posed_normals(&self, frames: &[Matrix4<f64>]) -> Vec<Vector3<f64>> {
        if self.normals.is_empty() {
            return vec![Vector3::zeros(); self.mesh.vertices.len()];
        }
        let Some(skin) = &self.skin else {
            let matrix = normal_matrix(&frames[self.joint]);
            return self.normals.iter().map(|normal| matrix * normal).collect();
        };
        let matrices: Vec<_> = skin.matrices(frames).iter().map(normal_matrix).collect();
        let blend = |(normal, shares): (&Vector3<f64>, &Vec<Influence>)| {
            shares.iter().map(|share| matrices[share.joint] * normal * share.weight).sum()
        };
        self.normals.iter().zip(&skin.influences).map(blend).collect()
    }

    /// The joint that does the most to move a vertex.
    pub fn joint_of(&self, vertex: usize) -> usize {
        self.skin.as_ref().map_or(self.joint, |skin| skin.binding.joints[skin.influences[vertex][0].joint])
    }
}

impl Skin {
    fn matrices(&self, frames: &[Matrix4<f64>]) -> Vec<Matrix4<f64>> {
        self.binding.joints.iter().zip(&self.binding.inverse_binds).map(|(&joint, bind)| frames[joint] * bind).collect()
    }
}

fn matrix_of(bone: &Bone) -> Matrix4<f64> {
    let rotation = UnitQuaternion::new_unchecked(bone.rotation).to_homogeneous();
    rotation.prepend_nonuniform_scaling(&bone.scale).append_translation(&bone.translation)
}

pub fn carry_point(frame: &Matrix4<f64>, point: Vector3<f64>) -> Vector3<f64> {
    (frame * point.push(1.0)).xyz()
}

pub fn carry_vector(frame: &Matrix4<f64>, vector: Vector3<f64>) -> Vector3<f64> {
    (frame * vector.push(0.0)).xyz()
}

/// The cofactor matrix, which carries normals through any stretch.
pub fn normal_matrix(frame: &Matrix4<f64>) -> Matrix3<f64> {
    let [x, y, z] = [0, 1, 2].map(|axis| frame.column(axis).xyz());
    Matrix3::from_columns(&[y.cross(&z), z.cross(&x), x.cross(&y)])
}
