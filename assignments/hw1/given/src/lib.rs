//! Homework 1: particles, integrators and collisions. These are the types that your rules take and return.

mod checks;
pub mod scenes;
mod types;

use authoring::{SceneEntry, Variant};
pub use numerics::nalgebra::{self, Vector3};
pub use particles::Motion;
pub use types::{Acceleration, Contact, Flake, Globe, Surface, Wall};

authoring::rules! {
    /// The functions in `src/rules/`.
    pub struct Rules {
        "gravity" gravity = gravity::gravity(mass: f64, g: f64) -> Vector3<f64>;
        "euler" euler = integrators::euler(motion: Motion, acceleration: Acceleration, dt: f64) -> Motion;
        "midpoint" midpoint = integrators::midpoint(motion: Motion, acceleration: Acceleration, dt: f64) -> Motion;
        "wall-contact" wall_contact = walls::contact(position: Vector3<f64>, radius: f64, wall: &Wall) -> Option<Contact>;
        "wall-response" wall_response =
            walls::response(velocity: Vector3<f64>, normal: Vector3<f64>, surface: &Surface) -> Vector3<f64>;
        "globe-contact" globe_contact =
            extra_credit::globe_contact(position: Vector3<f64>, radius: f64, globe: &Globe) -> Option<Contact>;
        "flake-collision" flake_collision =
            extra_credit::flake_collision(a: &Flake, b: &Flake, restitution: f64) -> [Vector3<f64>; 2];
    }
}

pub struct Hw1;

impl grading::Homework for Hw1 {
    type Rules = Rules;

    const ID: &'static str = "hw1";
    const TITLE: &'static str = "Particles, integrators and collisions";

    fn scenes() -> Vec<SceneEntry<Rules>> {
        vec![
            SceneEntry::of::<scenes::Galileo>(),
            SceneEntry::of::<scenes::SnowCube>(),
            SceneEntry::of::<scenes::SnowGlobe>(),
        ]
    }

    fn tasks() -> Vec<grading::Task<Rules>> {
        grading::in_table_order(checks::all())
    }
}

/// Runs a worker. This is not generic, so it is compiled here once rather than at each of the student's saves.
#[inline(never)]
pub fn serve(rules: Rules, variants: Vec<Variant<Rules>>) {
    grading::serve::<Hw1>(rules, variants)
}
