//! Homework 2: constraint forces. These are the types that your rules take and return.

mod checks;
mod dynamics;
pub mod scenes;

mod toy;
mod types;

use authoring::{SceneEntry, Variant};
pub use numerics::nalgebra::{self, DVector, Matrix3, Vector3};
pub use numerics::sparse::SparseMatrix;
pub use types::{Feedback, MouseSpring, Particle, Particles, Row, System};

authoring::rules! {
    /// The functions in `src/rules/`.
    pub struct Rules {
        "circle-value" circle_value = bead::circle_value(bead: Particle, radius: f64) -> f64;
        "circle-jacobian" circle_jacobian = bead::circle_jacobian(bead: Particle) -> Vector3<f64>;
        "circle-jacobian-dot" circle_jacobian_dot = bead::circle_jacobian_dot(bead: Particle) -> Vector3<f64>;
        "multiplier" multiplier =
            bead::multiplier(row: &Row, velocity: Vector3<f64>, force: Vector3<f64>, mass: f64, feedback: Feedback) -> f64;
        "assemble" assemble = system::assemble(system: &mut System, first_row: usize, particles: &[usize], rows: &[Row]);
        "right-side" right_side = system::right_side(system: &System, particles: &Particles, feedback: Feedback) -> DVector<f64>;
        "rod" rod = constraints::rod(a: Particle, b: Particle, length: f64) -> Row;
        "slider" slider = constraints::slider(bead: Particle, point: Vector3<f64>, angle: f64) -> Row;
        "pin" pin = constraints::pin(particle: Particle, point: Vector3<f64>) -> [Row; 3];
        "rivet" rivet = constraints::rivet(particle: Particle, a: Particle, b: Particle, share: f64) -> [Row; 3];
        "mouse-spring" mouse_spring = mouse::spring_force(particle: Particle, spring: MouseSpring) -> Vector3<f64>;
    }
}

pub struct Hw2;

impl grading::Homework for Hw2 {
    type Rules = Rules;

    const ID: &'static str = "hw2";
    const TITLE: &'static str = "Constraint forces and tinkertoys";

    fn scenes() -> Vec<SceneEntry<Rules>> {
        vec![SceneEntry::of::<scenes::Bead>(), SceneEntry::of::<scenes::Tinkertoy>(), SceneEntry::of::<scenes::Chain>()]
    }

    fn tasks() -> Vec<grading::Task<Rules>> {
        grading::in_table_order(checks::all())
    }
}

/// Runs a worker. This is not generic, so it is compiled here once rather than at each of the student's saves.
#[inline(never)]
pub fn serve(rules: Rules, variants: Vec<Variant<Rules>>) {
    grading::serve::<Hw2>(rules, variants)
}
