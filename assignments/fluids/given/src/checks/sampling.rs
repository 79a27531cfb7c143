use grading::prelude::*;

use super::shared::{FACES, STAGGERS, Samples, cell_size, point_at, signed_pair};
use super::views;
use crate::{Field, Rules, Stagger};

const HINTS: &[&str] = &[
    "First turn the point into a place among the samples, counted in cells: sample (i, j) should come out at exactly (i, j).",
    "That takes both `field.dx` and `field.stagger.offset()`. The whole part of each coordinate names a sample, and the rest is a weight.",
    "Blend along x in the lower row and in the upper row, then blend those two along y. Clamp the place first, and mind that i + 1 must exist.",
];

const SIZE: [usize; 2] = [5, 4];

#[derive(Serialize, Deserialize)]
struct Reading {
    stagger: Stagger,
    dx: f64,
    point: Vector2<f64>,
    field: Samples,
}

impl Reading {
    fn field(&self) -> Field {
        self.field.field(self.stagger, self.dx)
    }
}

/// A field that is `at_origin + slope · position`.
#[derive(Serialize, Deserialize)]
struct Plane {
    stagger: Stagger,
    dx: f64,
    point: Vector2<f64>,
    at_origin: f64,
    slope: Vector2<f64>,
}

impl Plane {
    fn reading(&self) -> Reading {
        let Self { stagger, dx, point, .. } = *self;
        let value_at = |i, j| self.at_origin + self.slope.dot(&point_at(stagger, dx, Vector2::new(i as f64, j as f64)));
        Reading { stagger, dx, point, field: Samples::from_fn(SIZE, value_at) }
    }
}

pub fn tasks() -> Vec<Task<Rules>> {
    let example = |stagger, point: [f64; 2]| {
        let field = Samples::typed(&[[0, 4, 8, 0], [8, 16, 0, 4], [4, 0, 12, 8]]);
        Reading { stagger, dx: 2.0, point: point.into(), field }
    };
    let check = |name, points, cases: fn(&mut Random) -> Vec<Reading>, first| {
        Check::new(name, points, cases, probe).example(first).snapshot(Tolerance::FIVE_DIGITS).shown(camera, draw)
    };
    let centres =
        check("centres", 4, |random| among(random, &[Stagger::Centre; 4]), example(Stagger::Centre, [1.5, 2.0]));
    let faces = check("faces", 4, |random| among(random, &[FACES; 2].concat()), example(Stagger::XFace, [2.5, 2.5]));
    // A changed point or cell size would no longer be beyond the edge, so experiments would give false leads.
    let edges = check("edges", 3, beyond, example(Stagger::Centre, [11.0, -3.0])).without_experiments();

    let plane =
        Plane { stagger: Stagger::YFace, dx: 2.0, point: [3.5, 3.0].into(), at_origin: 1.0, slope: [2.0, 3.0].into() };
    let linear = Check::new("linear", 2, planes, |rules: &Rules, case| probe(rules, &case.reading()))
        .example(plane)
        .law(|case, results, verdict| {
            verdict.explained(
                "Bilinear interpolation reproduces a linear field exactly, wherever its samples are.",
                |verdict| {
                    let exact = case.at_origin + case.slope.dot(&case.point);
                    verdict.near("The sampled value", results[0], exact, Tolerance::rounding(1e-3, 1e-4));
                },
            );
        })
        .shown(|case| camera(&case.reading()), |case, value, canvas| draw(&case.reading(), value, canvas));
    let task = Task::required("sample", HINTS).check(centres).check(faces.covers("for a field on faces")).check(linear);
    vec![task.check(edges.covers("for a point beyond the outermost samples"))]
}

fn probe(rules: &Rules, case: &Reading) -> f64 {
    rules.sample(&case.field(), case.point)
}

/// A place that is a sample or more from every edge.
fn inner_place(random: &mut Random) -> Vector2<f64> {
    Vector2::new(random.index(1..3) as f64, 1.0) + random.vector(0.1..0.9)
}

fn among(random: &mut Random, staggers: &[Stagger]) -> Vec<Reading> {
    let case = |&stagger| {
        let dx = cell_size(random);
        Reading { stagger, dx, point: point_at(stagger, dx, inner_place(random)), field: Samples::random(random, SIZE) }
    };
    staggers.iter().map(case).collect()
}

fn planes(random: &mut Random) -> Vec<Plane> {
    let case = |stagger| {
        let (dx, at_origin, slope) = (cell_size(random), random.signed(1.0..3.0), signed_pair(random, 1.5..4.0));
        Plane { stagger, dx, point: point_at(stagger, dx, inner_place(random)), at_origin, slope }
    };
    STAGGERS.map(case).into()
}

/// Points beyond each side and corner. The field is the same all along a side, so that only the clamping matters.
fn beyond(random: &mut Random) -> Vec<Reading> {
    let directions = [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [1, 1], [-1, 1]];
    let case = |(index, direction): (usize, [i32; 2])| {
        let (stagger, dx, values) = (STAGGERS[index % 3], cell_size(random), Samples::random(random, SIZE));
        let place = Vector2::from_fn(|axis, _| match direction[axis] {
            0 => random.range(1.1..1.9),
            -1 => -random.range(1.1..2.0),
            _ => SIZE[axis] as f64 + random.range(1.1..2.0),
        });
        let used = |axis: usize, index: usize| if direction[axis] == 0 { 0 } else { index };
        let field = Samples::from_fn(SIZE, |i, j| values.bottom_first_rows[used(1, j)][used(0, i)]);
        Reading { stagger, dx, point: point_at(stagger, dx, place), field }
    };
    directions.into_iter().enumerate().map(case).collect()
}

fn camera(case: &Reading) -> Camera {
    let size = Vector2::new(SIZE[0] as f64, SIZE[1] as f64) * case.dx;
    let (low, high) = (case.point.inf(&Vector2::zeros()), case.point.sup(&size));
    Camera::flat((low + high) / 2.0, (high - low).max() + 3.0 * case.dx)
}

fn draw(case: &Reading, value: &f64, canvas: &mut Canvas) -> Vec<Vector3<f64>> {
    let field = case.field();
    views::draw_field(canvas, &field);
    views::draw_number(canvas, case.point, "sample", *value, case.dx / field.largest())
}
