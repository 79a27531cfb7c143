//! The pictures that `run --check` shows of particles and bakes.

use grading::number;
use grading::prelude::*;

use super::baking::{Frame, LookUpCase, NEW, StoreCase, Stored};
use super::particles::{DragCase, GravityCase, StepCase, StepResult};

pub fn gravity(case: &GravityCase, force: &Vector3<f64>) -> Figure {
    let mut figure = Figure::space("A particle, and the force that you put on it.");
    figure.dot(Vector3::zeros(), &format!("{} kg", number(case.particle.mass, 3)), Color::ORANGE);
    figure.arrow(Vector3::zeros(), *force, &format!("force of {} N", number(force.norm(), 4)), Color::SKY);
    figure
}

pub fn drag(case: &DragCase, force: &Vector3<f64>) -> Figure {
    let mut figure = Figure::space("A particle in the wind, and the drag that you put on it.");
    let particle = Vector3::zeros();
    figure.dot(particle, "particle", Color::ORANGE);
    figure.arrow(particle, case.particle.velocity, "velocity", Color::ORANGE);
    figure.arrow(particle, case.wind, "wind", Color::GREEN);
    figure.arrow(particle, force / 4.0, &format!("drag of {} N", number(force.norm(), 4)), Color::SKY);
    figure
}

pub fn step(case: &StepCase, end: &StepResult) -> Figure {
    let mut figure = Figure::space("One step of a particle. The arrows are its velocities.");
    let start = case.particle;
    let foot = Vector3::new(start.position.x, case.ground.height, start.position.z);
    // A ground that is far below would make the step too small to see.
    if (start.position - foot).norm() < 3.0 * start.velocity.norm() * case.dt {
        figure.surface(foot, Vector3::y(), "ground");
        figure.line([foot, start.position], "", Color::MUTED);
    }
    figure.line([start.position, end.position], "", Color::SKY.faded(0.5));
    figure.dot(start.position, "start", Color::ORANGE);
    figure.arrow(start.position, start.velocity * case.dt / 2.0, "start velocity", Color::ORANGE);
    figure.dot(end.position, "end", Color::SKY);
    figure.arrow(end.position, end.velocity * case.dt / 2.0, "end velocity", Color::SKY);
    figure
}

/// A frame as a bar that begins at `height`.
fn draw_frame(figure: &mut Figure, frame: &Frame, height: f64, label: &str) {
    let color = if frame.age == NEW { Color::GREEN } else { Color::BLUE };
    figure.rectangle([frame.start, height], [frame.end, height + 0.8], label, color.faded(0.6));
}

pub fn bake(case: &StoreCase, stored: &Stored) -> Figure {
    let caption = "From the top: the bake before, the new frame, and your bake afterwards, with a line for each index.";
    let mut figure = Figure::graph(caption, "time (s)", "");
    for (index, frame) in case.bake.iter().enumerate() {
        draw_frame(&mut figure, frame, 2.6, &format!("old {index}"));
    }
    draw_frame(&mut figure, &case.frame, 1.6, "new");
    for (index, frame) in stored.bake.iter().enumerate().take(12) {
        draw_frame(&mut figure, frame, -(index as f64), &format!("bake[{index}]"));
    }
    figure
}

pub fn look_up(case: &LookUpCase, found: &Option<usize>) -> Figure {
    let mut figure = Figure::graph("The frames of a bake, and the one that you find for the time.", "time (s)", "");
    for (index, frame) in case.bake.iter().enumerate() {
        draw_frame(&mut figure, frame, 0.0, &format!("frame {index}"));
    }
    figure.line([[case.time, -0.5], [case.time, 2.0]], "time", Color::ORANGE);
    match found.and_then(|index| Some((index, case.bake.get(index)?))) {
        Some((index, frame)) => {
            figure.dot([(frame.start + frame.end) / 2.0, 1.1], &format!("Some({index})"), Color::SKY)
        }
        None => figure.dot([case.time, -1.0], &format!("{found:?}"), Color::SKY),
    }
    figure
}
