//! The pictures that `run --check` shows of rotations.

use authoring::Shape;
use grading::number;
use grading::prelude::*;

use super::rotations::{AxisAngle, Blend, Keys, Model, Pose, Rotation};
use crate::nalgebra::Matrix3;
use crate::{Matrix4, Quaternion};

/// Applies q v q* without normalising, so that a quaternion of the wrong length shows as a bar of the wrong size.
fn matrix_of(q: Quaternion<f64>) -> Matrix4<f64> {
    let image = |axis: usize| (q * Quaternion::from_imag(Vector3::ith(axis, 1.0)) * q.conjugate()).imag();
    Matrix3::from_columns(&[0, 1, 2].map(image)).to_homogeneous()
}

/// An I-bar under `model`, with an arrow along each of its own axes.
fn draw_bar(figure: &mut Figure, model: Matrix4<f64>) {
    for (y, size) in [(0.0, [0.1, 0.9, 0.1]), (1.0, [0.7, 0.1, 0.1]), (-1.0, [0.7, 0.1, 0.1])] {
        let piece = Matrix4::new_nonuniform_scaling(&size.into()).append_translation(&Vector3::new(0.0, y, 0.0));
        figure.solid(Shape::Cube, model * piece, Color::SKY);
    }
    let column = |index: usize| model.column(index).xyz();
    for (axis, name) in ["its x", "its y", "its z"].into_iter().enumerate() {
        figure.arrow(column(3), 1.6 * column(axis), name, Color::SKY);
    }
}

/// The outline of the bar under `model`, for a pose that is given.
fn draw_outline(figure: &mut Figure, model: Matrix4<f64>, name: &str) {
    let corners = [[-0.7, -1.0], [0.7, -1.0], [0.0, -1.0], [0.0, 1.0], [-0.7, 1.0], [0.7, 1.0]];
    figure.line(corners.map(|[x, y]| model.transform_point(&[x, y, 0.0].into()).coords), name, Color::ORANGE);
}

pub fn axis_angle(case: &AxisAngle, turn: &Rotation) -> Figure {
    let mut figure =
        Figure::space(format!("A bar, turned by your quaternion for {} degrees.", number(case.degrees, 4)));
    draw_outline(&mut figure, Matrix4::identity(), "before");
    figure.arrow(-2.0 * case.axis.normalize(), 4.2 * case.axis.normalize(), "axis", Color::GREEN);
    draw_bar(&mut figure, matrix_of(turn.xyzw));
    figure
}

pub fn blend(case: &Blend, turn: &Rotation) -> Figure {
    let mut figure = Figure::space(format!("The segment's two keys, and your rotation at u = {}.", number(case.u, 3)));
    for key in [1, 2] {
        draw_outline(&mut figure, matrix_of(case.keys_xyzw[key]), &format!("keys[{key}]"));
    }
    draw_bar(&mut figure, matrix_of(turn.xyzw));
    figure
}

pub fn model(pose: &Pose, model: &Model) -> Figure {
    let mut figure = Figure::space("A bar at the origin, and where your matrix takes it.");
    draw_outline(&mut figure, Matrix4::identity(), "before");
    figure.arrow(Vector3::zeros(), pose.translation, "translation", Color::GREEN);
    draw_bar(&mut figure, Matrix4::from(model.rows).transpose());
    figure
}

/// The keys lie on one great circle, and are drawn in its plane.
pub fn signs(given: &Keys, chosen: &Keys) -> Figure {
    let mut figure =
        Figure::plane("The keys on their great circle, as given and with your signs. q and −q are opposite.");
    let [before, first, ..] = given.keys_xyzw;
    let across = (first * first.dot(&before) - before).normalize();
    let place = |key: &Quaternion<f64>| Vector2::new(key.dot(&first), key.dot(&across));
    figure.circle([0.0, 0.0], Vector3::z(), 1.0, "", Color::MUTED);
    for (index, (old, new)) in given.keys_xyzw.iter().zip(&chosen.keys_xyzw).enumerate() {
        figure.dot(place(old), &format!("given {index}"), Color::ORANGE);
        figure.arrow([0.0, 0.0], 0.8 * place(new), &format!("keys[{index}]"), Color::SKY);
    }
    figure
}
