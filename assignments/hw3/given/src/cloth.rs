//! What the cloth rules work on, and how the particle library calls them.

use authoring::{Result, ensure};
use numerics::nalgebra::{DVector, Vector3};
use particles::{Element, Motion};
use serde::{Deserialize, Serialize};

use crate::Rules;

/// A function that gives the rate of change of a state at a time.
pub type Derivative<'a> = &'a dyn Fn(f64, &DVector<f64>) -> DVector<f64>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum SpringKind {
    /// A spring to the next particle in a row or column.
    Structural,
    /// A spring along a diagonal of a cell.
    Shear,
    /// A spring to the next but one in a row or column.
    Bend,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Spring {
    /// The indices of two particles.
    pub ends: [usize; 2],
    pub kind: SpringKind,
    /// The length at which it exerts no force (m).
    pub rest_length: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Fabric {
    /// The stiffnesses of structural, shear and bend springs (N/m).
    pub stiffnesses: [f64; 3],
    /// A spring's damping coefficient over its stiffness (s).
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

/// Asks the student's rule for the springs' force on each particle.
pub(crate) fn spring_forces(
    rules: &Rules,
    sheet: &[Element],
    springs: &[Spring],
    fabric: &Fabric,
) -> Result<Vec<Vector3<f64>>> {
    let positions: Vec<_> = sheet.iter().map(|element| element.state.position).collect();
    let velocities: Vec<_> = sheet.iter().map(|element| element.state.velocity).collect();
    let forces = rules.spring_forces(&positions, &velocities, springs, fabric);
    let (found, count) = (forces.len(), sheet.len());
    ensure!(found == count, "the rule `spring-forces` returned {found} forces for {count} particles");
    Ok(forces)
}

/// Takes one step of the student's integrator. The state that it sees is every position, and then every velocity.
pub(crate) fn runge_kutta(
    rules: &Rules,
    motions: &[Motion],
    accelerations: &dyn Fn(&[Motion]) -> Vec<Vector3<f64>>,
    time: f64,
    dt: f64,
) -> Result<Vec<Motion>> {
    let state = pack(motions.iter().map(|motion| motion.position), motions.iter().map(|motion| motion.velocity));
    let derivative = |_: f64, state: &DVector<f64>| {
        let trial = unpack(state);
        pack(trial.iter().map(|motion| motion.velocity), accelerations(&trial).into_iter())
    };
    let next = rules.runge_kutta(&state, time, dt, &derivative);
    ensure!(next.len() == state.len(), "the rule `runge-kutta` returned {} numbers for {}", next.len(), state.len());
    Ok(unpack(&next))
}

fn pack(first: impl Iterator<Item = Vector3<f64>>, second: impl Iterator<Item = Vector3<f64>>) -> DVector<f64> {
    let triples: Vec<[f64; 3]> = first.chain(second).map(Into::into).collect();
    triples.into_flattened().into()
}

fn unpack(state: &DVector<f64>) -> Vec<Motion> {
    let (triples, _) = state.as_slice().as_chunks::<3>();
    let (positions, velocities) = triples.split_at(triples.len() / 2);
    positions.iter().zip(velocities).map(|(&q, &v)| Motion { position: q.into(), velocity: v.into() }).collect()
}
