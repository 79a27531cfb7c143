//! Homework 0: Rust, on a bouncing ball. These are the types that your rules take and return.

mod ball;
mod bounce;
mod checks;

use authoring::{SceneEntry, Variant};
pub use bounce::Bounce;
pub use numerics::nalgebra::{self, Matrix3, Vector3};
use serde::{Deserialize, Serialize};

/// One flight of the ball, from the ground to the ground. Lengths are in metres, and y is up.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Hop {
    /// Where it takes off.
    pub start: Vector3<f64>,
    /// Where it lands.
    pub end: Vector3<f64>,
    /// The height of its highest point.
    pub height: f64,
}

/// A function that gives a point for any number from 0 to 1. Call it as `path(u)`.
pub type Path<'a> = &'a dyn Fn(f64) -> Vector3<f64>;

authoring::rules! {
    /// The functions in `src/rules/`.
    pub struct Rules {
        "hang-time" hang_time = hops::hang_time(height: f64, gravity: f64) -> f64;
        "arc" arc = hops::arc(hop: Hop, u: f64) -> Vector3<f64>;
        "next-hop" next_hop = hops::next_hop(hop: Hop, restitution: f64, lowest: f64) -> Option<Hop>;
        "nearest-cone" nearest_cone =
            lists::nearest_cone(position: Vector3<f64>, heading: Vector3<f64>, cones: &[Vector3<f64>]) -> Option<usize>;
        "squash" squash = lists::squash(points: &mut [Vector3<f64>], foot: Vector3<f64>, factor: f64);
        "path-length" path_length = lists::path_length(path: Path, pieces: usize) -> f64;
    }
}

pub struct Homework;

impl grading::Homework for Homework {
    type Rules = Rules;

    const ID: &'static str = "hw0";
    const TITLE: &'static str = "Rust, on a bouncing ball";

    fn scenes() -> Vec<SceneEntry<Rules>> {
        vec![SceneEntry::of::<Bounce>()]
    }

    fn tasks() -> Vec<grading::Task<Rules>> {
        grading::in_table_order(checks::all())
    }
}

/// Runs a worker. This is not generic, so it is compiled here once rather than at each of the student's saves.
#[inline(never)]
pub fn serve(rules: Rules, variants: Vec<Variant<Rules>>) {
    grading::serve::<Homework>(rules, variants)
}
