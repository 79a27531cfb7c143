//! The checks that `grade` runs, and the hints that `hint` gives.

mod bunny;
mod elastic;
mod extra;
mod pendulums;
mod rotations;
mod splines;

use grading::Task;

use crate::Rules;

pub fn tasks() -> Vec<Task<Rules>> {
    vec![
        pendulums::single(),
        pendulums::double(),
        elastic::task(),
        splines::segment(),
        splines::catmull_rom(),
        rotations::quaternion(),
        rotations::shortest_signs(),
        rotations::blend(),
        rotations::model_matrix(),
        bunny::segment(),
        bunny::blend(),
        extra::pendulum::task(),
        extra::floor::contact(),
        extra::floor::damping(),
        extra::guard::task(),
        extra::stability::task(),
        extra::implicit::task(),
    ]
}

/// Stands in for the student's spline, so that a mistake there is not charged again. It passes through the middle two
/// values as a spline does, and weighs the four differently enough to show a mix-up.
fn stand_in_spline([before, start, end, after]: [f64; 4], u: f64) -> f64 {
    start + (end - start) * u * u + (0.7 * start - 0.3 * before - 0.4 * after) * u * (1.0 - u)
}
