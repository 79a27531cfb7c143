//! What several files of checks need.

use grading::prelude::*;

/// A unit vector at right angles to `normal`.
pub fn tangent(normal: Vector3<f64>, random: &mut Random) -> Vector3<f64> {
    normal.cross(&random.direction()).normalize()
}
