//! Task 1: reading a field between its samples, and carrying it along the flow.

use given::*;

/// The value of `field` at `point`, by bilinear interpolation between the four samples around it.
///
/// Where the samples are depends on `field.stagger`. A point beyond the outermost samples, however far, is first moved
/// to the nearest point of the rectangle that they span. See "Sampling".
pub fn sample(field: &Field, point: Vector2<f64>) -> f64 {
    // TODO(sample): find the four samples around the point, and blend them.
    todo!("sample")
}

/// Where the fluid that is now at `point` was `dt` seconds ago.
///
/// `velocity` is the velocity at `point`, and `velocity_at(p)` gives it at any other point. Use the midpoint method, or
/// another of second order or better. `dt` may be negative. See "Advection".
pub fn trace_back(point: Vector2<f64>, velocity: Vector2<f64>, velocity_at: VelocityAt, dt: f64) -> Vector2<f64> {
    // TODO(trace-back): follow the flow backwards for one step.
    todo!("trace-back")
}

/// The field a step later, when the fluid at sample (i, j) has come from the point `departures[(i, j)]`.
///
/// `sample(&field, point)` reads any field at any point. See "Advection".
pub fn advect(old: &Field, departures: &Field<Vector2<f64>>, sample: Sampler) -> Field {
    // TODO(advect): give each sample the value that its fluid brings with it.
    todo!("advect")
}
