//! hwN. These are the types that your rules take and return.

mod checks;
mod demo;

use authoring::{SceneEntry, Variant};
pub use demo::Demo;
pub use numerics::nalgebra::{self, Vector2, Vector3};

authoring::rules! {
    /// The functions in `src/rules/`.
    pub struct Rules {}
}

pub struct Homework;

impl grading::Homework for Homework {
    type Rules = Rules;

    const ID: &'static str = "hwN";
    const TITLE: &'static str = "Untitled";

    fn scenes() -> Vec<SceneEntry<Rules>> {
        vec![SceneEntry::of::<Demo>()]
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
