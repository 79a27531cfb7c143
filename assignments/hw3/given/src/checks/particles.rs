use grading::prelude::*;

use super::figures;
use super::shared::exact;
use crate::{Ground, Particle, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![gravity(), drag(), step()]
}

pub const SIMPLE: Particle =
    Particle { position: Vector3::new(0.0, 1.0, 0.0), velocity: Vector3::new(4.0, -2.0, 0.0), mass: 2.0, age: 1.0 };

pub fn particle(random: &mut Random) -> Particle {
    let (position, velocity) = (random.vector(-2.0..2.0), random.direction() * random.range(2.0..5.0));
    Particle { position, velocity, mass: random.range(1.5..4.0), age: random.range(0.1..2.0) }
}

#[derive(Serialize, Deserialize)]
pub struct GravityCase {
    pub particle: Particle,
    pub g: f64,
}

fn gravity() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Weight is a force, so a heavier particle has more of it.",
        "y is up and `g` is positive. `Vector3::new(x, y, z)` makes a vector.",
    ];
    let inputs = several(3, |random| GravityCase { particle: particle(random), g: random.range(2.0..9.0) });
    Task::required("gravity", HINTS).check(
        exact(4, inputs, |rules, case| rules.gravity(&case.particle, case.g))
            .example(GravityCase { particle: SIMPLE, g: 10.0 })
            .drawn(figures::gravity),
    )
}

#[derive(Serialize, Deserialize)]
pub struct DragCase {
    pub particle: Particle,
    pub wind: Vector3<f64>,
    pub coefficient: f64,
}

fn drag() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Only the velocity relative to the air matters. A particle that drifts with the wind feels nothing.",
        "You need a direction and a magnitude. Dividing by the speed fails when it is 0, and you can avoid it.",
    ];
    let inputs = several(4, |random| DragCase {
        particle: particle(random),
        wind: random.direction() * random.range(7.0..9.0),
        coefficient: random.range(0.1..0.7),
    });
    let example = |wind| DragCase { particle: SIMPLE, wind, coefficient: 0.5 };
    let drifting = move |_: &mut Random| vec![example(SIMPLE.velocity)];
    let probe = |rules: &Rules, case: &DragCase| rules.drag(&case.particle, case.wind, case.coefficient);
    Task::required("drag", HINTS)
        .check(exact(5, inputs, probe).example(example(Vector3::new(1.0, 2.0, 0.0))).drawn(figures::drag))
        .check(
            Check::new("drifting", 1, drifting, probe)
                .covers("when the particle drifts exactly with the wind")
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(figures::drag),
        )
}

/// The forces are a steady `push`, and a swirl of strength `swirl` that depends on the position and the velocity.
#[derive(Serialize, Deserialize)]
pub struct StepCase {
    pub particle: Particle,
    pub push: Vector3<f64>,
    pub swirl: f64,
    pub ground: Ground,
    pub dt: f64,
}

#[derive(Serialize, Deserialize)]
pub struct StepResult {
    pub position: Vector3<f64>,
    pub velocity: Vector3<f64>,
    pub mass: f64,
}

const FORCES: &[(&str, &str)] = &[
    ("push", "the first of the `forces`"),
    ("swirl", "the size of the second of the `forces`, which depends on the particle"),
];

/// A particle `height` above the ground, which rises at about `rise` and slides at 3 to 4 metres a second.
fn moving(random: &mut Random, height: f64, rise: f64, friction: f64) -> StepCase {
    let mut particle = particle(random);
    let sliding = Vector2::new(random.signed(0.5..1.0), random.signed(0.5..1.0)).normalize() * random.range(3.0..4.0);
    particle.velocity = Vector3::new(sliding.x, rise * random.range(0.9..1.1), sliding.y);
    if height >= 1.0 {
        // A flight also keeps clear of y = 0, so that a ground at the wrong height costs only the bounces.
        particle.position.y += 3.0;
    }
    let ground = Ground { height: particle.position.y - height, restitution: random.range(0.3..0.7), friction };
    let push = random.direction() * random.range(2.0..4.0);
    StepCase { particle, push, swirl: random.range(0.2..0.4), ground, dt: random.range(0.05..0.1) }
}

fn step() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Add up the forces on the particle as it is now. Update the velocity first, then move with the new velocity.",
        "A particle that ends below the ground is put back on it. It bounces only if it is still moving down.",
        "Friction takes from the sliding speed `friction` times what the bounce added to the upward speed, but it can \
         only stop the sliding, never reverse it.",
    ];
    let probe = |rules: &Rules, case: &StepCase| {
        let swirl = |particle: &Particle| case.swirl * (particle.velocity.cross(&Vector3::y()) - particle.position);
        let Particle { position, velocity, mass, .. } =
            rules.particle_step(case.particle, &[&|_| case.push, &swirl], case.ground, case.dt);
        StepResult { position, velocity, mass }
    };
    // Where the ground is the point of a check there are no forces, so that a slip in the flight is not charged again.
    let check = |name, points, has_forces: bool, cases: &'static [[f64; 3]]| {
        let inputs = move |random: &mut Random| {
            let case = |&[height, rise, friction]: &[f64; 3]| {
                let friction = friction * random.range(0.8..1.2);
                let case = moving(random, height, rise, friction);
                if has_forces { case } else { StepCase { push: Vector3::zeros(), swirl: 0.0, ..case } }
            };
            cases.iter().map(case).collect()
        };
        Check::new(name, points, inputs, probe).snapshot(Tolerance::FIVE_DIGITS).glossary(FORCES).drawn(figures::step)
    };
    let example = |push: f64, height, friction| StepCase {
        particle: SIMPLE,
        push: push * Vector3::y(),
        swirl: 0.0,
        ground: Ground { height, restitution: 0.5, friction },
        dt: 0.5,
    };
    let dropped = move |friction| StepCase {
        particle: Particle { velocity: Vector3::new(0.0, -2.0, 0.0), ..SIMPLE },
        ..example(0.0, 0.5, friction)
    };
    let straight_down =
        Check::new("straight-down", 1, move |_| vec![dropped(0.5), dropped(0.0)], probe).drawn(figures::step);
    Task::required("particle-step", HINTS)
        .check(
            check("flight", 6, true, &[[2.0, -3.0, 0.3], [1.0, 2.0, 0.3], [3.0, -1.0, 0.0]])
                .example(example(12.0, -5.0, 0.0)),
        )
        .check(
            check("bounce", 3, false, &[[0.05, -4.0, 0.0], [-0.6, 2.0, 0.0], [0.03, -2.0, 0.0], [0.01, -3.0, 0.0]])
                .example(example(0.0, 0.5, 0.0))
                .covers("when the particle ends below the ground"),
        )
        .check(
            check("friction", 3, false, &[[0.05, -3.0, 0.2], [0.02, -4.0, 0.1], [0.05, -5.0, 1.5], [0.03, -2.0, 0.3]])
                .example(example(0.0, 0.5, 0.5))
                .covers("in a bounce with friction"),
        )
        .check(straight_down.covers("when the particle lands with no sliding speed").snapshot(Tolerance::FIVE_DIGITS))
        .check(
            check("together", 1, true, &[[0.05, -3.0, 0.2], [0.02, -4.0, 0.1]])
                .example(example(-8.0, 0.5, 0.5))
                .covers("in a bounce while forces act"),
        )
}
