//! The three steering rules.

use std::ops::Range;

use grading::prelude::*;

use super::shared::{draw_boid, random_boid};
use crate::{Motion, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![avoidance(), matching(), centring()]
}

const AVOIDANCE_HINTS: &[&str] = &[
    "Start from `Vector3::zeros()`, and add one push for each threat within range. It is a sum, not a mean.",
    "A push is a unit vector from the threat to the boid, times a size.",
    "Write the size as A / distance + B. Two of the given values fix A and B.",
];

const MATCHING_HINTS: &[&str] = &[
    "Add up the neighbours' velocities, and divide by `neighbours.len() as f64`. Deal with an empty list first.",
    "The result is a change: added to the boid's own velocity, it gives that mean.",
];

const CENTRING_HINTS: &[&str] = &[
    "The boid is not one of its own neighbours, so leave it out of the mean. Deal with an empty list first.",
    "The result is a move: added to the boid's own position, it gives that mean.",
];

#[derive(Serialize, Deserialize)]
struct AvoidanceCase {
    boid: Motion,
    threats: Vec<Vector3<f64>>,
    range: f64,
}

/// Threats at these multiples of the range, in turn.
fn dangers(counts: [usize; 5], distances: &'static [Range<f64>]) -> impl Fn(&mut Random) -> Vec<AvoidanceCase> {
    move |random| {
        let danger = |count| {
            let (boid, range) = (random_boid(random), random.range(1.5..3.0));
            let threat =
                |share: &Range<f64>| boid.position + random.direction() * (range * random.range(share.clone()));
            AvoidanceCase { boid, threats: distances.iter().cycle().take(count).map(threat).collect(), range }
        };
        counts.map(danger).into()
    }
}

const BOID: Motion = Motion { position: Vector3::new(1.0, 0.0, 0.0), velocity: Vector3::new(0.0, 0.0, 2.0) };

fn avoidance() -> Task<Rules> {
    let check = |name, points, cases| {
        let probe = |rules: &Rules, case: &AvoidanceCase| rules.avoidance(case.boid, &case.threats, case.range);
        Check::new(name, points, cases, probe).snapshot(Tolerance::FIVE_DIGITS).shown(
            |case| Camera::orbit(case.boid.position, 12.0),
            |case, urge, canvas| {
                canvas.ball(case.boid.position, case.range, Color::MUTED.faded(0.15));
                case.threats.iter().for_each(|&threat| canvas.dot(threat, 9.0, Color::ORANGE));
                draw_urge(canvas, &case.boid, urge)
            },
        )
    };
    Task::required("avoidance", AVOIDANCE_HINTS)
        .check(check("near", 6, dangers([1, 1, 2, 3, 4], &[0.2..0.6, 0.6..0.95])).example(AvoidanceCase {
            boid: BOID,
            threats: vec![Vector3::new(3.0, 0.0, 0.0)],
            range: 6.0,
        }))
        .check(
            check("range", 4, dangers([1, 2, 3, 4, 0], &[1.05..2.0, 0.3..0.9]))
                .example(AvoidanceCase { boid: BOID, threats: vec![Vector3::new(9.0, 0.0, 0.0)], range: 6.0 })
                .covers("when a threat is out of range, or there is none"),
        )
}

#[derive(Serialize, Deserialize)]
struct FlockCase {
    boid: Motion,
    neighbours: Vec<Motion>,
}

type SteeringRule = fn(&Rules, Motion, &[Motion]) -> Vector3<f64>;

fn matching() -> Task<Rules> {
    towards_the_mean(Task::required("matching", MATCHING_HINTS), Rules::matching)
}

fn centring() -> Task<Rules> {
    towards_the_mean(Task::required("centring", CENTRING_HINTS), Rules::centring)
}

fn towards_the_mean(task: Task<Rules>, urge: SteeringRule) -> Task<Rules> {
    let check = |name, points, counts: &'static [usize]| {
        let company = |count: usize, random: &mut Random| {
            let boid = random_boid(random);
            let neighbour = |_| Motion { position: boid.position + random.vector(-2.0..2.0), ..random_boid(random) };
            FlockCase { boid, neighbours: (0..count).map(neighbour).collect() }
        };
        let cases = move |random: &mut Random| counts.iter().map(|&count| company(count, random)).collect();
        let probe = move |rules: &Rules, case: &FlockCase| urge(rules, case.boid, &case.neighbours);
        Check::new(name, points, cases, probe).snapshot(Tolerance::FIVE_DIGITS).shown(
            |case| Camera::orbit(case.boid.position, 12.0),
            |case, urge, canvas| {
                case.neighbours.iter().for_each(|other| draw_boid(canvas, other, Color::MUTED));
                draw_urge(canvas, &case.boid, urge)
            },
        )
    };
    let neighbours = vec![
        Motion { position: Vector3::new(3.0, 0.0, 0.0), velocity: Vector3::new(4.0, 0.0, 0.0) },
        Motion { position: Vector3::new(1.0, 4.0, 0.0), velocity: Vector3::new(0.0, 2.0, 0.0) },
    ];
    task.check(check("company", 4, &[1, 2, 3, 5]).example(FlockCase { boid: BOID, neighbours })).check(
        check("alone", 1, &[0, 0])
            .example(FlockCase { boid: BOID, neighbours: Vec::new() })
            .covers("when there are no neighbours"),
    )
}

fn draw_urge(canvas: &mut Canvas, boid: &Motion, urge: &Vector3<f64>) -> Vec<Vector3<f64>> {
    draw_boid(canvas, boid, Color::SKY);
    canvas.arrow(boid.position, *urge, Color::SKY);
    vec![boid.position + urge]
}
