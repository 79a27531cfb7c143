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

impl AvoidanceCase {
    /// `count` threats, whose distances are these multiples of the range in turn.
    fn new(random: &mut Random, count: usize, distances: &[Range<f64>]) -> Self {
        let (boid, range) = (random_boid(random), random.range(1.5..3.0));
        let threat = |share: &Range<f64>| boid.position + random.direction() * (range * random.range(share.clone()));
        Self { boid, threats: distances.iter().cycle().take(count).map(threat).collect(), range }
    }

    /// A case that can be worked by hand.
    fn example(x: f64) -> Self {
        Self { boid: BOID, threats: vec![Vector3::new(x, 0.0, 0.0)], range: 6.0 }
    }
}

/// The urge with every threat, with only those that are in range, and with one at half of the range.
#[derive(Serialize, Deserialize)]
struct Ranged {
    with_all: Vector3<f64>,
    with_those_in_range: Vector3<f64>,
    with_one_near: Vector3<f64>,
}

const BOID: Motion = Motion { position: Vector3::new(1.0, 0.0, 0.0), velocity: Vector3::new(0.0, 0.0, 2.0) };

fn avoidance() -> Task<Rules> {
    let near = |random: &mut Random| {
        [1, 1, 2, 3, 4].map(|count| AvoidanceCase::new(random, count, &[0.2..0.6, 0.6..0.95])).into()
    };
    let mixed = |random: &mut Random| {
        [1, 2, 3, 4, 0].map(|count| AvoidanceCase::new(random, count, &[1.05..2.0, 0.3..0.9])).into()
    };
    let urge = |rules: &Rules, case: &AvoidanceCase| rules.avoidance(case.boid, &case.threats, case.range);
    let ranged = move |rules: &Rules, case: &AvoidanceCase| {
        let mut in_range = case.threats.clone();
        in_range.retain(|threat| threat.metric_distance(&case.boid.position) < case.range);
        let one_near = case.boid.position + Vector3::x() * case.range / 2.0;
        Ranged {
            with_all: urge(rules, case),
            with_those_in_range: if in_range.is_empty() {
                Vector3::zeros()
            } else {
                rules.avoidance(case.boid, &in_range, case.range)
            },
            with_one_near: rules.avoidance(case.boid, &[one_near], case.range),
        }
    };
    Task::required("avoidance", AVOIDANCE_HINTS)
        .check(
            Check::new("near", 6, near, urge)
                .example(AvoidanceCase::example(3.0))
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(draw_threats),
        )
        .check(
            Check::new("range", 4, mixed, ranged)
                .example(AvoidanceCase::example(9.0))
                .covers("when a threat is out of range, or there is none")
                .law(ignores_distant_threats)
                .drawn(|case, urges| draw_threats(case, &urges.with_all)),
        )
}

/// The rule is held to its own results, so that a slip in the size of a push is not charged again.
fn ignores_distant_threats(_: &AvoidanceCase, rows: &[Ranged], verdict: &mut Verdict) {
    let Ranged { with_all, with_those_in_range, with_one_near } = &rows[0];
    verdict.require(*with_one_near != Vector3::zeros(), "A threat at half of the range gives no push at all.");
    verdict.explained("The expected value is your own result without the threats that are out of range.", |verdict| {
        verdict.all_near("The result", with_all.as_slice(), with_those_in_range.as_slice(), Tolerance::FIVE_DIGITS);
    });
}

fn draw_threats(case: &AvoidanceCase, urge: &Vector3<f64>) -> Figure {
    let mut figure = Figure::space("A boid, the threats round it, and your push.");
    figure.ball(case.boid.position, case.range, "range", Color::MUTED.faded(0.15));
    for (index, &threat) in case.threats.iter().enumerate() {
        figure.dot(threat, &format!("threat {index}"), Color::PINK);
    }
    figure.dot(case.boid.position, "boid", Color::ORANGE);
    figure.arrow(case.boid.position, *urge, "push", Color::SKY);
    figure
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
        Check::new(name, points, cases, probe).snapshot(Tolerance::FIVE_DIGITS).drawn(draw_flock)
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

fn draw_flock(case: &FlockCase, urge: &Vector3<f64>) -> Figure {
    let mut figure = Figure::space("A boid and its neighbours, each with a third of its velocity, and your result.");
    for (index, other) in case.neighbours.iter().enumerate() {
        draw_boid(&mut figure, other, &format!("neighbour {index}"), Color::MUTED);
    }
    draw_boid(&mut figure, &case.boid, "boid", Color::ORANGE);
    figure.arrow(case.boid.position, *urge, "result", Color::SKY);
    figure
}
