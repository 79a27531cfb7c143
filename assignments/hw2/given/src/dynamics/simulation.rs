//! A toy in motion, and the choice of how finely to step it.
//!
//! A rod under tension T resists sideways motion like a spring of stiffness T / length, so a heavy chain of short links
//! vibrates at a frequency that an explicit method must resolve. Where `dt` is too long for that, or for a link that
//! is being whipped round, the step is taken in substeps.

use std::cell::RefCell;

use anyhow::{Result, ensure};
use numerics::ode::Integrator;
use serde::{Deserialize, Serialize};

use super::forces::Forces;
use super::state::Motion;
use super::{Report, State, Surroundings, WrittenRules};
use crate::Rules;
use crate::toy::Toy;

/// The most radians of an oscillation that one substep may cover. RK4 is stable up to 2.83.
const MAX_PHASE: f64 = 2.6;
/// The most radians that a constraint may turn through in one substep.
const MAX_TURN: f64 = 0.2;
/// A substep is taken again if it proves to have been longer than allowed by this factor.
const LEEWAY: f64 = 1.5;
/// What one step may cost, in multiplications and in substeps, before the scene stops and explains.
const MAX_WORK: usize = 400_000_000;
const MAX_SUBSTEPS: usize = 2000;
/// A toy that is faster than this has blown up, and is stopped before its numbers overflow (m/s).
const MAX_SPEED: f64 = 1e8;
/// The cost of a row or a particle outside the factorisation, on the same scale.
const WORK_PER_ROW: usize = 50;

#[derive(Debug, Serialize, Deserialize)]
pub struct Simulation {
    pub state: State,
    /// How many substeps the last step took, counting those that were taken again.
    pub substeps: usize,
    /// The substeps a second that the motion needed when it was last looked at.
    substep_rate: f64,
    #[serde(skip)]
    forces: RefCell<Option<Forces>>,
}

impl Simulation {
    pub fn new(toy: &Toy) -> Self {
        Self { state: State::at_rest(&toy.positions()), substeps: 1, substep_rate: 0.0, forces: RefCell::default() }
    }

    pub fn step(&mut self, toy: &Toy, surroundings: &Surroundings, rules: &Rules, dt: f64) -> Result<()> {
        let forces = self.forces.get_mut().get_or_insert_with(|| Forces::new(toy));
        let written = WrittenRules::find(toy, rules);
        let outside = external_frequency(toy, surroundings) / MAX_PHASE;
        let (mut left, mut work) = (dt, 0);
        self.substeps = 0;
        while left > 0.0 {
            ensure!(
                work < MAX_WORK && self.substeps < MAX_SUBSTEPS,
                "the toy moves too fast to follow: it needs steps of about {:.1e} s. If your rules pass their checks, \
                 lower `dt` or ease the forces on it, then reset",
                self.substep_rate.max(outside).recip()
            );
            let substep = left / (left * self.substep_rate.max(outside)).ceil().max(1.0);
            let start = (self.state.positions.clone(), self.state.velocities.clone());
            let (positions, velocities) = Integrator::RungeKutta4.try_step(start, 0.0, substep, |_, q, q_dot| {
                forces.solve(toy, Motion::new(q, q_dot), surroundings, rules, written)?;
                anyhow::Ok(forces.accelerations())
            })?;
            self.substeps += 1;
            work += 4 * (forces.solver.work() + WORK_PER_ROW * (10 + forces.owners.len() + toy.particles.len()));
            let needed = substep_rate(toy, forces);
            if needed * substep <= LEEWAY {
                self.state = State { positions, velocities };
                self.substep_rate = needed;
                left -= substep;
            } else {
                // A substep that was far too long exaggerates what is needed.
                self.substep_rate = needed.min(4.0 / substep);
            }
        }
        ensure!(
            self.state.velocities.as_slice().iter().all(|speed| speed.abs() < MAX_SPEED),
            "the toy has blown up. If your rules pass their checks, remove any conflicting constraints, then reset"
        );
        Ok(())
    }

    /// What each constraint is doing now. `None` if a rule fails, which the next step will report.
    pub fn report(&self, toy: &Toy, surroundings: &Surroundings, rules: &Rules) -> Option<Report> {
        let mut forces = self.forces.borrow_mut();
        let forces = forces.get_or_insert_with(|| Forces::new(toy));
        let report = || {
            let written = WrittenRules::find(toy, rules);
            forces.solve(toy, self.state.motion(), surroundings, rules, written).ok()?;
            // The next report, and the first stage of the next step, are at this same instant.
            forces.keep_factors(self.state.motion());
            Some(Report::new(toy, self.state.motion(), forces, written))
        };
        authoring::catch(&[], report).ok().flatten()
    }

    /// The kinetic and the potential energy (J).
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

/// The fastest rate, in 1/s, of the feedback, the drag and the mouse spring.
fn external_frequency(toy: &Toy, surroundings: &Surroundings) -> f64 {
    let pull = surroundings.pull.map_or(0.0, |pull| {
        let mass = toy.particles[pull.particle].mass;
        (pull.spring.stiffness / mass).sqrt() + pull.spring.damping / mass
    });
    surroundings.feedback.k_s.sqrt().max(surroundings.feedback.k_d).max(surroundings.drag + pull)
}

/// The substeps a second that the constraints need, judging by the last evaluation.
fn substep_rate(toy: &Toy, forces: &Forces) -> f64 {
    let mut stiffnesses = vec![0.0; toy.particles.len()];
    let mut gradients = vec![0.0; forces.owners.len()];
    for block in forces.system.j.blocks() {
        if let Some(radius) = toy.constraints[forces.owners[block.row]].radius() {
            gradients[block.row] = block.value.norm_squared().max(gradients[block.row]);
            stiffnesses[block.particle] += forces.multipliers[block.row].abs() * block.value.norm() / radius;
        }
    }
    let frequencies_squared =
        stiffnesses.iter().zip(&forces.inverse_masses).map(|(stiffness, inverse)| 2.0 * stiffness * inverse);
    let turns = forces.system.j_dot.blocks().iter().filter(|block| gradients[block.row] > 0.0);
    let turn_rates_squared = turns.map(|block| block.value.norm_squared() / gradients[block.row]);
    (frequencies_squared.fold(0.0, f64::max).sqrt() / MAX_PHASE)
        .max(turn_rates_squared.fold(0.0, f64::max).sqrt() / MAX_TURN)
}
