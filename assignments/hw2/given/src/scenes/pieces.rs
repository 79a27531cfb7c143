//! Draws a toy's particles and constraints.

use std::f64::consts::TAU;

use authoring::prelude::*;

use crate::dynamics::{Report, Trouble};
use crate::toy::{Constraint, Toy, heading};

/// Larger toys go without numbers on their particles.
const MAX_NUMBERED: usize = 40;
const DARK: Color = Color::hex(0x14181f);

/// Something that can be clicked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Piece {
    Particle(usize),
    Constraint(usize),
}

impl Piece {
    pub fn from_id(id: usize) -> Self {
        if id.is_multiple_of(2) { Self::Particle(id / 2) } else { Self::Constraint(id / 2) }
    }

    fn id(self) -> usize {
        match self {
            Self::Particle(index) => 2 * index,
            Self::Constraint(index) => 2 * index + 1,
        }
    }
}

pub fn trouble_color(trouble: Trouble) -> Color {
    match trouble {
        Trouble::Redundant => Color::YELLOW,
        Trouble::Conflicting => Color::RED,
        Trouble::Collapsed => Color::PINK,
        Trouble::Unwritten => Color::MUTED,
    }
}

/// Draws a toy. Without a report, bars show no load and nothing is marked.
pub fn draw(canvas: &mut Canvas, toy: &Toy, places: &[Vector2<f64>], report: Option<&Report>) {
    let pixel = canvas.pixel_at([0.0, 0.0]);
    let shortest = toy.constraints.iter().filter_map(Constraint::radius).fold(f64::INFINITY, f64::min);
    let unit = (0.3 * shortest / pixel).clamp(2.0, 13.0) * pixel;
    let radius = |particle: usize| unit * toy.particles[particle].mass.powf(0.25).clamp(0.6, 2.2);
    let weight: f64 = toy.particles.iter().map(|particle| 9.8 * particle.mass).sum();

    for (index, constraint) in toy.constraints.iter().enumerate() {
        let first = constraint.particles()[0];
        let reach = constraint.reach(|particle| places[particle]);
        let outward = reach.try_normalize(0.0).unwrap_or_default();
        let load = report.map_or(0.0, |report| -report.forces[index].xy().dot(&outward) / weight);
        let bar = Color::INK.mix(if load > 0.0 { Color::ORANGE } else { Color::BLUE }, (2.0 * load.abs()).sqrt());
        let trouble = report.and_then(|report| report.troubles[index]);
        let color = trouble.map_or(if is_bar(constraint) { bar } else { Color::MUTED }, trouble_color);
        canvas.pickable(Piece::Constraint(index).id(), |canvas| {
            if let Constraint::Circle { centre, arm: true, .. } = *constraint {
                pivot(canvas, centre, toy.particles[first].position);
            }
            draw_constraint(canvas, constraint, places, radius(first), color);
        });
        if trouble.is_some() {
            let at = places[first] + if is_bar(constraint) { -0.4 * reach } else { Vector2::zeros() };
            let is_covered = (at - places[first]).norm() < radius(first);
            let at = at + if is_covered { Vector2::repeat(radius(first) + 7.0 * pixel) } else { Vector2::zeros() };
            canvas.dot(at, 17.0, color);
            canvas.label(at, "!", DARK, Align::Centre);
        }
    }
    if report.is_some() && toy.constraints.iter().any(is_bar) {
        canvas.key(&[(Color::ORANGE, "Tension"), (Color::BLUE, "Compression")]);
    }
    for (index, &place) in places.iter().enumerate() {
        canvas.pickable(Piece::Particle(index).id(), |canvas| canvas.ball(place, radius(index), Color::SKY));
        if places.len() <= MAX_NUMBERED && radius(index) > 7.0 * pixel {
            canvas.label(place, index.to_string(), DARK, Align::Centre);
        }
    }
}

fn is_bar(constraint: &Constraint) -> bool {
    matches!(constraint, Constraint::Rod { .. } | Constraint::Circle { arm: true, .. })
}

/// `ball` is the radius with which its first particle is drawn.
fn draw_constraint(canvas: &mut Canvas, constraint: &Constraint, places: &[Vector2<f64>], ball: f64, color: Color) {
    let (place, pixel) = (places[constraint.particles()[0]], canvas.pixel_at([0.0, 0.0]));
    let bar = (0.5 * ball / pixel).clamp(2.0, 6.0);
    match *constraint {
        Constraint::Circle { centre, arm: true, .. } => canvas.line(centre, place, color, bar),
        Constraint::Circle { centre, radius, .. } => {
            canvas.circle(centre, [0.0, 0.0, 1.0], radius, color, 3.0);
            canvas.dot(centre, 5.0, color);
        }
        Constraint::Rod { ends: [_, other], .. } => canvas.line(place, places[other], color, bar),
        Constraint::Slider { point, degrees, .. } => {
            let along = heading(degrees);
            let middle = point + along * along.dot(&(canvas.camera().target.xy() - point));
            let half = along * canvas.size().norm() * pixel / 2.0;
            canvas.line(middle - half, middle + half, color, 2.5);
        }
        Constraint::Pin { point, .. } => canvas.polyline(polygon(point, 1.42 * ball + 8.0 * pixel, 4), color, 3.0),
        Constraint::Rivet { .. } => canvas.polyline(polygon(place, ball + 7.0 * pixel, 6), color, 2.5),
    }
}

/// A fixed point: a triangle on a hatched ceiling, or on a floor if what it holds `starts` above it.
pub fn pivot(canvas: &mut Canvas, at: Vector2<f64>, starts: Vector2<f64>) {
    let (scale, color) = (canvas.pixel_at(at) * if starts.y > at.y { -1.0 } else { 1.0 }, Color::MUTED);
    let offset = |x: f64, y: f64| at + Vector2::new(x, y) * scale;
    canvas.polyline([offset(-8.0, 14.0), at, offset(8.0, 14.0)], color, 2.0);
    canvas.line(offset(-14.0, 14.0), offset(14.0, 14.0), color, 2.0);
    for x in [-13.0, -7.0, -1.0, 5.0, 11.0] {
        canvas.line(offset(x, 14.0), offset(x + 4.0, 20.0), color, 1.5);
    }
    canvas.dot(at, 9.0, color);
}

/// A closed regular polygon with a level top.
fn polygon(centre: Vector2<f64>, radius: f64, sides: u32) -> impl Iterator<Item = Vector2<f64>> {
    (0..=sides).map(move |corner| {
        let (sin, cos) = (TAU * (f64::from(corner) + 0.5) / f64::from(sides)).sin_cos();
        centre + Vector2::new(sin, cos) * radius
    })
}
