//! Homework 6: variational integrators and keyframes. These are the types that your rules take and return.

mod checks;
mod elastic;
mod keyframes;
mod pendulum;
pub mod scenes;
mod script;

use authoring::{SceneEntry, Variant};
pub use elastic::{Face, Forces, Potential, Stiffness, Vertices};
pub use keyframes::{Segment, Spline};
pub use numerics::nalgebra::{self, Matrix4, Quaternion, UnitQuaternion, Vector2, Vector3};
pub use pendulum::{Bob, Bob3d, DoublePendulum, Link, Pendulum};

authoring::rules! {
    /// The functions in `src/rules/`.
    pub struct Rules {
        "single-pendulum" single_pendulum = single_pendulum::step(bob: Bob, pendulum: &Pendulum, dt: f64) -> Bob;
        "double-pendulum" double_pendulum = double_pendulum::step(bobs: [Bob; 2], pendulum: &DoublePendulum, dt: f64) -> [Bob; 2];
        "elastic" elastic = elastic::step(vertices: &Vertices, mass: f64, forces: Forces, dt: f64) -> Vertices;
        "keyframe-segment" keyframe_segment = keyframe::segment(frame: usize, key_frames: &[usize], total: usize) -> Segment;
        "catmull-rom" catmull_rom = keyframe::catmull_rom(values: [f64; 4], u: f64) -> f64;
        "quaternion" quaternion = keyframe::quaternion(axis: Vector3<f64>, degrees: f64) -> Quaternion<f64>;
        "shortest-signs" shortest_signs = keyframe::shortest_signs(keys: [Quaternion<f64>; 4]) -> [Quaternion<f64>; 4];
        "blend-rotation" blend_rotation = keyframe::blend_rotation(keys: [Quaternion<f64>; 4], u: f64, spline: Spline) -> Quaternion<f64>;
        "model-matrix" model_matrix =
            keyframe::model_matrix(translation: Vector3<f64>, rotation: Quaternion<f64>, scale: Vector3<f64>) -> Matrix4<f64>;
        "bunny-segment" bunny_segment = bunny::segment(frame: usize, key_frames: &[usize]) -> Segment;
        "bunny-blend" bunny_blend = bunny::blend(keys: [&[Vector3<f64>]; 4], u: f64, spline: Spline) -> Vec<Vector3<f64>>;

        "double-pendulum-3d" double_pendulum_3d = extra_pendulum::step(bobs: [Bob3d; 2], pendulum: &DoublePendulum, dt: f64) -> [Bob3d; 2];
        "floor" floor = extra_floor::contact(vertex: Bob, mass: f64, friction: f64, dt: f64) -> Bob;
        "damping" damping = extra_floor::damp(vertices: &Vertices, keep: f64) -> Vertices;
        "drag-guard" drag_guard = extra_guard::limit(from: Vector2<f64>, to: Vector2<f64>, faces: &[Face]) -> Vector2<f64>;
        "stable-step" stable_step = extra_stability::longest_step(stiffness: Stiffness, guess: &[Vector2<f64>], mass: f64, rounds: usize) -> f64;
        "implicit" implicit = extra_implicit::step(vertices: &Vertices, mass: f64, potential: &dyn Potential, dt: f64) -> Vertices;
    }
}

pub struct Hw6;

impl grading::Homework for Hw6 {
    type Rules = Rules;

    const ID: &'static str = "hw6";
    const TITLE: &'static str = "Variational integrators and keyframes";

    fn scenes() -> Vec<SceneEntry<Rules>> {
        vec![
            SceneEntry::of::<scenes::SinglePendulum>(),
            SceneEntry::of::<scenes::DoublePendulum>(),
            SceneEntry::of::<scenes::Elastic>(),
            SceneEntry::of::<scenes::Keyframe>(),
            SceneEntry::of::<scenes::Bunny>(),
            SceneEntry::of::<scenes::DoublePendulum3d>(),
            SceneEntry::of::<scenes::ElasticFloor>(),
            SceneEntry::of::<scenes::ElasticImplicit>(),
        ]
    }

    fn tasks() -> Vec<grading::Task<Rules>> {
        grading::in_table_order(checks::all())
    }
}

/// Runs a worker. This is not generic, so it is compiled here once rather than at each of the student's saves.
#[inline(never)]
pub fn serve(rules: Rules, variants: Vec<Variant<Rules>>) {
    grading::serve::<Hw6>(rules, variants)
}
