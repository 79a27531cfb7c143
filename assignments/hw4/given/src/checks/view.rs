use std::ops::Range;

use grading::prelude::*;

use super::shared::{random_boid, tilted};
use crate::{Motion, PI, Rules, View};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![sees()]
}

const HINTS: &[&str] = &[
    "There are two tests, and both are about the vector from the boid to the point: its length and its direction.",
    "a · b = |a| |b| cos θ. Neither vector has unit length, and a smaller angle has a larger cosine.",
    "The edge of the view is half of `view.angle` from straight ahead.",
];

#[derive(Serialize, Deserialize)]
struct Case {
    boid: Motion,
    view: View,
    /// The points that the boid can see.
    in_view: Vec<Vector3<f64>>,
    out_of_view: Vec<Vector3<f64>>,
}

/// Whether the rule sees each point.
#[derive(Serialize, Deserialize)]
struct Seen {
    in_view: Vec<bool>,
    out_of_view: Vec<bool>,
}

/// Where points lie: their distances in radii, and their angles as shares of the way to the edge of the view.
type Places = [&'static [f64]; 2];

impl Case {
    fn new(random: &mut Random, angles: Range<f64>, speed: f64, [inside, outside]: [Places; 2]) -> Self {
        let boid = Motion { velocity: random.direction() * speed, ..random_boid(random) };
        let view = View { radius: random.range(3.0..5.0), angle: random.range(angles) };
        let mut points = |[distances, angles]: Places| {
            let mut points = Vec::new();
            for share in angles {
                let way = tilted(boid.velocity.normalize(), (share * view.angle / 2.0).min(0.98 * PI), random);
                points.extend(distances.iter().map(|share| boid.position + way * (share * view.radius)));
            }
            points
        };
        Self { boid, view, in_view: points(inside), out_of_view: points(outside) }
    }

    /// A case that can be worked by hand. The boid flies along x, and the points are in the xy plane.
    fn example(angle: f64, in_view: [f64; 2], out_of_view: [f64; 2]) -> Self {
        let boid = Motion { position: Vector3::new(1.0, 0.0, 0.0), velocity: Vector3::new(2.0, 0.0, 0.0) };
        let [in_view, out_of_view] = [in_view, out_of_view].map(|[x, y]| vec![Vector3::new(x, y, 0.0)]);
        Self { boid, view: View { radius: 4.0, angle }, in_view, out_of_view }
    }
}

/// The distance is tested nearly straight ahead, and the angle close by, so that a slip in one spares the other.
fn sees() -> Task<Rules> {
    const NEAR: &[f64] = &[0.15, 0.4];
    const BY_DISTANCE: [Places; 2] = [[&[0.15, 0.6, 0.99], &[0.05, 0.15]], [&[1.01, 1.6, 6.0], &[0.05, 0.15]]];
    const BY_ANGLE: [Places; 2] = [[NEAR, &[0.2, 0.7, 0.99]], [NEAR, &[1.01, 1.2, 9.0]]];
    let check = |name, points, angles: Range<f64>, places| {
        let cases = move |random: &mut Random| {
            [0.4, 2.5, 6.0].map(|speed| Case::new(random, angles.clone(), speed, places)).into()
        };
        let probe = |rules: &Rules, case: &Case| {
            let look = |points: &[Vector3<f64>]| {
                points.iter().map(|&point| rules.sees(case.boid, point, &case.view)).collect()
            };
            Seen { in_view: look(&case.in_view), out_of_view: look(&case.out_of_view) }
        };
        Check::new(name, points, cases, probe).snapshot(Tolerance::FIVE_DIGITS).drawn(draw)
    };
    Task::required("sees", HINTS)
        .check(check("distance", 3, 4.4..5.0, BY_DISTANCE).example(Case::example(5.0, [4.0, 0.0], [6.0, 0.0])))
        .check(
            check("narrow", 4, 1.2..2.4, BY_ANGLE)
                .example(Case::example(2.0, [2.0, 1.0], [1.0, 1.0]))
                .covers("in testing the angle from straight ahead"),
        )
        .check(
            check("wide", 3, 4.4..5.0, BY_ANGLE)
                .example(Case::example(5.0, [1.0, 1.0], [0.0, 0.0]))
                .covers("in testing the angle, when the view reaches behind the boid"),
        )
}

fn draw(case: &Case, seen: &Seen) -> Figure {
    let caption = "Each point is turned about the boid's course into one plane. A red one is judged wrongly.";
    let mut figure = Figure::plane(caption);
    let View { radius, angle } = case.view;
    let at = |distance: f64, angle: f64| distance * Vector2::new(angle.cos(), angle.sin());
    let rim = (-32..=32).map(|step| at(radius, angle * f64::from(step) / 64.0));
    figure.line([Vector2::zeros()].into_iter().chain(rim).chain([Vector2::zeros()]), "", Color::MUTED);
    figure.arrow([0.0, 0.0], [radius / 2.0, 0.0], "velocity", Color::ORANGE);
    for (points, answers, is_in_view) in
        [(&case.in_view, &seen.in_view, true), (&case.out_of_view, &seen.out_of_view, false)]
    {
        for (point, &is_seen) in points.iter().zip(answers) {
            let offset = point - case.boid.position;
            let (name, color) = match (is_seen, is_seen == is_in_view) {
                (true, true) => ("", Color::SKY),
                (false, true) => ("", Color::MUTED),
                (true, false) => ("seen", Color::RED),
                (false, false) => ("not seen", Color::RED),
            };
            figure.dot(at(offset.norm().min(2.0 * radius), offset.angle(&case.boid.velocity)), name, color);
        }
    }
    figure
}
