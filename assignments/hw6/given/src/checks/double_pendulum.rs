//! The hints and points of `double-pendulum`. Its checks are in `pendulums.rs`.

use grading::prelude::*;

use super::pendulums::{Tested, convergence, energy, one_step, symmetry, symplectic};
use crate::{Bob, DoublePendulum, Link, Rules};

const HINTS: &[&str] = &[
    "q now has four coordinates and U four terms: two springs and two heights. The DEL equations keep their form.",
    "The lower spring's energy depends on q₂ − q₁, so it has a gradient at both bobs: equal and opposite.",
    "Find all the forces from the old positions first. Then update each bob as you did the single one, with its own mass.",
];

pub fn tasks() -> Vec<Task<Rules>> {
    let task = Task::required("double-pendulum", HINTS)
        .check(one_step::<DoublePendulum>(8))
        .check(symplectic::<DoublePendulum>(4))
        .check(convergence::<DoublePendulum>(3))
        .check(energy::<DoublePendulum>(3))
        .check(symmetry::<DoublePendulum>(2));
    vec![task]
}

impl Tested for DoublePendulum {
    type State = [Bob; 2];

    fn example(gravity: f64) -> Self {
        let upper = Link { mass: 2.0, stiffness: 20.0, rest_length: 2.0 };
        Self { upper, lower: Link { mass: 1.0, stiffness: 10.0, rest_length: 1.0 }, gravity }
    }

    fn step(&self, rules: &Rules, bobs: [Bob; 2], dt: f64) -> [Bob; 2] {
        rules.double_pendulum(bobs, self, dt)
    }

    fn to_bobs(bobs: [Bob; 2]) -> Vec<Bob> {
        bobs.into()
    }

    fn from_bobs(bobs: &[Bob]) -> [Bob; 2] {
        [bobs[0], bobs[1]]
    }
}
