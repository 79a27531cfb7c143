//! The numbers that the scenes report about their water.

use super::{DENSITY, Water};
use crate::{Particle, Vector2};

/// How many particles a thread measures at a time.
const PIECE: usize = 1536;

impl Water {
    pub fn greatest_speed(&self) -> f64 {
        let greatest =
            |piece: &[Particle]| piece.iter().map(|particle| particle.velocity.norm_squared()).fold(0.0, f64::max);
        parallel::map(self.particles.chunks(PIECE), greatest).into_iter().fold(0.0, f64::max).sqrt()
    }

    /// The kinetic and potential energy for each metre of depth, as the tank sees it (J/m).
    pub fn energy(&self, gravity: f64) -> f64 {
        let per_kilogram = |Particle { position, velocity, .. }: &Particle| {
            0.5 * velocity.norm_squared() + gravity * (position.y - self.dx())
        };
        let sums = parallel::map(self.particles.chunks(PIECE), |piece| piece.iter().map(per_kilogram).sum::<f64>());
        DENSITY * self.fill.particle_area * sums.iter().sum::<f64>()
    }

    /// The mean pressure on the floor, which is half a cell beneath the lowest centres (Pa).
    pub fn floor_pressure(&self) -> f64 {
        let (pressure, inner) = (&self.pressure, self.pressure.columns - 2);
        (1..=inner).map(|i| 1.5 * pressure[(i, 1)] - 0.5 * pressure[(i, 2)]).sum::<f64>() / inner as f64
    }

    /// How many particles are in a wall or in the obstacle.
    pub fn count_outside(&self) -> usize {
        let (low, high) = (Vector2::repeat(self.dx()), self.size().add_scalar(self.dx()));
        let is_free = |point: Vector2<f64>| {
            point >= low && point <= high && !self.obstacle.is_some_and(|obstacle| obstacle.holds(point))
        };
        let count = |piece: &[Particle]| piece.iter().filter(|particle| !is_free(particle.position)).count();
        parallel::map(self.particles.chunks(PIECE), count).iter().sum()
    }
}
