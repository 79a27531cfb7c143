//! Where a toy's particles are, and how they move.

use numerics::nalgebra::Vector2;
use serde::{Deserialize, Serialize};

use crate::{DVector, Particle};

/// The positions q and velocities q̇, with three entries for each particle.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct State {
    pub positions: DVector<f64>,
    pub velocities: DVector<f64>,
}

impl State {
    pub fn at_rest(places: &[Vector2<f64>]) -> Self {
        let positions: Vec<_> = places.iter().flat_map(|place| [place.x, place.y, 0.0]).collect();
        Self { velocities: DVector::zeros(positions.len()), positions: positions.into() }
    }

    pub fn motion(&self) -> Motion<'_> {
        Motion::new(&self.positions, &self.velocities)
    }

    /// Where each particle is in the plane.
    pub fn places(&self) -> Vec<Vector2<f64>> {
        self.motion().positions.iter().map(|&[x, y, _]| Vector2::new(x, y)).collect()
    }
}

/// A state, or one that the integrator is sampling, seen particle by particle.
#[derive(Debug, Clone, Copy)]
pub struct Motion<'a> {
    pub positions: &'a [[f64; 3]],
    pub velocities: &'a [[f64; 3]],
}

impl<'a> Motion<'a> {
    pub fn new(positions: &'a DVector<f64>, velocities: &'a DVector<f64>) -> Self {
        Self { positions: positions.as_slice().as_chunks().0, velocities: velocities.as_slice().as_chunks().0 }
    }

    #[inline]
    pub fn particle(&self, index: usize) -> Particle {
        Particle { position: self.positions[index].into(), velocity: self.velocities[index].into() }
    }

    #[inline]
    pub fn place(&self, index: usize) -> Vector2<f64> {
        let [x, y, _] = self.positions[index];
        Vector2::new(x, y)
    }
}
