//! The extra-credit work on Bézier curves.

use grading::prelude::*;

use super::shared::{SQUARE_WAVE, draw_graph, exact, special, zigzag};
use crate::{Point, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![de_casteljau(), smooth_joints(), adaptive(), dummy_key()]
}

/// The point at `u`, as a Bernstein sum.
fn point_at(controls: &[Point], u: f64) -> Point {
    let degree = controls.len() as i32 - 1;
    let mut ways = 1.0;
    let term = |(index, control): (i32, &Point)| {
        let weight = ways * u.powi(index) * (1.0 - u).powi(degree - index);
        ways *= f64::from(degree - index) / f64::from(index + 1);
        weight * control
    };
    (0..).zip(controls).map(term).sum()
}

/// Stands in for the student's `de-casteljau`, so that a mistake there is not charged again.
fn stand_in_split(controls: &[Point], u: f64) -> [Vec<Point>; 2] {
    let each = || 0..controls.len();
    [
        each().map(|last| point_at(&controls[..=last], u)).collect(),
        each().map(|first| point_at(&controls[first..], u)).collect(),
    ]
}

#[derive(Serialize, Deserialize)]
struct SplitCase {
    controls: Vec<Point>,
    u: f64,
}

fn de_casteljau() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Replace each pair of neighbours by the point a share u between them, and repeat until one point is left.",
        "The first points of those rows make the part before. The last points make the part after, but backwards.",
    ];
    let inputs = |random: &mut Random| {
        [3, 4, 7].map(|count| SplitCase { controls: zigzag(random, count).0, u: random.range(0.15..0.4) }).into()
    };
    let part =
        |which: usize| move |rules: &Rules, case: &SplitCase| rules.de_casteljau(&case.controls, case.u)[which].clone();
    let example = || SplitCase { controls: SQUARE_WAVE[..3].into(), u: 0.25 };
    Task::extra_credit("de-casteljau", HINTS)
        .check(exact(1, inputs, part(0)).example(example()))
        .check(special("part-after", "in the part after the cut", inputs, part(1)).example(example()))
}

#[derive(Serialize, Deserialize)]
struct Chain {
    controls: Vec<Point>,
    degree: usize,
}

fn smooth_joints() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "A segment's derivative at an end is its degree times the last leg of its control polygon.",
        "The legs on the two sides of a joint must be the same vector. The chain's two ends are not joints.",
    ];
    let inputs = |random: &mut Random| {
        [(3, 3), (2, 2), (4, 1)]
            .map(|(degree, segments)| Chain { controls: zigzag(random, degree * segments + 1).0, degree })
            .into()
    };
    let probe = |rules: &Rules, case: &Chain| rules.smooth_joints(&case.controls, case.degree);
    Task::extra_credit("smooth-joints", HINTS).check(
        exact(1, inputs, probe)
            .example(Chain { controls: [&SQUARE_WAVE[..], &[Point::new(9.0, 0.0)]].concat(), degree: 2 }),
    )
}

#[derive(Serialize, Deserialize)]
struct FlattenCase {
    controls: Vec<Point>,
    flatness: f64,
}

fn distance_to(polyline: &[Point], point: Point) -> f64 {
    let to_piece = |ends: &[Point]| {
        let (offset, along) = (point - ends[0], ends[1] - ends[0]);
        match offset.dot(&along) {
            ..=0.0 => offset.norm(),
            reach if reach >= along.norm_squared() => (offset - along).norm(),
            _ => offset.perp(&along).abs() / along.norm(),
        }
    };
    polyline.windows(2).map(to_piece).fold(f64::MAX, f64::min)
}

/// The number of pieces that it takes when each goes as far along the `curve` as it can.
fn pieces_needed(curve: &[Point], flatness: f64) -> usize {
    let (mut start, mut pieces) = (0, 1);
    for end in 2..curve.len() {
        if curve[start..end].iter().any(|&point| distance_to(&[curve[start], curve[end]], point) > flatness) {
            (start, pieces) = (end - 1, pieces + 1);
        }
    }
    pieces
}

fn adaptive() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "A Bézier curve lies in the convex hull of its control points. If they are all near the chord, so is the curve.",
        "If it is not flat, split it in half and call yourself on each half. Keep the shared point only once.",
    ];
    let inputs = |random: &mut Random| {
        let case = |(count, flatness): (usize, f64)| FlattenCase {
            controls: zigzag(random, count).0,
            flatness: flatness * random.range(0.8..1.2),
        };
        [(4, 0.1), (6, 0.004)].map(case).into()
    };
    let probe = |rules: &Rules, case: &FlattenCase| rules.adaptive(&case.controls, case.flatness, &stand_in_split);
    let check = |name, law: fn(&FlattenCase, &[Vec<Point>], &mut Verdict)| {
        Check::new(name, 1, inputs, probe)
            .example(FlattenCase { controls: SQUARE_WAVE.into(), flatness: 0.5 })
            .law(law)
            .drawn(|case, samples| draw_graph("The control points, and your samples.", &case.controls, samples))
    };
    Task::extra_credit("adaptive", HINTS).check(check("flat-enough", is_flat_enough)).check(
        check("few-samples", has_few_samples)
            .covers("in splitting pieces that are flat enough, or in keeping a point twice"),
    )
}

impl FlattenCase {
    fn curve(&self) -> Vec<Point> {
        (0..=100).map(|step| point_at(&self.controls, f64::from(step) / 100.0)).collect()
    }
}

fn is_flat_enough(case: &FlattenCase, rows: &[Vec<Point>], verdict: &mut Verdict) {
    let (samples, curve) = (&rows[0], case.curve());
    let furthest = |from: &[Point], to: &[Point]| from.iter().map(|&point| distance_to(to, point)).fold(0.0, f64::max);
    verdict.diagnosed("The polyline must have both ends of the curve. Look at how you join two halves.", |verdict| {
        laws::interpolates(verdict, "at its start", samples[0].as_slice(), curve[0].as_slice());
        laws::interpolates(verdict, "at its end", samples[samples.len() - 1].as_slice(), curve[100].as_slice());
    });
    verdict.diagnosed("Some of your samples are not on the curve. Only the ends of a piece are.", |verdict| {
        verdict.at_most("A sample's greatest distance from the curve", furthest(samples, &curve), case.flatness);
    });
    verdict.diagnosed(
        "A piece passes your test before it is flat enough, or the pieces are out of order.",
        |verdict| {
            verdict.at_most(
                "The curve's greatest distance from the polyline",
                furthest(&curve, samples),
                case.flatness,
            );
        },
    );
}

fn has_few_samples(case: &FlattenCase, rows: &[Vec<Point>], verdict: &mut Verdict) {
    let (count, most) = (rows[0].len(), 4 * pieces_needed(&case.curve(), case.flatness) + 4);
    verdict.require(count > 2, format_args!("There are {count} samples; expected the curve to be split."));
    verdict.at_most("The number of samples", count as f64, most as f64);
}

#[derive(Serialize, Deserialize)]
struct Insertion {
    controls: Vec<Point>,
    time: f64,
}

fn dummy_key() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "The parameter u is not proportional to time. You must find the u at which the curve's time is the one given.",
        "Time only increases with u, so bisection finds it. `split` tells you the point at any u.",
    ];
    let inputs = |random: &mut Random| {
        let case = |count: usize| {
            let (controls, _) = zigzag(random, count);
            Insertion { time: controls[0].lerp(&controls[count - 1], random.range(0.2..0.7)).x, controls }
        };
        [4, 6].map(case).into()
    };
    let probe = |rules: &Rules, case: &Insertion| rules.dummy_key(&case.controls, case.time, &stand_in_split);

    let check = Check::new("values", 2, inputs, probe)
        .example(Insertion { controls: SQUARE_WAVE.into(), time: 3.25 })
        .snapshot(Tolerance::FIVE_DIGITS);
    Task::extra_credit("dummy-key", HINTS).check(check)
}
