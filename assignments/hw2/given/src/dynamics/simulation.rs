//! A toy in motion, and the choice of how finely to step it.
//!
//! A rod under tension T resists sideways motion like a spring of stiffness T / length, so a heavy chain of short links
//! hums at a frequency that an explicit method must resolve. Where `dt` is too long for that, or for a link that is
//! being whipped round, the step is taken in parts.

use std::cell::RefCell;

use anyhow::{Result, ensure};
use numerics::ode::Integrator;
use serde::{Deserialize, Serialize};

use super::forces::Forces;
use super::state::Motion;
use super::{Report, State, Surroundings, Written};
use crate::toy::Toy;
use crate::{DVector, Rules};

/// The most radians of an oscillation that one part may cover. RK4 is stable up to 2.83.
const MAX_PHASE: f64 = 2.6;
/// The most radians that a constraint may turn through in one part.
const MAX_TURN: f64 = 0.2;
/// A part is taken again if it proves to have been longer than allowed by this factor.
const LEEWAY: f64 = 1.5;
/// What one step may cost, in multiplications and in parts, before the scene stops and explains.
const MAX_WORK: usize = 200_000_000;
const MAX_PARTS: usize = 2000;
/// In metres a second. A toy that is faster than this has blown up, and is stopped before its numbers overflow.
const MAX_SPEED: f64 = 1e8;
/// The cost of a row or a particle outside the factorisation, on the same scale.
const WORK_OF_A_ROW: usize = 50;

#[derive(Debug, Serialize, Deserialize)]
pub struct Simulation {
    pub state: State,
    /// How many parts the last step took, counting those that were taken again.
    pub parts: usize,
    /// The parts a second that the motion needed when it was last looked at.
    urgency: f64,
    #[serde(skip)]
    forces: RefCell<Option<Forces>>,
}

impl Simulation {
    pub fn new(toy: &Toy) -> Self {
        Self { state: State::at_rest(&toy.positions()), parts: 1, urgency: 0.0, forces: RefCell::default() }
    }

    pub fn step(&mut self, toy: &Toy, around: &Surroundings, rules: &Rules, dt: f64) -> Result<()> {
        let forces = self.forces.get_mut().get_or_insert_with(|| Forces::new(toy));
        let written = Written::find(toy, rules);
        let outside = outside_frequency(toy, around) / MAX_PHASE;
        let (mut left, mut work) = (dt, 0);
        self.parts = 0;
        while left > 0.0 {
            ensure!(
                work < MAX_WORK && self.parts < MAX_PARTS,
                "the toy moves too fast to follow: it needs steps of about {:.1e} s. If your rules pass their checks, \
                 lower `dt` or ease the forces on it, then reset",
                self.urgency.max(outside).recip()
            );
            let part = left / (left * self.urgency.max(outside)).ceil().max(1.0);
            let next = advanced(&self.state, part, |motion| {
                forces.solve(toy, motion, around, rules, written).map(|()| forces.accelerations())
            })?;
            self.parts += 1;
            work += 4 * (forces.solver.work() + WORK_OF_A_ROW * (10 + forces.owners.len() + toy.particles.len()));
            let needed = urgency(toy, forces);
            if needed * part <= LEEWAY {
                (self.state, self.urgency, left) = (next, needed, left - part);
            } else {
                // A part that was far too long exaggerates what is needed.
                self.urgency = needed.min(4.0 / part);
            }
        }
        ensure!(
            self.state.velocities.as_slice().iter().all(|speed| speed.abs() < MAX_SPEED),
            "the toy has blown up. If your rules pass their checks, remove any conflicting constraints, then reset"
        );
        Ok(())
    }

    /// What each constraint is doing now. `None` if a rule fails, which the next step will report.
    pub fn report(&self, toy: &Toy, around: &Surroundings, rules: &Rules) -> Option<Report> {
        let mut forces = self.forces.borrow_mut();
        let forces = forces.get_or_insert_with(|| Forces::new(toy));
        let report = || {
            let written = Written::find(toy, rules);
            forces.solve(toy, self.state.motion(), around, rules, written).ok()?;
            Some(Report::new(toy, self.state.motion(), forces, written))
        };
        authoring::catch(&[], report).ok().flatten()
    }

    /// Kinetic and potential energy, in joules.
    pub fn energies(&self, toy: &Toy, gravity: f64) -> [f64; 2] {
        let motion = self.state.motion();
        toy.particles.iter().enumerate().fold([0.0; 2], |[kinetic, potential], (index, start)| {
            let (mass, now) = (start.mass, motion.particle(index));
            [kinetic + mass * now.velocity.norm_squared() / 2.0, potential + mass * gravity * now.position.y]
        })
    }

    /// The largest gap in any constraint: in metres, and as a share of its constraint's length.
    pub fn violations(&self, toy: &Toy) -> [f64; 2] {
        let motion = self.state.motion();
        toy.constraints.iter().fold([0.0; 2], |[absolute, relative], constraint| {
            let gap = constraint.gap(|index| motion.place(index));
            [gap.max(absolute), constraint.radius().map_or(relative, |radius| relative.max(gap / radius))]
        })
    }
}

/// One step of the library's RK4, which has no way to stop at an error.
fn advanced(state: &State, dt: f64, mut accelerations: impl FnMut(Motion) -> Result<DVector<f64>>) -> Result<State> {
    let mut failure = None;
    let start = (state.positions.clone(), state.velocities.clone());
    let (positions, velocities) = Integrator::RungeKutta4.step(start, 0.0, dt, |_, positions, velocities| {
        accelerations(Motion::new(positions, velocities)).unwrap_or_else(|error| {
            failure = Some(error);
            DVector::zeros(positions.len())
        })
    });
    failure.map_or(Ok(State { positions, velocities }), Err)
}

/// The fastest rate, in 1/s, of the feedback, the drag and the mouse spring.
fn outside_frequency(toy: &Toy, around: &Surroundings) -> f64 {
    let pull = around.pull.map_or(0.0, |pull| {
        let mass = toy.particles[pull.particle].mass;
        (pull.spring.stiffness / mass).sqrt() + pull.spring.damping / mass
    });
    around.feedback.k_s.sqrt().max(around.feedback.k_d).max(around.drag + pull)
}

/// The parts a second that the constraints need, judging by the last evaluation.
fn urgency(toy: &Toy, forces: &Forces) -> f64 {
    let mut stiffnesses = vec![0.0; toy.particles.len()];
    let mut gradients = vec![0.0; forces.owners.len()];
    for block in forces.system.j.blocks() {
        if let Some(radius) = toy.constraints[forces.owners[block.row]].radius() {
            gradients[block.row] = block.value.norm_squared().max(gradients[block.row]);
            stiffnesses[block.particle] += forces.multipliers[block.row].abs() * block.value.norm() / radius;
        }
    }
    let humming = stiffnesses.iter().zip(&forces.inverse_masses).map(|(stiffness, inverse)| 2.0 * stiffness * inverse);
    let turns = forces.system.j_dot.blocks().iter().filter(|block| gradients[block.row] > 0.0);
    let turning = turns.map(|block| block.value.norm_squared() / gradients[block.row]);
    (humming.fold(0.0, f64::max).sqrt() / MAX_PHASE).max(turning.fold(0.0, f64::max).sqrt() / MAX_TURN)
}
