//! The pictures that `run --check` shows.

use grading::number;
use grading::prelude::*;

use super::hops::{Fall, Landing, Outcome, PointOfHop};
use super::lists::{ConeLayout, Spiral, SquashCase};
use crate::Hop;

/// Points along a hop, for a picture of its path.
fn path_of(hop: Hop) -> impl Iterator<Item = Vector3<f64>> {
    (-16..=16).map(move |step| {
        let from_middle = f64::from(step) / 16.0;
        hop.start.lerp(&hop.end, (1.0 + from_middle) / 2.0) + hop.height * (1.0 - from_middle.powi(2)) * Vector3::y()
    })
}

pub fn hang_time(fall: &Fall, time: &f64) -> Figure {
    let mut figure = Figure::graph("The ball's height, over the time that you give its hop.", "t (s)", "y (m)");
    let landing = Vector3::new(*time, 0.0, 0.0);
    figure.curve(path_of(Hop { start: Vector3::zeros(), end: landing, height: fall.height }), "", Color::SKY);
    figure.dot(landing, &format!("landing at {} s", number(*time, 4)), Color::SKY);
    figure
}

pub fn arc(PointOfHop { hop, u }: &PointOfHop, ball: &Vector3<f64>) -> Figure {
    let mut figure = Figure::space(format!("A hop, and where you put the ball at u = {}.", number(*u, 3)));
    figure.surface(hop.start, Vector3::y(), "ground");
    figure.line(path_of(*hop), "", Color::MUTED);
    figure.dot(hop.start, "start", Color::ORANGE);
    figure.dot(hop.end, "end", Color::ORANGE);
    figure.ball(*ball, 0.15, "ball", Color::SKY);
    figure
}

pub fn next_hop(case: &Landing, next: &Option<Hop>) -> Figure {
    let mut figure = Figure::space("A hop, and the one that you make follow it.");
    figure.surface(case.hop.start, Vector3::y(), "ground");
    figure.line(path_of(case.hop), "", Color::ORANGE);
    figure.dot(case.hop.start, "hop.start", Color::ORANGE);
    if let Some(next) = next {
        figure.curve(path_of(*next), "", Color::SKY);
        figure.dot(next.start, "start", Color::SKY);
        figure.dot(next.end, "end", Color::SKY);
    }
    figure
}

pub fn goes_on(case: &Landing, outcome: &Outcome) -> Figure {
    let caption = format!("Does another hop follow this one? The restitution is {}.", number(case.restitution, 3));
    let mut figure = Figure::graph(caption, "", "y (m)");
    figure.line(path_of(Hop { start: Vector3::zeros(), end: Vector3::x(), ..case.hop }), "", Color::ORANGE);
    figure.line([[0.0, case.lowest], [2.0, case.lowest]], "lowest", Color::MUTED);
    if outcome.is_some {
        figure.arrow([1.0, 0.0], [0.3, case.hop.height / 4.0], "Some: it hops on", Color::SKY);
    } else {
        figure.dot([1.0, 0.0], "None: it stops", Color::SKY);
    }
    figure
}

pub fn nearest_cone(case: &ConeLayout, nearest: &Option<usize>) -> Figure {
    let mut figure = Figure::space("The ball, its heading, and the cone that you choose.");
    figure.arrow(case.position, 1.5 * case.heading.normalize(), "heading", Color::GREEN);
    figure.dot(case.position, "ball", Color::INK);
    // A distant cone is drawn nearer, so that the others can still be told apart.
    let place = |cone: &Vector3<f64>| case.position + (cone - case.position).cap_magnitude(10.0);
    for (index, cone) in case.cones.iter().enumerate() {
        figure.dot(place(cone), &format!("cone {index}"), Color::ORANGE);
    }
    match nearest.and_then(|index| case.cones.get(index)) {
        Some(cone) => figure.curve([case.position, place(cone)], "choice", Color::SKY),
        None => figure.ball(case.position, 0.3, "None", Color::SKY.faded(0.5)),
    }
    figure
}

pub fn squash(case: &SquashCase, points: &[Vector3<f64>]) -> Figure {
    let mut figure = Figure::space(format!("Each point, and where a factor of {} takes it.", number(case.factor, 3)));
    figure.surface(case.foot, Vector3::y(), "");
    figure.dot(case.foot, "foot", Color::INK);
    for (index, (before, after)) in case.points.iter().zip(points).enumerate() {
        figure.line([case.foot, *before], "", Color::MUTED);
        figure.dot(*before, &format!("point {index}"), Color::ORANGE);
        figure.arrow(*before, after - before, &format!("new point {index}"), Color::SKY);
    }
    figure
}

pub fn path_length(spiral: &Spiral, length: &f64) -> Figure {
    let mut figure = Figure::space(format!("A path in {} pieces, and your length laid out straight.", spiral.pieces));
    let corners = |count: usize| (0..=count).map(move |corner| spiral.at(corner as f64 / count as f64));
    figure.line(corners(100), "", Color::MUTED);
    figure.curve(corners(spiral.pieces), "u = 1", Color::ORANGE);
    corners(spiral.pieces).for_each(|corner| figure.speck(corner, Color::INK));
    figure.dot(spiral.at(0.0), "u = 0", Color::ORANGE);
    figure.arrow(spiral.at(0.0), -length * Vector3::x(), &format!("length {}", number(*length, 5)), Color::SKY);
    figure
}
