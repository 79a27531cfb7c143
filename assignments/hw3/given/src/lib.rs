//! Homework 3: the Animator. These are the types that your rules take and return.

mod checks;
mod cloth;
mod editor;

mod lattice;
mod model;
pub mod motion;
mod particle;
pub mod project;
mod released;
pub mod scenes;
mod sparks;

use authoring::{SceneEntry, Variant};
pub use cloth::{Derivative, Fabric, Spring, SpringKind};
pub use lattice::Lattice;
pub use model::{Bone, Capsule, ForwardKinematics, Influence};
pub use motion::{Point, SAMPLES, Signal, Split, linear};
pub use numerics::half_edge::{HalfEdge, HalfEdgeMesh, Refined};
pub use numerics::nalgebra::{self, DMatrix, DVector, Matrix3, Matrix4, Quaternion, Vector2, Vector3, Vector4};
pub use particle::{BakedFrame, Force, Ground, Particle};
pub use released::*;

authoring::rules! {
    /// The functions in `src/rules/`.
    pub struct Rules {
        "bezier" bezier = curves::bezier(keys: &[Point], length: f64, wrap: bool) -> Vec<Point>;
        "b-spline" b_spline = curves::b_spline(keys: &[Point], length: f64, wrap: bool) -> Vec<Point>;
        "catmull-rom" catmull_rom = curves::catmull_rom(keys: &[Point], length: f64, wrap: bool) -> Vec<Point>;
        "forward-only" forward_only = curves::forward_only(points: &[Point]) -> Vec<Point>;
        "gravity" gravity = particles::gravity(particle: &Particle, g: f64) -> Vector3<f64>;
        "drag" drag = particles::drag(particle: &Particle, wind: Vector3<f64>, coefficient: f64) -> Vector3<f64>;
        "particle-step" particle_step = particles::step(particle: Particle, forces: &[Force], ground: Ground, dt: f64) -> Particle;
        "bake" bake = baking::store(bake: &mut Vec<BakedFrame>, frame: BakedFrame);
        "look-up" look_up = baking::look_up(bake: &[BakedFrame], time: f64) -> Option<usize>;

        "cloth-springs" cloth_springs = extra_cloth::springs(side: usize, spacing: f64) -> Vec<Spring>;
        "spring-forces" spring_forces =
            extra_cloth::spring_forces(positions: &[Vector3<f64>], velocities: &[Vector3<f64>], springs: &[Spring], fabric: &Fabric) -> Vec<Vector3<f64>>;
        "runge-kutta" runge_kutta = extra_cloth::runge_kutta(state: &DVector<f64>, time: f64, dt: f64, derivative: Derivative) -> DVector<f64>;

        "tension" tension = extra_curves::cardinal(window: [Point; 4], tension: f64, u: f64) -> Point;
        "handles" handles = extra_curves::with_handles(window: [Point; 4], tension: f64, handles: [Option<Vector2<f64>>; 2], u: f64) -> Point;
        "raw-shape" raw_shape = extra_curves::dropped_runs(points: &[Point]) -> Vec<[usize; 2]>;
        "de-casteljau" de_casteljau = extra_curves::split(controls: &[Point], u: f64) -> [Vec<Point>; 2];
        "smooth-joints" smooth_joints = extra_curves::smooth_joints(controls: &[Point], degree: usize) -> Vec<Point>;
        "adaptive" adaptive = extra_curves::adaptive(controls: &[Point], flatness: f64, split: Split) -> Vec<Point>;
        "dummy-key" dummy_key = extra_curves::insert_key(controls: &[Point], time: f64, split: Split) -> Vec<Point>;
        "c2-spline" c2_spline = extra_curves::c2_spline(keys: &[Point], length: f64, wrap: bool, handles: [Option<Vector2<f64>>; 2]) -> Vec<Point>;
        "four-point" four_point = extra_curves::four_point(points: &[Point]) -> Vec<Point>;
        "averaging-mask" averaging_mask = extra_curves::split_and_average(points: &[Point], mask: &[f64]) -> Vec<Point>;

        "collide" collide = extra_motion::collide(pair: [Particle; 2], radius: f64, restitution: f64) -> [Particle; 2];
        "euler-angles" euler_angles = extra_motion::euler_angles(yaw: f64, pitch: f64, roll: f64) -> Quaternion<f64>;
        "slerp" slerp = extra_motion::slerp(from: Quaternion<f64>, to: Quaternion<f64>, u: f64) -> Quaternion<f64>;
        "warp" warp = extra_motion::warp(motion: Signal, pins: &[Point], reach: f64, time: f64) -> f64;
        "inverse-kinematics" inverse_kinematics = extra_motion::reach(angles: &[f64], limits: &[[f64; 2]], hand: ForwardKinematics, target: Vector3<f64>) -> Vec<f64>;
        "solid-parts" solid_parts = extra_motion::gap(a: Capsule, b: Capsule) -> f64;

        "subdivision" subdivision = extra_shapes::loop_subdivision(mesh: &HalfEdgeMesh) -> Refined;
        "patch" patch = extra_shapes::patch(net: &[[Vector3<f64>; 4]; 4], u: f64, v: f64) -> Vector3<f64>;
        "free-form" free_form = extra_shapes::deform(lattice: &Lattice, place: Vector3<f64>) -> Vector3<f64>;

        "forward-kinematics" forward_kinematics = extra_rigging::forward_kinematics(bones: &[Bone]) -> Vec<Matrix4<f64>>;
        "skinning" skinning =
            extra_rigging::skin(vertex: Vector3<f64>, influences: &[Influence], posed: &[Matrix4<f64>], inverse_binds: &[Matrix4<f64>]) -> Vector3<f64>;
    }
}

pub struct Hw3;

impl grading::Homework for Hw3 {
    type Rules = Rules;

    const ID: &'static str = "hw3";
    const TITLE: &'static str = "The Animator";

    fn scenes() -> Vec<SceneEntry<Rules>> {
        vec![
            SceneEntry::of::<scenes::Curves>(),
            SceneEntry::of::<scenes::Animator>(),
            SceneEntry::of::<scenes::Cloth>(),
            SceneEntry::of::<scenes::Gimbal>(),
            SceneEntry::of::<scenes::Subdivision>(),
            SceneEntry::of::<scenes::Patch>(),
            SceneEntry::of::<scenes::FreeForm>(),
        ]
    }

    fn tasks() -> Vec<grading::Task<Rules>> {
        grading::in_table_order(checks::all())
    }
}

/// Runs a worker. This is not generic, so it is compiled here once rather than at each of the student's saves.
#[inline(never)]
pub fn serve(rules: Rules, variants: Vec<Variant<Rules>>) {
    grading::serve::<Hw3>(rules, variants)
}
