//! The pictures that `run --check` shows.

use grading::number;
use grading::prelude::*;

use super::circle::{Case, Crossing, OffPlane};
use super::forces::{BeadCase, SpringCase, SystemCase};
use crate::{Particle, Row};

/// A graph of C against the bead's distance from the centre, with a labelled dot for each result.
fn across_the_wire(radius: f64, results: &[(f64, f64, &str)]) -> Figure {
    let mut figure = Figure::graph("Your C, against the bead's distance from the centre.", "distance (m)", "C");
    figure.line([[0.0, 0.0], [2.0 * radius, 0.0]], "", Color::MUTED);
    figure.dot([radius, 0.0], "the wire", Color::ORANGE);
    for &(distance, c, name) in results {
        figure.line([[distance, 0.0], [distance, c]], "", Color::SKY);
        figure.dot(
            [distance, c],
            &format!("C {name} = {}", number(if c.abs() < 1e-9 { 0.0 } else { c }, 4)),
            Color::SKY,
        );
    }
    figure
}

pub fn crossing(&Case { radius, .. }: &Case, c: &Crossing) -> Figure {
    across_the_wire(
        radius,
        &[(0.5 * radius, c.inside, "inside"), (radius, c.on_wire, "on it"), (2.0 * radius, c.outside, "outside")],
    )
}

pub fn value(case: &Case, c: &f64) -> Figure {
    across_the_wire(case.radius, &[(case.bead.position.norm(), *c, "at the bead")])
}

pub fn row(bead: &Particle, row: &Vector3<f64>) -> Figure {
    let mut figure = Figure::plane("A bead on a circle about the centre, with your row at half of its length.");
    figure.circle([0.0, 0.0], Vector3::z(), bead.position.xy().norm(), "", Color::MUTED);
    figure.arrow(bead.position, bead.velocity / 2.0, "velocity", Color::GREEN);
    figure.arrow(bead.position, row / 2.0, "row", Color::SKY);
    figure.dot(bead.position, "bead", Color::ORANGE);
    figure
}

pub fn off_plane(bead: &Particle, results: &OffPlane) -> Figure {
    let mut figure = Figure::space("A bead, and the same bead with no z. Your results for the two should be equal.");
    let flattened = bead.position.xy().push(0.0);
    figure.circle([0.0, 0.0], Vector3::z(), flattened.norm(), "the wire's plane", Color::MUTED);
    figure.line([flattened, bead.position], "", Color::MUTED);
    for (place, name, result) in
        [(bead.position, "with z", &results.with_z), (flattened, "without z", &results.without_z)]
    {
        figure.dot(place, name, Color::ORANGE);
        match result[..] {
            [x, y, z] => figure.arrow(place, Vector3::new(x, y, z) / 4.0, "row", Color::SKY),
            _ => figure.dot(place, &format!("C = {}", number(result[0], 4)), Color::SKY),
        }
    }
    figure
}

pub fn multiplier(case: &BeadCase, lambda: &f64) -> Figure {
    let mut figure = Figure::space("A bead that is held to a surface, and the constraint force that your λ gives.");
    // Feedback makes forces that would dwarf the other arrows.
    let (bead, metres_per_newton) = (Vector3::zeros(), 1.0 / (3.0 + case.feedback.k_s));
    figure.surface(bead, case.j, "where C is constant");
    figure.arrow(bead, case.j.normalize(), "J", Color::GREEN);
    figure.arrow(bead, case.velocity / 2.0, "velocity", Color::YELLOW);
    if case.force != Vector3::zeros() {
        figure.arrow(bead, metres_per_newton * case.force, "force", Color::PINK);
    }
    figure.arrow(
        bead,
        metres_per_newton * lambda * case.j,
        &format!("λ J, with λ = {}", number(*lambda, 4)),
        Color::SKY,
    );
    figure.dot(bead, "bead", Color::ORANGE);
    figure
}

pub fn right_side(toy: &SystemCase, b: &[f64]) -> Figure {
    const AXES: &[&str] = &["x0", "y0", "z0", "x1", "y1", "z1"];
    const ROWS: &[&str] = &["row 0", "row 1", "row 2"];
    let mut figure = Figure::table("The system that you are given, and your b. What is expected is in brackets.");
    figure.matrix("j", &toy.j, AXES);
    // Only what this case has is shown, so that the numbers have room.
    let is_used = |numbers: &[f64]| numbers.iter().any(|&number| number != 0.0);
    if is_used(&toy.j_dot[0]) {
        figure.matrix("j_dot", &toy.j_dot, AXES);
    }
    for (name, numbers) in [("velocities", &toy.velocities), ("forces", &toy.forces)] {
        if is_used(numbers) {
            figure.matrix(name, std::slice::from_ref(numbers), AXES);
        }
    }
    figure.matrix("b", &[b.to_vec()], ROWS);
    figure
}

pub fn mouse_spring(SpringCase { particle, spring }: &SpringCase, force: &Vector3<f64>) -> Figure {
    let mut figure = Figure::space("A particle on the mouse's spring, and the force that you put on it.");
    figure.spring(spring.mouse, particle.position, Color::MUTED);
    figure.dot(spring.mouse, "mouse", Color::GREEN);
    figure.dot(particle.position, "particle", Color::ORANGE);
    figure.arrow(particle.position, particle.velocity / 2.0, "velocity", Color::YELLOW);
    figure.arrow(particle.position, force / (2.0 * spring.stiffness), "force", Color::SKY);
    figure
}

/// Each block of J as an arrow from its particle, and each of its rate as another from that arrow's tip.
pub fn rows(particles: &[Particle], rows: &[Row]) -> Figure {
    let mut figure = Figure::space("The tied particles, with your blocks of `j` and, from their tips, of `j_dot`.");
    figure.line(particles.iter().map(|particle| particle.position), "", Color::MUTED);
    for (k, particle) in particles.iter().enumerate() {
        figure.dot(particle.position, &format!("particle {k}"), Color::ORANGE);
        for row in rows {
            figure.arrow(particle.position, row.j[k], &format!("j[{k}]"), Color::SKY);
            let name = if row.j_dot[k].norm() > 1e-6 { format!("j_dot[{k}]") } else { String::new() };
            figure.arrow(particle.position + row.j[k], row.j_dot[k], &name, Color::GREEN);
        }
    }
    figure
}
