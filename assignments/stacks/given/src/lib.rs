//! Stacks: many rigid bodies in contact. These are the types that your rules take and return.

mod checks;
mod dynamics;
pub mod engine;
mod geometry;
pub mod scenes;

use authoring::{SceneEntry, Variant};
pub use dynamics::{Arms, Body, Contact, Impulse, Response, Rest};
pub use geometry::{Aabb, Cuboid, Interval, Overlap, Separation, Shape, Sphere, Touch};
pub use numerics::nalgebra::{self, Matrix2, Matrix3, UnitQuaternion, Vector2, Vector3};

authoring::rules! {
    /// The functions in `src/rules/`.
    pub struct Rules {
        "bounding-box" bounding_box = broad_phase::bounding_box(shape: &Shape) -> Aabb;
        "sweep-and-prune" sweep_and_prune =
            broad_phase::sweep_and_prune(intervals: &[Interval], overlap: Overlap) -> Vec<(usize, usize)>;
        "sphere-box" sphere_box = narrow_phase::sphere_box(sphere: &Sphere, cuboid: &Cuboid) -> Touch;
        "box-box" box_box = narrow_phase::box_box(a: &Cuboid, b: &Cuboid) -> Separation;
        "inverse-inertia" inverse_inertia =
            bodies::inverse_inertia(inverse_moments: Vector3<f64>, orientation: UnitQuaternion<f64>) -> Matrix3<f64>;
        "relative-velocity" relative_velocity =
            bodies::relative_velocity(a: &Body, b: &Body, arms: &Arms) -> Vector3<f64>;
        "apply-impulse" apply_impulse =
            bodies::apply_impulse(a: &mut Body, b: &mut Body, arms: &Arms, impulse: Vector3<f64>);
        "effective-mass" effective_mass =
            bodies::effective_mass(a: &Body, b: &Body, arms: &Arms, direction: Vector3<f64>) -> f64;
        "normal-impulse" normal_impulse =
            contacts::normal_impulse(total: f64, velocity: f64, target: f64, mass: f64) -> f64;
        "friction-impulse" friction_impulse =
            contacts::friction_impulse(contact: &Contact, velocity: Vector3<f64>, friction: f64) -> Vector3<f64>;
        "target-velocity" target_velocity =
            contacts::target_velocity(gap: f64, velocity: f64, response: &Response) -> f64;
        "warm-start" warm_start =
            warm_start::first_guess(old: Vector3<f64>, step_ratio: f64, normal: Vector3<f64>, friction: f64) -> Impulse;
        "ball-joint" ball_joint =
            joints::ball_joint(a: &Body, b: &Body, arms: &Arms, change: Vector3<f64>) -> Vector3<f64>;
        "hinge" hinge =
            joints::hinge(a: &Body, b: &Body, axis_a: Vector3<f64>, axis_b: Vector3<f64>, rate: f64) -> Vector3<f64>;
        "sleeping" sleeping = sleeping::asleep(bodies: &[Rest], links: &[(usize, usize)], delay: f64) -> Vec<bool>;
    }
}

pub struct Stacks;

impl grading::Homework for Stacks {
    type Rules = Rules;

    const ID: &'static str = "stacks";
    const TITLE: &'static str = "Stacks: many bodies in contact";

    fn scenes() -> Vec<SceneEntry<Rules>> {
        vec![
            SceneEntry::of::<scenes::Tower>(),
            SceneEntry::of::<scenes::Slope>(),
            SceneEntry::of::<scenes::Overhang>(),
            SceneEntry::of::<scenes::Dominoes>(),
            SceneEntry::of::<scenes::Pile>(),
            SceneEntry::of::<scenes::Joints>(),
        ]
    }

    fn tasks() -> Vec<grading::Task<Rules>> {
        grading::in_table_order(checks::all())
    }
}

/// Runs a worker. This is not generic, so it is compiled here once rather than at each of the student's saves.
#[inline(never)]
pub fn serve(rules: Rules, variants: Vec<Variant<Rules>>) {
    grading::serve::<Stacks>(rules, variants)
}
