use grading::prelude::*;

use super::figures;
use crate::Rules;

pub fn tasks() -> Vec<Task<Rules>> {
    vec![nearest_cone(), squash(), path_length()]
}

#[derive(Serialize, Deserialize)]
pub struct ConeLayout {
    pub position: Vector3<f64>,
    pub heading: Vector3<f64>,
    pub cones: Vec<Vector3<f64>>,
}

/// A cone at each of the `distances`, which are negative for those behind the ball.
fn scattered(random: &mut Random, distances: &[f64]) -> ConeLayout {
    let (position, forward) = (random.direction() * random.range(6.0..12.0), random.direction());
    let mut cone = |distance: &f64| {
        let aside = forward.cross(&random.direction()).normalize() * random.range(0.0..4.0);
        position + (forward + aside).normalize() * *distance
    };
    let cones = distances.iter().map(&mut cone).collect();
    ConeLayout { position, heading: forward * random.range(0.2..3.0), cones }
}

/// The nearest cone takes each place in the list.
fn all_ahead(random: &mut Random) -> Vec<ConeLayout> {
    let mut distances = [3.0, 3.5, 4.0, 5.0, 4.5];
    let mut rotated = |_| {
        distances.rotate_right(1);
        scattered(random, &distances)
    };
    (0..10).map(&mut rotated).collect()
}

/// At most one cone is ahead, so that a slip in the distance is not charged here too.
fn some_behind(random: &mut Random) -> Vec<ConeLayout> {
    let lists: [&[f64]; 5] = [&[-2.0, 4.0], &[-1.0, 300.0, -3.0], &[4.0, -0.5], &[-2.0, -3.0], &[]];
    lists.iter().map(|distances| scattered(random, distances)).collect()
}

/// Cones so far ahead and so far aside. Whole numbers keep ties exact, however the rule does its arithmetic.
fn on_a_grid(offsets: &[[f64; 2]]) -> ConeLayout {
    let position = Vector3::new(-7.0, 0.0, -3.0);
    let cones = offsets.iter().map(|&[ahead, aside]| position + Vector3::new(ahead, 0.0, aside)).collect();
    ConeLayout { position, heading: 2.0 * Vector3::x(), cones }
}

fn nearest_cone() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Keep two `let mut` variables outside the loop: the best index so far, and its distance.",
        "Start them at `None` and `f64::INFINITY`. Then the first cone that is ahead needs no special case.",
        "Subtract the position from a cone. The dot product of that with the heading says whether the cone is ahead.",
    ];
    let probe = |rules: &Rules, case: &ConeLayout| rules.nearest_cone(case.position, case.heading, &case.cones);
    let ties =
        |_: &mut Random| vec![on_a_grid(&[[9.0, 1.0], [3.0, 4.0], [3.0, -4.0]]), on_a_grid(&[[0.0, 2.0], [5.0, 1.0]])];
    Task::required("nearest-cone", HINTS)
        .check(
            Check::new("nearest", 9, all_ahead, probe)
                .example(on_a_grid(&[[4.0, 0.0], [2.0, 0.0], [6.0, 0.0]]))
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(figures::nearest_cone),
        )
        .check(
            Check::new("ahead", 9, some_behind, probe)
                .example(on_a_grid(&[[-1.0, 0.0], [3.0, 0.0]]))
                .covers("when some cones are behind the ball, or none is ahead")
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(figures::nearest_cone),
        )
        .check(
            Check::new("ties", 2, ties, probe)
                .covers("when two cones are equally near, or one is exactly to the side")
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(figures::nearest_cone),
        )
}

#[derive(Serialize, Deserialize)]
pub struct SquashCase {
    pub points: Vec<Vector3<f64>>,
    pub foot: Vector3<f64>,
    pub factor: f64,
}

fn squash() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "The function returns nothing. Its work is to overwrite the points that it has been lent.",
        "`Matrix3::new` takes nine numbers, row by row. `matrix * vector` is the matrix product.",
        "Inside `for point in points`, `*point` is the vector itself: read it, and assign to it.",
    ];
    let cases = several(4, |random| SquashCase {
        points: (0..random.index(2..5)).map(|_| random.vector(-4.0..4.0)).collect(),
        foot: Vector3::from_fn(|_, _| random.signed(1.5..3.0)),
        factor: random.range(0.2..0.8),
    });
    let probe = |rules: &Rules, case: &SquashCase| {
        let mut points = case.points.clone();
        rules.squash(&mut points, case.foot, case.factor);
        points
    };
    Task::required("squash", HINTS).check(
        Check::new("points", 15, cases, probe)
            .example(SquashCase {
                points: vec![Vector3::new(3.0, 4.0, 2.0)],
                foot: Vector3::new(1.0, 0.0, 1.0),
                factor: 0.25,
            })
            .snapshot(Tolerance::FIVE_DIGITS)
            .drawn(|case, points| figures::squash(case, points)),
    )
}

/// A spiral about the y axis that widens as it climbs.
#[derive(Serialize, Deserialize)]
pub struct Spiral {
    pub radius: f64,
    pub radians: f64,
    pub rise: f64,
    pub pieces: usize,
}

const SPIRAL: &[(&str, &str)] = &[
    ("radius", "how wide the path is"),
    ("radians", "how far the path turns"),
    ("rise", "how far the path climbs in y"),
];

impl Spiral {
    pub fn at(&self, u: f64) -> Vector3<f64> {
        let (radius, angle) = (self.radius * (1.0 + u), self.radians * u);
        Vector3::new(radius * angle.cos(), self.rise * u, radius * angle.sin())
    }
}

fn path_length() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "With 4 pieces, the corners are at u = 0, 0.25, 0.5, 0.75 and 1. There is one more corner than pieces.",
        "`i as f64` turns a count into a float. Convert both numbers before you divide them.",
        "For each piece, call `path` at its two ends, and add the `norm` of the difference to a `let mut` total.",
    ];
    let cases = several(6, |random| Spiral {
        radius: random.range(1.5..4.0),
        radians: random.range(3.0..6.0),
        rise: random.range(1.5..4.0),
        pieces: random.index(3..30),
    });
    let probe = |rules: &Rules, case: &Spiral| rules.path_length(&|u| case.at(u), case.pieces);
    Task::required("path-length", HINTS).check(
        Check::new("spiral", 20, cases, probe)
            .example(Spiral { radius: 3.0, radians: 0.0, rise: 4.0, pieces: 2 })
            .snapshot(Tolerance::FIVE_DIGITS)
            .glossary(SPIRAL)
            .drawn(figures::path_length),
    )
}
