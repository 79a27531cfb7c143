//! Homework 4: systems built on the particle library. These are the types that your rules take and return.

mod checks;
pub mod scenes;
mod types;

pub use std::f64::consts::{PI, TAU};

use authoring::{SceneEntry, Variant};
pub use numerics::nalgebra::{self, Vector3};
pub use particles::Motion;
pub use types::{Cone, Frame, Lattice, Link, Streak, View, Vortex};

authoring::rules! {
    /// The functions in `src/rules/`.
    pub struct Rules {
        "cone" cone = fountain::cone(cone: &Cone, random: [f64; 3]) -> Vector3<f64>;
        "vortex" vortex = fountain::vortex(position: Vector3<f64>, mass: f64, vortex: &Vortex) -> Vector3<f64>;
        "tail" tail = embers::tail(streak: Streak, position: Vector3<f64>, lag: f64, dt: f64) -> Streak;
        "color" color = embers::color(age: f64, lifespan: f64, palette: &[Vector3<f64>]) -> Vector3<f64>;
        "sees" sees = steering::sees(boid: Motion, point: Vector3<f64>, view: &View) -> bool;
        "avoidance" avoidance = steering::avoidance(boid: Motion, threats: &[Vector3<f64>], range: f64) -> Vector3<f64>;
        "matching" matching = steering::matching(boid: Motion, neighbours: &[Motion]) -> Vector3<f64>;
        "centring" centring = steering::centring(boid: Motion, neighbours: &[Motion]) -> Vector3<f64>;
        "cutoff" cutoff = steering::cutoff(requests: &[Vector3<f64>], budget: f64) -> Vector3<f64>;
        "frame" frame = flight::frame(velocity: Vector3<f64>, roll: f64) -> Frame;
        "roll" roll = flight::roll(velocity: Vector3<f64>, acceleration: Vector3<f64>, gravity: f64) -> f64;
        "jelly" jelly = jelly::jelly(lattice: &Lattice) -> Vec<Link>;
    }
}

pub struct Hw4;

impl grading::Homework for Hw4 {
    type Rules = Rules;

    const ID: &'static str = "hw4";
    const TITLE: &'static str = "Particle systems: fire, flocks and springs";

    fn scenes() -> Vec<SceneEntry<Rules>> {
        vec![
            SceneEntry::of::<scenes::Fountain>(),
            SceneEntry::of::<scenes::Volcano>(),
            SceneEntry::of::<scenes::Flock>(),
            SceneEntry::of::<scenes::Springs>(),
        ]
    }

    fn tasks() -> Vec<grading::Task<Rules>> {
        grading::in_table_order(checks::all())
    }
}

/// Runs a worker. This is not generic, so it is compiled here once rather than at each of the student's saves.
#[inline(never)]
pub fn serve(rules: Rules, variants: Vec<Variant<Rules>>) {
    grading::serve::<Hw4>(rules, variants)
}
