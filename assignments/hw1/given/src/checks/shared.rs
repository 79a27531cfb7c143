//! What several files of checks need.

use grading::prelude::*;

/// A unit vector at right angles to `normal`.
pub fn tangent(normal: Vector3<f64>, random: &mut Random) -> Vector3<f64> {
    normal.cross(&random.direction()).normalize()
}

/// Draws a piece of the plane through `point`.
pub fn draw_plane(canvas: &mut Canvas, point: Vector3<f64>, normal: Vector3<f64>) {
    (1..=4).for_each(|ring| canvas.circle(point, normal, 0.5 * f64::from(ring), Color::MUTED, 1.0));
}
