use grading::prelude::*;

use super::shared::*;
use super::views::{self, Points};
use crate::{Particle, Plane, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![predict(), velocity(), contact()]
}

#[derive(Serialize, Deserialize)]
struct Flight {
    particle: Particle,
    velocity: Vector3<f64>,
    acceleration: Vector3<f64>,
    dt: f64,
}

fn predict() -> Task<Rules> {
    let free = |random: &mut Random| Flight {
        particle: particle(vector(random, 0.5..1.5), random.range(1.5..3.0)),
        velocity: vector(random, 1.0..2.0),
        acceleration: vector(random, 2.0..5.0),
        dt: random.range(0.3..0.6),
    };
    let pin = |case: Flight| Flight { particle: particle(case.particle.position, 0.0), ..case };
    let example =
        || Flight { particle: particle(v(0, 3, 0), 0.5), velocity: v(2, 0, 0), acceleration: v(0, -8, 0), dt: 0.5 };
    let probe = |rules: &Rules, case: &Flight| rules.predict(case.particle, case.velocity, case.acceleration, case.dt);
    let camera = |case: &Flight| views::around([case.particle.position, case.particle.position + case.velocity]);
    let draw = |case: &Flight, end: &Vector3<f64>, canvas: &mut Canvas| {
        let start = case.particle.position;
        views::point(canvas, start, if case.particle.inverse_mass == 0.0 { "pinned" } else { "start" }, Color::INK);
        views::arrow(canvas, start, case.dt * case.velocity, "v dt", Color::MUTED);
        views::arrow(canvas, start, case.acceleration.normalize() / 2.0, "a", Color::ORANGE);
        canvas.dot(*end, 12.0, Color::SKY);
        canvas.label(*end, "predicted", Color::SKY, authoring::Align::Below);
        vec![*end]
    };
    let hints = &[
        "Symplectic Euler gives the velocity the whole step's acceleration, and then moves with that new velocity.",
        "You are given an acceleration, not a force, so the mass matters only to tell a pin: its inverse mass is 0.",
    ];
    Task::required("predict", hints)
        .check(Check::new("values", 4, several(4, free), probe).example(example()).snapshot(FIVE).shown(camera, draw))
        .check(
            Check::new("pinned", 1, several(2, move |random| pin(free(random))), probe)
                .example(pin(example()))
                .covers("when the particle is pinned")
                .snapshot(FIVE)
                .shown(camera, draw),
        )
}

#[derive(Serialize, Deserialize)]
struct Moved {
    previous: Vector3<f64>,
    position: Vector3<f64>,
    dt: f64,
}

fn velocity() -> Task<Rules> {
    let case = |random: &mut Random| {
        let previous = vector(random, 0.5..1.5);
        Moved { previous, position: previous + vector(random, 0.3..0.8), dt: random.range(0.3..0.6) }
    };
    let hints = &[
        "The constraints have moved the particle, and no force was ever worked out. The move itself is all that is known.",
        "Which steady velocity takes it from `previous` to `position` in `dt`?",
    ];
    Task::required("velocity", hints).check(
        Check::new("values", 3, several(4, case), |rules: &Rules, case: &Moved| {
            rules.velocity(case.previous, case.position, case.dt)
        })
        .example(Moved { previous: v(0, 3, 0), position: v(1, 2, 0), dt: 0.5 })
        .snapshot(FIVE)
        .shown(
            |case| views::around([case.previous, case.position]),
            |case, velocity, canvas| {
                views::point(canvas, case.previous, "previous", Color::INK);
                views::point(canvas, case.position, "position", Color::SKY);
                vec![views::arrow(canvas, case.position, velocity / 3.0, "velocity / 3", Color::GREEN)]
            },
        ),
    )
}

#[derive(Serialize, Deserialize)]
struct Landing {
    previous: Vector3<f64>,
    position: Vector3<f64>,
    surface: Plane,
    friction: f64,
}

impl Landing {
    /// The particle ends about `depth` behind the surface, and slips `slip` times as far as friction could take back.
    fn new(random: &mut Random, depth: f64, slip: f64) -> Self {
        let (axes, friction) = (rotation(random), random.range(0.3..0.7));
        let point = axes * (vector(random, 0.1..0.3) - 1.6 * Vector3::y());
        let depth = depth * random.range(0.5..0.8);
        let position = point + axes * Vector3::new(random.signed(0.3..0.8), -depth, random.signed(0.3..0.8));
        let travel = Vector3::new(slip * friction * depth.abs(), -random.range(1.2..1.6), 0.0);
        Self {
            previous: position - axes * travel,
            position,
            surface: Plane { point, normal: axes.column(1).into() },
            friction,
        }
    }

    fn example(previous: Vector3<f64>, position: Vector3<f64>, friction: f64) -> Self {
        Self { previous, position, surface: Plane { point: v(0, 1, 0), normal: v(0, 1, 0) }, friction }
    }

    fn draw(&self, end: &Vector3<f64>, canvas: &mut Canvas) -> Points {
        let Plane { point, normal } = self.surface;
        let foot = self.position - normal * normal.dot(&(self.position - point));
        for radius in [0.4, 0.8, 1.2, 1.6] {
            canvas.circle(foot, normal, radius, Color::MUTED, 1.0);
        }
        views::arrow(canvas, point, normal / 2.0, "normal", Color::ORANGE);
        canvas.line(self.previous, self.position, Color::INK, 1.5);
        views::point(canvas, self.previous, "previous", Color::INK);
        canvas.dot(self.position, 12.0, Color::INK);
        canvas.label(self.position, "position", Color::INK, authoring::Align::Below);
        canvas.arrow(self.position, end - self.position, Color::GREEN);
        vec![views::point(canvas, *end, "corrected", Color::SKY)]
    }
}

fn contact() -> Task<Rules> {
    let check = |name, points, case: fn(&mut Random) -> Landing, example| {
        let probe =
            |rules: &Rules, case: &Landing| rules.contact(case.previous, case.position, &case.surface, case.friction);
        Check::new(name, points, several(3, case), probe)
            .example(example)
            .snapshot(FIVE)
            .shown(|case| views::around([case.previous, case.position]), Landing::draw)
    };
    let smooth = |random: &mut Random| Landing { friction: 0.0, ..Landing::new(random, 1.0, 3.0) };
    let straight_down = |random: &mut Random| {
        let position = Vector3::new(random.signed(0.5..1.5), random.range(0.2..0.7), random.signed(0.5..1.5));
        Landing::example(position + random.range(1.0..2.0) * Vector3::y(), position, random.range(0.3..0.7))
    };
    let slanting = |friction| Landing::example(v(-2, 2, 0), v(1, -1, 0), friction);
    let hints = &[
        "The depth is how far the particle is behind the plane, along the normal. If it is not positive, return `position`.",
        "The slip is the whole move from `previous` to `position`, less its part along the normal.",
        "Friction takes back all of the slip, or a length of `friction` × depth of it, whichever is less. A slip of zero has \
         no direction, so do not normalise it.",
    ];
    Task::required("contact", hints)
        .check(check("push", 3, smooth, slanting(0.0)))
        .check(
            check("clear", 1, |random| Landing::new(random, -1.0, 3.0), Landing::example(v(-2, 3, 0), v(1, 2, 0), 0.5))
                .covers("when the particle is in front of the surface"),
        )
        .check(
            check("sliding", 2, |random| Landing::new(random, 1.0, 3.0), slanting(0.5))
                .covers("when friction slows the particle"),
        )
        .check(
            check("sticking", 2, |random| Landing::new(random, 1.0, 0.6), slanting(2.0))
                .covers("when friction is enough to stop the slip"),
        )
        .check(
            check("straight-down", 1, straight_down, Landing::example(v(1, 2, 0), v(1, -1, 0), 0.5))
                .covers("when the particle has no slip at all"),
        )
}
