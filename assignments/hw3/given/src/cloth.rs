//! What the cloth rules work on, and the equation of motion that joins them up.

use authoring::{Result, ensure};
use numerics::nalgebra::{DVector, Vector3};
use particles::Motion;
use serde::{Deserialize, Serialize};

use crate::Rules;

/// A function that gives the rate of change of a state at a time.
pub type Derivative<'a> = &'a dyn Fn(f64, &DVector<f64>) -> DVector<f64>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum SpringKind {
    /// To the next particle in a row or column.
    Structural,
    /// Along a diagonal of a cell.
    Shear,
    /// To the next but one in a row or column.
    Bend,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Spring {
    /// The indices of two particles.
    pub ends: [usize; 2],
    pub kind: SpringKind,
    /// In metres.
    pub rest_length: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Fabric {
    /// Of structural, shear and bend springs, in newtons a metre.
    pub stiffnesses: [f64; 3],
    /// In seconds. A spring's damping coefficient is this times its stiffness.
    pub damping: f64,
}

impl Fabric {
    #[inline]
    pub fn stiffness(&self, kind: SpringKind) -> f64 {
        self.stiffnesses[kind as usize]
    }

    /// How fast the quickest vibration turns or decays, in 1/s, with a fifth to spare for the stiffening of a taut cloth.
    pub(crate) fn fastest_rate(&self, mass: f64) -> f64 {
        let frequency_squared = 1.2 * 4.0 * self.stiffnesses.iter().sum::<f64>() / mass;
        frequency_squared.sqrt().max(self.damping * frequency_squared)
    }
}

pub(crate) struct Dynamics<'a> {
    pub rules: &'a Rules,
    pub springs: &'a [Spring],
    pub fabric: Fabric,
    /// For each particle. A pinned one has 0.
    pub inverse_masses: &'a [f64],
    /// The other forces on each particle, which are held steady through a step.
    pub loads: &'a [Vector3<f64>],
}

impl Dynamics<'_> {
    /// The state that the student's integrator sees is every position, and then every velocity.
    pub fn step(&self, motions: &[Motion], time: f64, dt: f64) -> Result<Vec<Motion>> {
        let count = motions.len();
        let vectors = motions.iter().map(|at| at.position).chain(motions.iter().map(|at| at.velocity));
        let state = DVector::from_vec(vectors.map(<[f64; 3]>::from).collect::<Vec<_>>().into_flattened());
        let force_count = std::cell::Cell::new(count);
        let derivative = |_: f64, state: &DVector<f64>| {
            let vectors = unpack(state);
            let (positions, velocities) = vectors.split_at(count);
            let mut forces = self.rules.spring_forces(positions, velocities, self.springs, &self.fabric);
            force_count.set(forces.len());
            forces.resize(count, Vector3::zeros());
            let mut rates = Vec::with_capacity(2 * count);
            rates.extend_from_slice(&state.as_slice().as_chunks::<3>().0[count..]);
            let each = forces.iter().zip(self.loads).zip(self.inverse_masses);
            rates.extend(each.map(|((force, load), &inverse_mass)| <[f64; 3]>::from((force + load) * inverse_mass)));
            DVector::from_vec(rates.into_flattened())
        };
        let next = self.rules.runge_kutta(&state, time, dt, &derivative);
        let (forces, numbers) = (force_count.get(), next.len());
        ensure!(forces == count, "the rule `spring-forces` returned {forces} forces for {count} particles");
        ensure!(numbers == state.len(), "the rule `runge-kutta` returned {numbers} numbers for {}", state.len());
        let next = unpack(&next);
        Ok(next.iter().zip(&next[count..]).map(|(&position, &velocity)| Motion { position, velocity }).collect())
    }
}

fn unpack(state: &DVector<f64>) -> Vec<Vector3<f64>> {
    state.as_slice().as_chunks::<3>().0.iter().map(|&parts| parts.into()).collect()
}
