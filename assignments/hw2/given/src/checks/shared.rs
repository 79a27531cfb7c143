//! What several files of checks need.

use grading::prelude::*;

use crate::Particle;

/// No component is near zero, where a missing term would not show. The scenes are flat, but the checks are not.
pub fn vector(random: &mut Random) -> Vector3<f64> {
    Vector3::from_fn(|_, _| random.signed(0.3..2.0))
}

pub fn particle(random: &mut Random) -> Particle {
    Particle { position: vector(random), velocity: vector(random) }
}
