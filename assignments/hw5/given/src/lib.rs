//! Homework 5: a rigid body on a floor. These are the types that your rules take and return.

mod body;
mod checks;
mod collision;
mod flight;
mod mechanics;
mod ode;
mod resting;
pub mod scenes;
mod solid;

use authoring::{SceneEntry, Variant};
pub use body::{Body, Coordinates, Load, MassProperties, State, Triangle};
pub use collision::IsBelow;
pub use numerics::nalgebra::{self, DMatrix, DVector, Matrix3, Quaternion, UnitQuaternion, Vector3};
pub use ode::{Acceleration, Motion};

authoring::rules! {
    /// The functions in `src/rules/`.
    pub struct Rules {
        "block-mass" block_mass = mass::block(size: Vector3<f64>, density: f64) -> MassProperties;
        "mesh-mass" mesh_mass = mass::mesh(triangles: &[Triangle], density: f64) -> MassProperties;
        "rate" rate = motion::rate(state: State, body: &Body) -> Coordinates;
        "momenta" momenta = motion::momenta(pose: Coordinates, rate: Coordinates, body: &Body) -> State;
        "acceleration" acceleration =
            motion::acceleration(pose: Coordinates, rate: Coordinates, body: &Body, load: Load) -> Coordinates;
        "midpoint" midpoint = midpoint::step(acceleration: Acceleration, t: f64, now: &Motion, dt: f64) -> Motion;
        "contacts" contacts = collision::contacts(state: State, vertices: &[Vector3<f64>], level: f64) -> Vec<Vector3<f64>>;
        "bisection" bisection = collision::time_of_contact(is_below: IsBelow, dt: f64, tolerance: f64) -> f64;
        "impulse" impulse = collision::impulse(state: State, body: &Body, point: Vector3<f64>, restitution: f64) -> State;
        "newmark" newmark =
            newmark::step(acceleration: Acceleration, t: f64, now: &Motion, dt: f64, beta: f64, gamma: f64) -> Motion;
        "friction" friction =
            friction::impulse(state: State, body: &Body, point: Vector3<f64>, so_far: Vector3<f64>, limit: f64) -> Vector3<f64>;
    }
}

pub struct Hw5;

impl grading::Homework for Hw5 {
    type Rules = Rules;

    const ID: &'static str = "hw5";
    const TITLE: &'static str = "A rigid body on a floor";

    fn scenes() -> Vec<SceneEntry<Rules>> {
        vec![SceneEntry::of::<scenes::Fall>(), SceneEntry::of::<scenes::Spin>()]
    }

    fn tasks() -> Vec<grading::Task<Rules>> {
        grading::in_table_order(checks::all())
    }
}

/// Runs a worker. This is not generic, so it is compiled here once rather than at each of the student's saves.
#[inline(never)]
pub fn serve(rules: Rules, variants: Vec<Variant<Rules>>) {
    grading::serve::<Hw5>(rules, variants)
}
