//! Sparks that hit each other, and the robot's solid parts.

use grading::prelude::*;
use numerics::nalgebra::Rotation3;

use super::particles::{SIMPLE, particle};
use super::shared::{exact, special};
use crate::{Capsule, Particle, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![collide(), solid_parts()]
}

#[derive(Serialize, Deserialize)]
struct Pair {
    pair: [Particle; 2],
    radius: f64,
    restitution: f64,
}

impl Pair {
    /// Two balls that are `distance` radii apart. They approach if `closing` is 1, and part if it is −1.
    fn new(random: &mut Random, [distance, closing]: [f64; 2]) -> Self {
        let (a, mut b) = (particle(random), particle(random));
        let (radius, along) = (random.range(0.2..0.6), random.direction());
        b.position = a.position + along * (distance * radius);
        b.velocity = a.velocity - along * (closing * random.range(2.0..3.0)) + random.vector(-1.0..1.0);
        b.mass = a.mass * random.range(1.5..3.0);
        Self { pair: [a, b], radius, restitution: random.range(0.2..0.8) }
    }

    /// A case that can be worked by hand.
    fn example(x: f64) -> Self {
        let other = Particle { position: Vector3::new(x, 1.0, 0.0), velocity: Vector3::zeros(), mass: 6.0, age: 1.0 };
        Self { pair: [SIMPLE, other], radius: 1.0, restitution: 0.5 }
    }
}

fn collide() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Everything happens along the unit vector between the centres. Equal and opposite impulses keep the momentum.",
        "Each ball takes a share of the separation, and of the change in relative speed. The lighter takes more.",
    ];
    let pairs = |cases: [[f64; 2]; 3]| move |random: &mut Random| cases.map(|case| Pair::new(random, case)).into();
    let probe = |rules: &Rules, case: &Pair| rules.collide(case.pair, case.radius, case.restitution);
    let no_bounce = "when the balls are apart, or already parting, or have the same centre";
    Task::extra_credit("collide", HINTS)
        .check(exact(1, pairs([[1.5, 1.0], [0.7, 1.0], [1.9, 1.0]]), probe).example(Pair::example(1.0)))
        .check(
            special("no-bounce", no_bounce, pairs([[1.2, -1.0], [2.3, 1.0], [0.0, 1.0]]), probe)
                .example(Pair::example(3.0)),
        )
}

#[derive(Serialize, Deserialize)]
struct Capsules {
    a: Capsule,
    b: Capsule,
}

/// The ends of the second axis, when the first runs from −1 to 1 along x.
type Axis = [[f64; 3]; 2];

const CROSSING: Axis = [[0.2, -1.0, 0.3], [-0.3, 1.0, 0.4]];
const BEYOND_THE_END: Axis = [[1.5, 0.4, 0.2], [2.5, -1.0, 0.6]];
const POINTING_AT_IT: Axis = [[0.6, 1.9, 0.8], [0.3, 0.9, 0.2]];
const PARALLEL: Axis = [[0.5, 0.9, 0.0], [2.0, 0.9, 0.0]];
const A_POINT: Axis = [[0.3, 0.8, 0.1]; 2];

impl Capsules {
    /// The two axes, turned, scaled and moved at random.
    fn new(random: &mut Random, other: Axis) -> Self {
        let (turn, shift) = (Rotation3::new(random.vector(-2.0..2.0)), random.vector(-2.0..2.0));
        // At these sizes the degenerate pairs never overlap, so a slip about overlaps is charged once.
        let size = random.range(0.9..1.5);
        let [a, b] = [[[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]], other].map(|ends| Capsule {
            ends: ends.map(|end| shift + turn * Vector3::from(end) * size),
            radius: random.range(0.15..0.35),
        });
        Self { a, b }
    }

    /// A case that can be worked by hand.
    fn example(other: Axis) -> Self {
        let a = Capsule { ends: [Vector3::new(-1.0, 0.0, 0.0), Vector3::new(1.0, 0.0, 0.0)], radius: 0.5 };
        Self { a, b: Capsule { ends: other.map(Vector3::from), radius: 1.0 } }
    }
}

fn solid_parts() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "The gap is the distance between the two axes, less both radii.",
        "The nearest points are either inside both segments, where the line between them is at right angles to both, or \
         one of them is an end.",
    ];
    let skew =
        |random: &mut Random| [CROSSING, BEYOND_THE_END, POINTING_AT_IT].map(|axis| Capsules::new(random, axis)).into();
    let degenerate = |random: &mut Random| {
        let [parallel, point, Capsules { a, b }] = [PARALLEL, A_POINT, A_POINT].map(|axis| Capsules::new(random, axis));
        vec![parallel, point, Capsules { a: b, b: a }]
    };
    let probe = |rules: &Rules, case: &Capsules| rules.solid_parts(case.a, case.b);
    let overlapping = Capsules::example([[0.0, 0.25, -1.0], [0.0, 0.25, 1.0]]);
    Task::extra_credit("solid-parts", HINTS)
        .check(
            exact(1, skew, probe).example(overlapping).example(Capsules::example([[0.0, 3.0, -1.0], [0.0, 3.0, 1.0]])),
        )
        .check(
            special("degenerate", "when the axes are parallel, or one has no length", degenerate, probe)
                .example(Capsules::example([[0.0, 3.0, 0.0], [2.0, 3.0, 0.0]])),
        )
}
