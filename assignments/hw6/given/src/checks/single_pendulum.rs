//! The hints and points of `single-pendulum`. Its checks are in `pendulums.rs`.

use grading::prelude::*;

use super::pendulums::{Tested, convergence, energy, one_step, symmetry, symplectic};
use crate::{Bob, Pendulum, Rules};

const HINTS: &[&str] = &[
    "Write L_d for this system, then differentiate it with respect to q_k (that is D1) and q_k+1 (D2).",
    "U appears only at q_k, so the force is needed only there. The gradient of |q| is the unit vector q / |q|.",
    "Subtract the first DEL equation from the second: q_k+1 drops out, and p_k+1 is p_k plus an impulse.",
    "With F = −∇U(q_k), the spring's pull plus the weight: the momentum gains dt·F, and then the position moves \
     for dt at the velocity that the second DEL equation gives, which uses the new momentum.",
];

pub fn tasks() -> Vec<Task<Rules>> {
    // The number given to each check is its points.
    let task = Task::required("single-pendulum", HINTS)
        .check(one_step::<Pendulum>(8))
        .check(symplectic::<Pendulum>(4))
        .check(convergence::<Pendulum>(3))
        .check(energy::<Pendulum>(3))
        .check(symmetry::<Pendulum>(2));
    vec![task]
}

/// The checks serve the double pendulum too, so they see any state as a list of bobs. Here the list has one.
impl Tested for Pendulum {
    type State = Bob;

    /// The pendulum in each check's first case. One check turns gravity off.
    fn example(gravity: f64) -> Self {
        Self { mass: 2.0, stiffness: 20.0, rest_length: 2.0, gravity }
    }

    fn step(&self, rules: &Rules, bob: Bob, dt: f64) -> Bob {
        rules.single_pendulum(bob, self, dt)
    }

    fn to_bobs(bob: Bob) -> Vec<Bob> {
        vec![bob]
    }

    fn from_bobs(bobs: &[Bob]) -> Bob {
        bobs[0]
    }
}
