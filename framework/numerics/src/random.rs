//! Seeded random numbers.

use std::ops::Range;

use nalgebra::{SVector, Vector3};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};

/// Seeded random numbers that are the same on every platform, and can be stored in a scene's state.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Random(Pcg64Mcg);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// A stream of its own for each `name`, so that adding one user of a seed does not disturb the others.
    pub fn named(seed: u64, name: &str) -> Self {
        name.bytes().fold(Self::new(seed), |mut random, byte| Self::new(random.bits() ^ u64::from(byte)))
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Draws a number uniformly from `0.0..1.0`.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Draws a number uniformly from `range`.
    #[inline]
    pub fn range(&mut self, range: Range<f64>) -> f64 {
        range.start + (range.end - range.start) * self.unit()
    }

    /// A magnitude in `range` with either sign: a value that is safely not zero.
    pub fn signed(&mut self, range: Range<f64>) -> f64 {
        let magnitude = self.range(range);
        if self.unit() < 0.5 { -magnitude } else { magnitude }
    }

    /// A whole number in `range`, which must not be empty.
    pub fn index(&mut self, range: Range<usize>) -> usize {
        assert!(!range.is_empty(), "cannot choose from the empty range {range:?}");
        range.start + (self.unit() * range.len() as f64) as usize
    }

    /// A vector whose components are each uniform in `range`.
    pub fn vector<const N: usize>(&mut self, range: Range<f64>) -> SVector<f64, N> {
        SVector::from_fn(|_, _| self.range(range.clone()))
    }

    /// A unit vector, uniform over the sphere.
    pub fn direction(&mut self) -> Vector3<f64> {
        loop {
            let candidate: Vector3<f64> = self.vector(-1.0..1.0);
            if (1e-6..=1.0).contains(&candidate.norm_squared()) {
                return candidate.normalize();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn streams_repeat_and_differ_by_seed_and_name() {
        let first = |seed, name| Random::named(seed, name).bits();
        assert_eq!(first(1, "a"), first(1, "a"));
        assert_ne!(first(1, "a"), first(2, "a"));
        assert_ne!(first(1, "ab"), first(1, "ba"));
    }

    #[test]
    fn directions_have_the_moments_of_a_uniform_sphere() {
        let mut random = Random::new(7);
        let samples: Vec<_> = (0..20_000).map(|_| random.direction()).collect();
        let mean = samples.iter().sum::<Vector3<f64>>() / 20_000.0;
        let fourth_moment = samples.iter().map(|d| d.x.powi(4)).sum::<f64>() / 20_000.0;
        assert!(mean.norm() < 0.02);
        assert!((fourth_moment - 0.2).abs() < 0.006);
    }
}
