use std::collections::BTreeSet;

use grading::prelude::*;

use super::shared::*;
use super::views::{self, Points};
use crate::Rules;

/// The calls of `are_close` that each point of a crowd may cost.
const TESTS_EACH: usize = 120;
/// A crowd has one point for each cell of a cube that is this many cells across.
const CROWD_SIDE: usize = 9;

pub fn tasks() -> Vec<Task<Rules>> {
    vec![cell(), close_pairs()]
}

#[derive(Serialize, Deserialize)]
struct Located {
    point: Vector3<f64>,
    size: f64,
}

fn cell() -> Task<Rules> {
    let check = |name, first: f64, point| {
        let case = move |random: &mut Random| {
            let size = random.range(0.3..0.6);
            Located {
                point: Vector3::from_fn(|_, _| size * (first + random.index(0..5) as f64 + random.range(0.2..0.8))),
                size,
            }
        };
        Check::new(name, 1, several(4, case), |rules: &Rules, case: &Located| rules.cell(case.point, case.size))
            .example(Located { point, size: 4.0 })
            .snapshot(FIVE)
    };
    let hints = &[
        "Divide each coordinate by the size, and round down.",
        "`as i64` rounds towards zero, which makes the cells about the origin twice as wide. Use `floor()` first.",
    ];
    Task::extra_credit("cell", hints)
        .check(check("values", 1.0, v(1, 7, 9)))
        .check(check("negative", -5.0, v(-1, 7, -9)).covers("where a coordinate is negative"))
}

/// Points are close if they are less than 1 apart, which is also the size of a cell.
#[derive(Serialize, Deserialize)]
struct Cloud {
    points: Points,
}

/// A crowd, which is made from its seed.
#[derive(Serialize, Deserialize)]
struct Crowd {
    seed: u64,
}

#[derive(Serialize, Deserialize)]
struct Work {
    tests: usize,
    pairs: usize,
}

impl Cloud {
    /// The coordinates are eighths, so that no rounding can decide a pair.
    fn random(random: &mut Random, count: usize, side: usize) -> Self {
        let mut coordinate = || random.index(0..8 * side) as f64 / 8.0 - (side / 2) as f64;
        Self { points: (0..count).map(|_| Vector3::from_fn(|_, _| coordinate())).collect() }
    }

    fn are_close(&self, a: usize, b: usize) -> bool {
        (self.points[a] - self.points[b]).norm_squared() < 1.0
    }

    /// The rule's pairs, in order, and how many it tested.
    fn search(&self, rules: &Rules) -> (Vec<[usize; 2]>, usize) {
        let cells: Vec<_> =
            self.points.iter().map(|point| point.map(|along| along.div_euclid(1.0) as i64).into()).collect();
        let tests = std::cell::Cell::new(0);
        let mut pairs = rules.close_pairs(&cells, &|a, b| {
            tests.set(tests.get() + 1);
            self.are_close(a, b)
        });
        pairs.iter_mut().for_each(|pair| pair.sort_unstable());
        pairs.sort_unstable();
        (pairs, tests.get())
    }

    fn finds_all(&self, rows: &[Vec<[usize; 2]>], verdict: &mut Verdict) {
        let every_pair = (0..self.points.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
        let close: BTreeSet<_> = every_pair.filter(|&[a, b]| self.are_close(a, b)).collect();
        let found: BTreeSet<_> = rows[0].iter().copied().filter(|[a, b]| a != b).collect();
        let is_in_one_cell = |&[a, b]: &[usize; 2]| self.points[a].map(f64::floor) == self.points[b].map(f64::floor);
        verdict.clue(if !found.is_subset(&close) {
            "Points in cells that touch need not be close. Do you ask `are_close` about each pair, by the points' own \
             indices?"
        } else if close.difference(&found).any(is_in_one_cell) {
            "You miss even a pair within one cell. Does each cell keep all of its points, and do you look in a \
             point's own?"
        } else {
            "You find every pair within a cell, but miss some in cells that touch. Look at both ends of your range of \
             offsets, along each of the three axes."
        });
        for &[a, b] in close.difference(&found) {
            let [first, second] = [a, b].map(|point| <[f64; 3]>::from(self.points[point]));
            verdict.require(
                false,
                format_args!("Points {a} and {b}, at {first:?} and {second:?}, are close, but are not listed."),
            );
        }
        for [a, b] in found.difference(&close) {
            verdict.require(false, format_args!("The pair ({a}, {b}) is listed, but is not close."));
        }
    }
}

fn close_pairs() -> Task<Rules> {
    let check = |name, points| {
        let example = [[0.875, 0.875, 0.0], [1.0, 1.0, 0.0], [0.25, 0.5, 0.0], [-2.0, 0.0, 0.0]].map(Vector3::from);
        let draw = |case: &Cloud, pairs: &Vec<[usize; 2]>, canvas: &mut Canvas| {
            for (index, &at) in case.points.iter().enumerate() {
                views::point(canvas, at, &index.to_string(), Color::INK);
            }
            for pair in pairs {
                canvas.polyline(pair.iter().filter_map(|&point| case.points.get(point).copied()), Color::GREEN, 2.0);
            }
            Vec::new()
        };
        Check::new(name, points, several(2, |random| Cloud::random(random, 24, 3)), |rules: &Rules, case: &Cloud| {
            case.search(rules).0
        })
        .example(Cloud { points: example.into() })
        .shown(|case| views::around(case.points.iter().copied()), draw)
    };
    let is_tidy = |_: &Cloud, rows: &[Vec<[usize; 2]>], verdict: &mut Verdict| {
        verdict.require(!rows[0].is_empty(), "No pair is listed, though some points are close.");
        for (index, &[a, b]) in rows[0].iter().enumerate() {
            verdict.diagnosed(
                "A point's own cell holds the point too. Look at how you compare the two indices.",
                |verdict| {
                    verdict.require(a != b, format_args!("Point {a} is paired with itself."));
                },
            );
            verdict
                .require(rows[0].get(index + 1) != Some(&[a, b]), format_args!("The pair ({a}, {b}) is listed twice."));
        }
    };
    let count = CROWD_SIDE.pow(3);
    let work = move |rules: &Rules, crowd: &Crowd| {
        let (pairs, tests) = Cloud::random(&mut Random::new(crowd.seed), count, CROWD_SIDE).search(rules);
        Work { tests, pairs: pairs.len() }
    };
    let hints = &[
        "A `HashMap<Cell, Vec<usize>>` is a spatial hash: file each point's index under its cell.",
        "For each point, look in the 27 cells from −1 to +1 of its own on each axis. Keep a pair only if its first index is \
         the lower, and it is listed once.",
    ];
    Task::extra_credit("close-pairs", hints)
        .check(check("complete", 3).law(Cloud::finds_all))
        .check(check("once", 1).law(is_tidy))
        .check(Check::new("work", 2, |random| vec![Crowd { seed: random.index(0..1000) as u64 }], work).law(
            move |_, rows, verdict| {
                verdict.require(rows[0].pairs > 0, "No pair is listed, though some points are close.");
                let what = format!("Among {count} points, the number of calls of `are_close` for each");
                verdict.at_most(what, rows[0].tests as f64 / count as f64, TESTS_EACH as f64);
            },
        ))
}
