use std::ops::Range;

use grading::prelude::*;

use super::shared::{draw_boid, random_boid, tilted};
use crate::{Motion, PI, Rules, View};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![sees()]
}

const HINTS: &[&str] = &[
    "There are two tests, and both are about the vector from the boid to the point: its length and its direction.",
    "a · b = |a| |b| cos θ. Neither vector has unit length, and a smaller angle has a larger cosine.",
    "The edge of the view is half of `view.angle` from straight ahead.",
];

/// Where the points lie: their distances in radii, and their angles as shares of the way to the edge of the view.
const DISTANCES: [f64; 4] = [0.15, 0.6, 0.99, 1.01];
const ANGLES: [f64; 4] = [0.2, 0.7, 0.99, 1.01];

#[derive(Serialize, Deserialize)]
struct Case {
    boid: Motion,
    view: View,
    points: Vec<Vector3<f64>>,
}

impl Case {
    fn new(random: &mut Random, angles: Range<f64>, speed: f64) -> Self {
        let boid = Motion { velocity: random.direction() * speed, ..random_boid(random) };
        let view = View { radius: random.range(3.0..5.0), angle: random.range(angles) };
        let mut points = Vec::new();
        for angle in ANGLES.map(|share| share * view.angle / 2.0).into_iter().chain([0.98 * PI]) {
            let way = tilted(boid.velocity.normalize(), angle, random);
            points.extend(DISTANCES.map(|share| boid.position + way * (share * view.radius)));
        }
        Self { boid, view, points }
    }
}

fn sees() -> Task<Rules> {
    let check = |name, points, angles: Range<f64>| {
        let cases =
            move |random: &mut Random| [0.4, 2.5, 6.0].map(|speed| Case::new(random, angles.clone(), speed)).into();
        let probe = |rules: &Rules, case: &Case| -> Vec<bool> {
            case.points.iter().map(|&point| rules.sees(case.boid, point, &case.view)).collect()
        };
        Check::new(name, points, cases, probe)
            .snapshot(Tolerance::FIVE_DIGITS)
            .shown(|case| Camera::orbit(case.boid.position, 14.0), |case, seen, canvas| draw(case, seen, canvas))
    };
    let boid = Motion { position: Vector3::new(1.0, 0.0, 0.0), velocity: Vector3::new(2.0, 0.0, 0.0) };
    let example = |angle| Case {
        boid,
        view: View { radius: 4.0, angle },
        points: vec![
            Vector3::new(4.0, 0.0, 0.0),
            Vector3::new(6.0, 0.0, 0.0),
            Vector3::new(1.0, 2.0, 0.0),
            Vector3::new(-1.0, 0.0, 0.0),
        ],
    };
    Task::required("sees", HINTS)
        .check(check("wide", 4, 4.4..5.0).example(example(5.0)))
        .check(check("narrow", 6, 1.2..2.4).example(example(2.0)))
}

fn draw(Case { boid, view, points }: &Case, seen: &[bool], canvas: &mut Canvas) -> Vec<Vector3<f64>> {
    let (ahead, (sin, cos)) = (boid.velocity.normalize() * view.radius, (view.angle / 2.0).sin_cos());
    draw_boid(canvas, boid, Color::SKY);
    canvas.circle(boid.position + ahead * cos, ahead, view.radius * sin, Color::MUTED, 1.5);
    canvas.line(boid.position, boid.position + ahead, Color::MUTED, 1.0);
    let mark = |(&point, &seen): (&Vector3<f64>, &bool)| {
        canvas.dot(point, 8.0, if seen { Color::YELLOW } else { Color::MUTED });
        if seen { point } else { boid.position }
    };
    points.iter().zip(seen).map(mark).collect()
}
