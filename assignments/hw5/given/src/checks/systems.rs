//! The systems on which the solvers are graded. They have nothing to do with a rigid body.

use grading::prelude::*;

use crate::ode::Solver;
use crate::{DVector, Motion, Rules};

/// One coordinate of a [`Motion`]. A list of these reads better in a failure.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Coordinate {
    pub position: f64,
    pub velocity: f64,
}

pub const STAND_IN: &[(&str, &str)] = &[
    ("stiffness", "how much the acceleration depends on the position"),
    ("drag", "how much the acceleration depends on the velocity"),
    ("drive", "how much the acceleration depends on the time"),
];

fn random_coordinates(random: &mut Random, count: usize) -> Vec<Coordinate> {
    (0..count).map(|_| Coordinate { position: random.signed(0.4..1.5), velocity: random.signed(0.4..1.5) }).collect()
}

fn to_motion(coordinates: &[Coordinate]) -> Motion {
    let list = |part: fn(&Coordinate) -> f64| coordinates.iter().map(part).collect::<Vec<_>>().into();
    Motion { position: list(|one| one.position), velocity: list(|one| one.velocity) }
}

fn to_coordinates(motion: &Motion) -> Vec<Coordinate> {
    motion
        .position
        .iter()
        .zip(&motion.velocity)
        .map(|(&position, &velocity)| Coordinate { position, velocity })
        .collect()
}

/// Where each coordinate starts and ends, in the plane of position and velocity.
pub fn draw_step(start: &[Coordinate], end: &[Coordinate]) -> Figure {
    let mut figure =
        Figure::graph("Where each coordinate starts, and where your rule takes it.", "position", "velocity");
    for (index, (start, end)) in start.iter().zip(end).enumerate() {
        let (from, to) = (Vector2::new(start.position, start.velocity), Vector2::new(end.position, end.velocity));
        figure.dot(from, &format!("start {index}"), Color::ORANGE);
        figure.arrow(from, to - from, &format!("end {index}"), Color::SKY);
    }
    figure
}

/// A ring of pendulums: q̈ᵢ = −stiffness·sin(qᵢ − ½qᵢ₊₁) − drag·q̇ᵢ³ + drive·cos(3t + i). It uses all of t, q and q̇.
#[derive(Serialize, Deserialize)]
pub struct Driven {
    pub now: Vec<Coordinate>,
    pub t: f64,
    pub dt: f64,
    pub stiffness: f64,
    pub drag: f64,
    pub drive: f64,
}

/// q̈₀ = drive·t, and each further coordinate follows the one before: q̈ᵢ = stiffness·qᵢ₋₁ + drag·q̇ᵢ₋₁.
///
/// Nothing acts back, so each round of iteration gets one more coordinate exactly.
#[derive(Serialize, Deserialize)]
pub struct Cascade {
    pub now: Vec<Coordinate>,
    pub t: f64,
    pub dt: f64,
    pub drive: f64,
    pub stiffness: f64,
    pub drag: f64,
}

/// q̈ = −frequency²·q.
#[derive(Serialize, Deserialize)]
pub struct Oscillator {
    pub position: f64,
    pub velocity: f64,
    pub frequency: f64,
    pub dt: f64,
}

impl Cascade {
    pub fn new(random: &mut Random, size: usize) -> Self {
        Self {
            now: random_coordinates(random, size),
            t: random.range(0.5..3.0),
            dt: random.range(0.5..0.9),
            drive: random.range(2.0..4.0),
            stiffness: random.range(2.0..5.0),
            drag: random.range(1.5..3.0),
        }
    }

    /// A case that can be worked by hand.
    pub fn example(size: usize) -> Self {
        Self {
            now: vec![Coordinate { position: 1.0, velocity: 3.0 }; size],
            t: 1.0,
            dt: 2.0,
            drive: 2.0,
            stiffness: 1.0,
            drag: 1.0,
        }
    }

    pub fn step(&self, rules: &Rules, solver: Solver) -> Vec<Coordinate> {
        let acceleration = |t: f64, position: &DVector<f64>, velocity: &DVector<f64>| {
            DVector::from_fn(position.len(), |i, _| match i {
                0 => self.drive * t,
                _ => self.stiffness * position[i - 1] + self.drag * velocity[i - 1],
            })
        };
        to_coordinates(&solver.step(rules, &acceleration, self.t, &to_motion(&self.now), self.dt))
    }
}

impl Driven {
    /// One coordinate under drag alone, which can be worked by hand.
    pub fn example() -> Self {
        Self {
            now: vec![Coordinate { position: 1.0, velocity: 1.0 }],
            t: 0.0,
            dt: 0.5,
            stiffness: 0.0,
            drag: 0.2,
            drive: 0.0,
        }
    }

    /// The first guess is so far out that one step of Newton's method is not enough, though iteration soon settles.
    pub fn far_from_linear() -> Self {
        Self { now: vec![Coordinate { position: 0.0, velocity: 0.0 }], drag: 0.15, drive: 4.0, ..Self::example() }
    }

    /// Gentle enough for fixed-point iteration to gain most of a digit each time.
    pub fn new(random: &mut Random) -> Self {
        let size = random.index(2..5);
        Self {
            now: random_coordinates(random, size),
            t: random.range(0.5..3.0),
            dt: random.range(0.05..0.1),
            stiffness: random.range(2.0..5.0),
            drag: random.range(0.1..0.2),
            drive: random.range(1.5..3.0),
        }
    }

    pub fn step(&self, rules: &Rules, solver: Solver) -> Vec<Coordinate> {
        let acceleration = |t: f64, position: &DVector<f64>, velocity: &DVector<f64>| {
            DVector::from_fn(position.len(), |i, _| {
                let angle = position[i] - 0.5 * position[(i + 1) % position.len()];
                self.drive * (3.0 * t + i as f64).cos() - self.stiffness * angle.sin() - self.drag * velocity[i].powi(3)
            })
        };
        to_coordinates(&solver.step(rules, &acceleration, self.t, &to_motion(&self.now), self.dt))
    }
}

impl Oscillator {
    /// A case that can be worked by hand.
    pub fn example(dt: f64) -> Self {
        Self { position: 1.0, velocity: 2.0, frequency: 2.0, dt }
    }

    pub fn new(random: &mut Random) -> Self {
        Self {
            position: random.signed(0.5..2.0),
            velocity: random.signed(1.5..4.0),
            frequency: random.range(2.5..3.5),
            dt: random.range(0.12..0.17),
        }
    }

    pub fn run(&self, rules: &Rules, solver: Solver, steps: usize) -> Coordinate {
        let acceleration = |_: f64, position: &DVector<f64>, _: &DVector<f64>| -self.frequency.powi(2) * position;
        let mut now = to_motion(&[Coordinate { position: self.position, velocity: self.velocity }]);
        for step in 0..steps {
            now = solver.step(rules, &acceleration, step as f64 * self.dt, &now, self.dt);
        }
        to_coordinates(&now).first().copied().unwrap_or(Coordinate { position: f64::NAN, velocity: f64::NAN })
    }

    /// The true orbit, with each named end of a run on or off it.
    pub fn draw(&self, ends: &[(&str, Coordinate)]) -> Figure {
        let mut figure =
            Figure::plane("An oscillator's true orbit, with position along x and velocity over frequency along y.");
        let place = |position: f64, velocity: f64| Vector2::new(position, velocity / self.frequency);
        let start = place(self.position, self.velocity);
        figure.circle([0.0, 0.0], Vector3::z(), start.norm(), "", Color::MUTED);
        figure.dot(start, "start", Color::ORANGE);
        ends.iter().for_each(|(name, end)| figure.dot(place(end.position, end.velocity), name, Color::SKY));
        figure
    }
}
