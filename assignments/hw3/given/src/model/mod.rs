//! A model: a tree of joints, the controls that move them, and the parts and emitters that they carry.

mod draw;
mod import;
pub mod library;
mod paint;
mod pose;
mod slerp;
mod solid;
pub mod text;

use std::ops::RangeInclusive;
use std::rc::Rc;

use authoring::Shape;
pub use import::SCENERY;
use numerics::Mesh;
use numerics::nalgebra::{Matrix4, UnitQuaternion, Vector3};
pub use paint::{Paint, Texture, to_linear};
pub use pose::{Bone, ForwardKinematics, Influence, carry_point, carry_vector, normal_matrix};
use serde::{Deserialize, Serialize};
pub use solid::Capsule;

pub const MAX_JOINTS: usize = 2000;
/// A project has room for a curve for each of these, and for emitters of its own.
pub const MAX_CONTROLS: usize = 950;
pub const MAX_PARTS: usize = 5000;
pub const MAX_TRIANGLES: usize = 1_000_000;
pub const MAX_EMITTERS: usize = 16;

#[derive(Default)]
pub struct Model {
    /// Each joint comes after its parent.
    pub joints: Vec<Joint>,
    /// How many of the joints the file itself calls joints. Props, and glTF nodes outside a skin, are not counted.
    pub joint_count: usize,
    pub controls: Vec<Control>,
    pub parts: Vec<Part>,
    /// Each emitter, with the control that gives its rate.
    pub emitters: Vec<(Emitter, usize)>,
    /// What stands for the parts when they are solid, each in the frame of a joint.
    pub capsules: Vec<(usize, Capsule)>,
    /// The corners of the box around the model at rest.
    pub bounds: (Vector3<f64>, Vector3<f64>),
    /// What the file holds that is not shown.
    pub notices: Vec<String>,
}

pub struct Joint {
    pub name: String,
    /// Where the joint is while its controls are at zero.
    pub bone: Bone,
    /// The controls that move it. Each turn carries those that follow it.
    pub drives: Vec<Drive>,
}

#[derive(Clone, Copy)]
pub struct Drive {
    pub control: usize,
    pub action: Action,
    /// Whether the control was declared on this joint. If not, the joint only follows it.
    pub is_own: bool,
}

#[derive(Clone, Copy)]
pub enum Action {
    /// Moves by this vector of the parent's frame, for each unit of the control.
    Move(Vector3<f64>),
    /// Turns about this axis of the joint's frame. Its length is the degrees turned for each unit of the control.
    Turn(Vector3<f64>),
    /// Multiplies the size by the control, along the axes where this is 1.
    Scale(Vector3<f64>),
}

#[derive(Clone)]
pub struct Control {
    pub name: String,
    /// The value while its curve has no keys.
    pub rest: f64,
    pub limits: RangeInclusive<f64>,
    /// The value at which its limb is clear of the body, whatever the limb's other controls do.
    pub clear: Option<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Emitter {
    /// The name of the emitter, and of the control that gives its rate.
    pub name: String,
    pub joint: String,
    /// The place in the joint's frame that particles leave from.
    pub at: Vector3<f64>,
    pub toward: Vector3<f64>,
    /// A particle's speed relative to the emitter (m/s).
    pub speed: f64,
    /// How much a particle's velocity may stray, as a share of that speed.
    pub spread: f64,
}

/// Triangles that move with a joint, or with a skin.
#[derive(Default)]
pub struct Part {
    pub joint: usize,
    pub mesh: Mesh,
    /// A normal for each vertex, or none if the part is faceted.
    pub normals: Vec<Vector3<f64>>,
    /// The unit shape that the mesh was made from, which is quicker to draw.
    pub shape: Option<(Shape, Matrix4<f64>)>,
    pub paint: Paint,
    pub skin: Option<Skin>,
}

pub struct Skin {
    pub binding: Rc<Binding>,
    /// What moves each vertex, the heaviest first. An influence's `joint` is an index into the binding.
    pub influences: Vec<Vec<Influence>>,
}

/// The joints of a skin, and for each the matrix that takes the unposed mesh into its frame.
pub struct Binding {
    pub joints: Vec<usize>,
    pub inverse_binds: Vec<Matrix4<f64>>,
}

impl Control {
    pub fn new(name: impl Into<String>, rest: f64, limits: RangeInclusive<f64>) -> Self {
        Self { name: name.into(), rest, limits, clear: None }
    }

    /// The control of an emitter, in particles a second.
    pub fn rate(name: impl Into<String>) -> Self {
        Self::new(name, 200.0, 0.0..=600.0)
    }

    pub fn within_limits(&self, value: f64) -> f64 {
        value.clamp(*self.limits.start(), *self.limits.end())
    }
}

impl Emitter {
    pub const SPEEDS: RangeInclusive<f64> = 0.0..=30.0;
    pub const SPREADS: RangeInclusive<f64> = 0.0..=3.0;

    pub fn new(name: String, joint: String, at: Vector3<f64>, toward: Vector3<f64>) -> Self {
        Self { name, joint, at, toward, speed: 4.5, spread: 0.22 }
    }
}

impl Joint {
    fn new(name: String, parent: Option<usize>, translation: Vector3<f64>, rotation: UnitQuaternion<f64>) -> Self {
        let bone = Bone { parent, translation, rotation: rotation.into_inner(), scale: Vector3::repeat(1.0) };
        Self { name, bone, drives: Vec::new() }
    }

    /// The controls that were declared on this joint.
    pub fn controls(&self) -> impl Iterator<Item = usize> {
        self.drives.iter().filter(|drive| drive.is_own).map(|drive| drive.control)
    }

    /// Those of them that turn it, each with its axis.
    pub fn turns(&self) -> impl Iterator<Item = (usize, Vector3<f64>)> {
        self.drives.iter().filter_map(|drive| match drive.action {
            Action::Turn(axis) if drive.is_own => Some((drive.control, axis)),
            _ => None,
        })
    }

    /// Those of them that move it, each with its direction.
    pub fn moves(&self) -> impl Iterator<Item = (usize, Vector3<f64>)> {
        self.drives.iter().filter_map(|drive| match drive.action {
            Action::Move(direction) if drive.is_own => Some((drive.control, direction)),
            _ => None,
        })
    }
}

impl Model {
    pub fn joint_named(&self, name: &str) -> Option<usize> {
        self.joints.iter().position(|joint| is_same_name(&joint.name, name))
    }

    pub fn vertex_count(&self) -> usize {
        self.parts.iter().map(|part| part.mesh.vertices.len()).sum()
    }

    /// The length of the longest side of the box around the model at rest.
    pub fn size(&self) -> f64 {
        let size = (self.bounds.1 - self.bounds.0).max();
        if size > 0.0 { size } else { 1.0 }
    }

    /// A joint, its parent, and so on to a root.
    pub fn lineage(&self, joint: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(joint), |&joint| self.joints[joint].bone.parent)
    }

    /// The turning controls of the limb that ends at `joint`: as far up as a fork, or a joint that travels.
    pub fn limb(&self, joint: usize) -> Vec<usize> {
        let bends = |child: &&Joint| child.turns().next().is_some();
        let forks = |at| self.joints.iter().filter(|child| child.bone.parent == Some(at)).filter(bends).count() > 1;
        let travels = |at: usize| self.joints[at].moves().next().is_some();
        let limb = self.lineage(joint).take_while(|&at| !travels(at) && (at == joint || !forks(at)));
        let mut controls: Vec<_> = limb.flat_map(|at| self.joints[at].turns().map(|(control, _)| control)).collect();
        controls.sort_unstable();
        controls
    }
}

/// Names are the same whatever their letter case.
pub fn is_same_name(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b)
}
