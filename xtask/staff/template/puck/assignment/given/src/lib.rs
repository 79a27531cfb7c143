//! hwN: a puck that slides to rest. These are the types that your rules take and return.

mod checks;
mod slide;

use authoring::{SceneEntry, Variant};
pub use numerics::nalgebra::{self, Vector2};
use serde::{Deserialize, Serialize};
pub use slide::Slide;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Puck {
    /// In metres.
    pub position: Vector2<f64>,
    /// In metres a second.
    pub velocity: Vector2<f64>,
}

authoring::rules! {
    /// The functions in `src/rules/`.
    pub struct Rules {
        "glide" glide = puck::glide(puck: Puck, drag: f64, dt: f64) -> Puck;
    }
}

pub struct Homework;

impl grading::Homework for Homework {
    type Rules = Rules;

    const ID: &'static str = "hwN";
    const TITLE: &'static str = "A puck that slides to rest";

    fn scenes() -> Vec<SceneEntry<Rules>> {
        vec![SceneEntry::of::<Slide>()]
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
