//! Task 1: reading a field between its samples, and carrying it along the flow.

use given::*;

/// The value of `field` at `point`, by bilinear interpolation between the four samples around it.
///
/// Where the samples are depends on `field.stagger`. A point beyond the outermost samples, however far, is first moved
/// to the nearest point of the rectangle that they span. See "Sampling".
pub fn sample(field: &Field, point: Vector2<f64>) -> f64 {
    // SOLUTION(sample): find the four samples around the point, and blend them.
    let place = point / field.dx - field.stagger.offset();
    // A cast rounds down, and takes a negative number to 0. With the clamp, that deals with points beyond the edge.
    let split = |coordinate: f64, count: usize| {
        let index = (coordinate as u32).min((count - 2) as u32);
        (index as usize, (coordinate - f64::from(index)).clamp(0.0, 1.0))
    };
    let ((i, s), (j, t)) = (split(place.x, field.columns), split(place.y, field.rows));
    let [lower_left, lower_right, upper_left, upper_right] = field.square(i, j);
    let lower = (1.0 - s) * lower_left + s * lower_right;
    let upper = (1.0 - s) * upper_left + s * upper_right;
    (1.0 - t) * lower + t * upper
    // END SOLUTION
}

/// Where the fluid that is now at `point` was `dt` seconds ago.
///
/// `velocity` is the velocity at `point`, and `velocity_at(p)` gives it at any other point. Use the midpoint method, or
/// another of second order or better. `dt` may be negative. See "Advection".
pub fn trace_back(point: Vector2<f64>, velocity: Vector2<f64>, velocity_at: VelocityAt, dt: f64) -> Vector2<f64> {
    // SOLUTION(trace-back): follow the flow backwards for one step.
    let halfway = point - 0.5 * dt * velocity;
    point - dt * velocity_at(halfway)
    // END SOLUTION
}

/// The field a step later, when the fluid at sample (i, j) has come from the point `departures[(i, j)]`.
///
/// `sample(&field, point)` reads any field at any point. See "Advection".
pub fn advect(old: &Field, departures: &Field<Vector2<f64>>, sample: Sampler) -> Field {
    // SOLUTION(advect): give each sample the value that its fluid brings with it.
    old.with_values(|i, j| sample(old, departures[(i, j)]))
    // END SOLUTION
}
