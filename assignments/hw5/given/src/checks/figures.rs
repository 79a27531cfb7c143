//! The pictures that `run --check` shows of a body's motion.

use grading::number;
use grading::prelude::*;

use super::motion::{Drift, Loaded, Momenta, WithMomenta, WithRates};
use super::shared::draw_body;
use crate::{Coordinates, Quaternion, UnitQuaternion};

const SIZE: Vector3<f64> = Vector3::new(2.0, 0.8, 1.4);

/// A body at the origin, with an arrow for each named vector. The last is the result, and the others are given.
fn body_with(caption: &str, orientation: Quaternion<f64>, arrows: &[(&str, Vector3<f64>)]) -> Figure {
    let mut figure = Figure::space(caption);
    draw_body(&mut figure, Vector3::zeros(), UnitQuaternion::new_normalize(orientation), SIZE);
    for (index, &(name, vector)) in arrows.iter().enumerate() {
        let color =
            if index + 1 == arrows.len() { Color::SKY } else { [Color::GREEN, Color::PINK, Color::YELLOW][index % 3] };
        if vector != Vector3::zeros() || color == Color::SKY {
            figure.arrow(Vector3::zeros(), vector, name, color);
        }
    }
    figure
}

/// The turn in the world's axes that a `rate` of the `orientation` makes, and the rate at which it changes its length.
fn turn_and_growth(rate: Quaternion<f64>, orientation: Quaternion<f64>) -> (Vector3<f64>, f64) {
    let relative = rate * orientation.conjugate();
    (2.0 * relative.imag(), relative.w)
}

pub fn velocity(WithMomenta { state, body }: &WithMomenta, velocity: &Vector3<f64>) -> Figure {
    let caption = format!("A body of {} kg, its momentum, and your rate of its position.", number(body.mass, 3));
    body_with(&caption, *state.orientation, &[("momentum", state.momentum / 2.0), ("velocity", velocity / 2.0)])
}

pub fn turning(WithMomenta { state, .. }: &WithMomenta, rate: &Quaternion<f64>) -> Figure {
    let caption = "A body, its angular momentum, and the angular velocity that your rate of its orientation means.";
    let (omega, _) = turn_and_growth(*rate, *state.orientation);
    body_with(caption, *state.orientation, &[("L", state.angular_momentum / 3.0), ("ω", omega)])
}

pub fn momenta(case: &WithRates, found: &Momenta) -> Figure {
    let (omega, _) = turn_and_growth(case.rate.orientation, case.pose.orientation);
    let arrows = [("velocity", case.rate.position), ("ω", omega), ("L", found.angular_momentum / 4.0)];
    let mut figure =
        body_with("A moving body, and your two momenta at a quarter of their lengths.", case.pose.orientation, &arrows);
    figure.arrow(Vector3::zeros(), found.momentum / 4.0, "P", Color::SKY);
    figure
}

pub fn pose(case: &WithRates, found: &Coordinates) -> Figure {
    let mut figure =
        Figure::space("The body, and its axes as your pose has them. A quaternion that is too long stretches them.");
    draw_body(&mut figure, case.pose.position, UnitQuaternion::new_normalize(case.pose.orientation), SIZE);
    for (axis, name) in ["its x", "its y", "its z"].into_iter().enumerate() {
        let turned = found.orientation * Quaternion::from_imag(Vector3::ith(axis, 1.5)) * found.orientation.conjugate();
        figure.arrow(found.position, turned.imag(), name, Color::SKY);
    }
    figure
}

pub fn drift(case: &WithRates, drift: &Drift) -> Figure {
    let caption =
        "Your result with a unit q, and with q a thousandth longer. Their difference is drawn 100 times too large.";
    let scale = 3.0 / drift.with_unit_q.norm().max(1e-9);
    let longer = drift.with_unit_q.lerp(&drift.with_longer_q, 100.0);
    body_with(
        caption,
        case.pose.orientation,
        &[("with a unit q", scale * drift.with_unit_q), ("with a longer q", scale * longer)],
    )
}

pub fn linear(Loaded { motion, load }: &Loaded, acceleration: &Vector3<f64>) -> Figure {
    let caption = format!("A body of {} kg, the force on it, and your acceleration.", number(motion.body.mass, 3));
    body_with(&caption, motion.pose.orientation, &[("force", load.force / 2.0), ("acceleration", acceleration / 2.0)])
}

pub fn angular(Loaded { motion, load }: &Loaded, second_rate: &Quaternion<f64>) -> Figure {
    let (omega, _) = turn_and_growth(motion.rate.orientation, motion.pose.orientation);
    let (angular_acceleration, growth) = turn_and_growth(*second_rate, motion.pose.orientation);
    let caption =
        "A body under a torque, and the angular acceleration that your result means. Its part along q is in the label.";
    let name = format!("angular acceleration; {} along q", number(if growth.abs() < 1e-9 { 0.0 } else { growth }, 3));
    body_with(
        caption,
        motion.pose.orientation,
        &[("torque", load.torque / 3.0), ("ω", omega), (&name, angular_acceleration)],
    )
}
