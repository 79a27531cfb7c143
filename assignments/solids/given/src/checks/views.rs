//! The pictures of the checks' cases. Each function returns the points at which errors are drawn.

use authoring::Align;
use grading::prelude::*;
use numerics::mesh::bounds;

use crate::{Corners, Matrix3, Particle};

pub type Points = Vec<Vector3<f64>>;

/// A view that holds some points, with room around them for arrows.
pub fn around(points: impl IntoIterator<Item = Vector3<f64>>) -> Camera {
    let (low, high) = bounds(points);
    Camera::orbit((low + high) / 2.0, 1.7 * (high - low).norm().max(2.0) + 1.5)
}

pub fn around_origin<C>(_: &C) -> Camera {
    Camera::orbit([0.3, 0.3, 0.0], 8.0)
}

pub fn point(canvas: &mut Canvas, at: Vector3<f64>, name: &str, color: Color) -> Vector3<f64> {
    canvas.dot(at, 12.0, color);
    canvas.label(at, name, color, Align::Above);
    at
}

/// A named arrow. It returns the tip.
pub fn arrow(canvas: &mut Canvas, from: Vector3<f64>, vector: Vector3<f64>, name: &str, color: Color) -> Vector3<f64> {
    canvas.arrow(from, vector, color);
    canvas.label(from + vector, name, color, Align::Right);
    from + vector
}

/// A number, as a bar that stands on `foot`. A value of `unit` is about a metre tall, and no value is over two.
pub fn bar(canvas: &mut Canvas, foot: Vector3<f64>, name: &str, value: f64, unit: f64) -> Vector3<f64> {
    let top = foot + 2.0 * value / (unit + value.abs()) * Vector3::y();
    canvas.line(foot, top, Color::GREEN, 12.0);
    canvas.label(top, format!(" {name} = {}", grading::number(value, 4)), Color::GREEN, Align::Right);
    top
}

pub fn tetrahedron(canvas: &mut Canvas, corners: &Corners, name: &str, color: Color) {
    for (a, corner) in corners.iter().enumerate() {
        corners[..a].iter().for_each(|&other| canvas.line(*corner, other, color, 2.0));
        canvas.dot(*corner, 9.0, color);
        canvas.label(*corner, format!("{name}{a}"), color, Align::Left);
    }
}

/// The unit cube about the origin, and what `f` makes of it.
pub fn deformed_cube(canvas: &mut Canvas, f: &Matrix3<f64>) {
    canvas.wire_box([-0.5; 3], [0.5; 3], Color::MUTED, 1.0);
    canvas.label([-0.5, -0.5, 0.5], "at rest", Color::MUTED, Align::Below);
    canvas.transformed(f.to_homogeneous(), |canvas| {
        canvas.wire_box([-0.5; 3], [0.5; 3], Color::SKY, 2.5);
        canvas.label([-0.5, 0.5, -0.5], "deformed by F", Color::SKY, Align::Above);
    });
}

/// A matrix's columns, shrunk by `unit`, as arrows from the faces of the deformed cube on which they act.
pub fn columns_on_cube(canvas: &mut Canvas, f: &Matrix3<f64>, matrix: &Matrix3<f64>, name: &str, unit: f64) -> Points {
    deformed_cube(canvas, f);
    let column = |axis: usize| {
        let name = format!("column {axis} of {name}");
        arrow(canvas, f.column(axis) / 2.0, matrix.column(axis) / unit, &name, Color::nth(axis + 1))
    };
    (0..3).map(column).collect()
}

/// Particles in a row, before and after their moves.
pub fn projected(canvas: &mut Canvas, particles: &[Particle], moves: &[Vector3<f64>]) -> Points {
    let after: Points = particles.iter().zip(moves).map(|(particle, shift)| particle.position + shift).collect();
    canvas.polyline(particles.iter().map(|particle| particle.position), Color::MUTED, 1.5);
    canvas.polyline(after.iter().copied(), Color::SKY, 3.0);
    for (index, (particle, &end)) in particles.iter().zip(&after).enumerate() {
        let name = match particle.inverse_mass {
            0.0 => format!("x{index}, pinned"),
            inverse => format!("x{index}, w = {}", grading::number(inverse, 2)),
        };
        point(canvas, particle.position, &name, Color::INK);
        canvas.arrow(particle.position, end - particle.position, Color::GREEN);
        canvas.dot(end, 12.0, Color::SKY);
    }
    if let Some(&last) = after.last().filter(|_| moves.iter().any(|shift| shift.norm() > 0.0)) {
        canvas.label(last, "after the move", Color::SKY, Align::Below);
    }
    after
}
