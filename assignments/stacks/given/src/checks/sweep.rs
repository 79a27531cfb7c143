//! The order of the pairs is free, so the broad phase is held only to laws: a brute-force search, and a budget of
//! tests.

use std::cell::Cell;

use authoring::Align;
use grading::prelude::*;

use crate::{Aabb, Rules};

const HINTS: &[&str] = &[
    "Sort a list of indices, or of (index, interval), by `low`. Floats sort with `sort_by` and `f64::total_cmp`.",
    "Take each interval in turn, and look at those after it. Once one of them begins past its `high`, so do all \
     the rest.",
    "That is two loops, with a `break` in the inner one. Give `overlap`, and return, indices into `intervals`, \
     not places \
     in the sorted list.",
];

/// A rule that wastes tests on this many boxes is not tried on more.
const TRIAL_SIZE: usize = 100;

type Pairs = Vec<(usize, usize)>;

pub fn tasks() -> Vec<Task<Rules>> {
    let distinct = |rules: &Rules, case: &Crowd| {
        let (mut pairs, _) = run(rules, &case.boxes);
        pairs.retain(|(i, j)| i != j);
        pairs.dedup();
        pairs
    };
    // In order along x, the long box meets two, misses one and meets another, which tells early stops apart.
    let example = || {
        Crowd::flat(&[
            [1.0, 3.0, 0.0],
            [6.0, 8.0, 0.75],
            [0.0, 9.0, -0.5],
            [2.0, 4.0, 0.75],
            [5.0, 7.0, 0.0],
            [0.5, 1.5, -1.25],
        ])
    };
    let ends = |random: &mut Random| {
        let x = random.index(1..5) as f64;
        let same_start = Crowd::flat(&[[x, x + 1.0, 0.0], [x, x + 2.0, 0.5]]);
        vec![same_start, Crowd::flat(&[[x, x + 1.0, 0.0]]), Crowd::flat(&[])]
    };
    let in_a_row = |random: &mut Random| vec![Row::crowd(random.index(4..9))];
    let rows = |random: &mut Random| vec![Row { count: random.index(60..TRIAL_SIZE) }, Row { count: 200_000 }];
    let task = Task::required("sweep-and-prune", HINTS)
        .check(
            Check::new("pairs", 6, in_every_order, distinct)
                .example(example())
                .law(diagnose)
                .shown(Crowd::camera, draw),
        )
        .check(
            Check::new("few-tests", 4, rows, work_on_row)
                .example(Row { count: 8 })
                .covers("in how much work it does: stop looking once an interval begins past the end of this one")
                .law(does_little_work)
                .shown(|row| row.start().camera(), draw_row),
        )
        .check(
            Check::new("once", 1, in_a_row, |rules: &Rules, case: &Crowd| run(rules, &case.boxes).0)
                .example(example())
                .law(repeats_none)
                .shown(Crowd::camera, draw),
        )
        .check(
            Check::new("ends", 1, ends, distinct)
                .example(Crowd::flat(&[[0.0, 2.0, 0.0], [2.0, 3.0, 0.5]]))
                .covers("when intervals share an end, or there are fewer than two")
                .law(finds_all)
                .shown(Crowd::camera, draw),
        );
    vec![task]
}

#[derive(Serialize, Deserialize)]
struct Crowd {
    boxes: Vec<Aabb>,
}

impl Crowd {
    /// Boxes that are 1 high and 1 deep, each given by its least x, its greatest x and its least y.
    fn flat(boxes: &[[f64; 3]]) -> Self {
        let bounds =
            |&[left, right, y]: &[f64; 3]| Aabb { low: [left, y, 0.0].into(), high: [right, y + 1.0, 1.0].into() };
        Self { boxes: boxes.iter().map(bounds).collect() }
    }

    /// Every number is a multiple of ⅛, and no box ends where another begins.
    fn random(random: &mut Random) -> Self {
        let mut draw = |count: usize| random.index(0..count) as f64 / 4.0;
        let boxes = [4, 8, 4, 30, 8, 4, 16, 4, 8, 4, 8, 4].map(|longest| {
            let left = draw(36);
            [left, left + 0.625 + draw(longest), 1.5 * draw(12)]
        });
        Self::flat(&boxes)
    }

    fn camera(&self) -> Camera {
        let right = self.boxes.iter().map(|bounds| bounds.high.x).fold(8.0, f64::max);
        Camera::flat([right / 2.0, 1.5], 1.2 * right)
    }
}

fn in_every_order(random: &mut Random) -> Vec<Crowd> {
    let (crowd, mut backward) = (Crowd::random(random), Crowd::random(random));
    backward.boxes.sort_by(|a, b| b.low.x.total_cmp(&a.low.x));
    let forward = Crowd { boxes: backward.boxes.iter().rev().copied().collect() };
    vec![crowd, backward, forward]
}

/// The rule's pairs, in order and each with its lower index first, and how many tests it made.
fn run(rules: &Rules, boxes: &[Aabb]) -> (Pairs, usize) {
    let (intervals, tests) = (boxes.iter().map(Aabb::along_x).collect::<Vec<_>>(), Cell::new(0));
    let overlap = |i: usize, j: usize| {
        tests.set(tests.get() + 1);
        boxes[i].overlaps(&boxes[j])
    };
    let mut pairs: Pairs =
        rules.sweep_and_prune(&intervals, &overlap).iter().map(|&(i, j)| (i.min(j), i.max(j))).collect();
    pairs.sort_unstable();
    (pairs, tests.get())
}

fn by_brute_force(boxes: &[Aabb]) -> Pairs {
    let every_pair = (0..boxes.len()).flat_map(|j| (0..j).map(move |i| (i, j)));
    every_pair.filter(|&(i, j)| boxes[i].overlaps(&boxes[j])).collect()
}

/// Holds the pairs to [`finds_all`], and says what the wrong ones have in common.
fn diagnose(crowd: &Crowd, rows: &[Pairs], verdict: &mut Verdict) {
    let (boxes, expected) = (&crowd.boxes, by_brute_force(&crowd.boxes));
    let missed: Vec<_> = expected.iter().filter(|pair| !rows[0].contains(pair)).collect();
    let is_nested =
        |&&(i, j): &&(usize, usize)| (boxes[i].low.x < boxes[j].low.x) == (boxes[j].high.x < boxes[i].high.x);
    verdict.clue(if rows[0].iter().any(|pair| !expected.contains(pair)) {
        "Some of your pairs do not overlap. Look at what you do with the answer of `overlap`, and at whether you give \
         it, and return, indices into `intervals` or places in your sorted list."
    } else if rows[0].is_empty() {
        "You find no pair at all. Look at the test that stops your inner loop: at its direction, and at which ends it \
         compares."
    } else if !missed.iter().any(is_nested) {
        "You miss only pairs in which the later interval reaches beyond the earlier. Which ends does your stopping \
         test compare?"
    } else {
        "Your pairs are right, but some are missing. Look at which end you sort by, at where your inner loop starts \
         and stops, and at which indices you give to `overlap`."
    });
    finds_all(crowd, rows, verdict);
}

fn finds_all(Crowd { boxes }: &Crowd, rows: &[Pairs], verdict: &mut Verdict) {
    let expected = by_brute_force(boxes);
    for pair in &expected {
        verdict
            .require(rows[0].contains(pair), format_args!("The boxes {pair:?} overlap, and are not among your pairs."));
    }
    for pair in &rows[0] {
        verdict.require(expected.contains(pair), format_args!("Your pairs include {pair:?}, which do not overlap."));
    }
}

fn repeats_none(_: &Crowd, rows: &[Pairs], verdict: &mut Verdict) {
    verdict.require(!rows[0].is_empty(), "Some of the boxes overlap, and you return no pair.");
    for (place, pair) in rows[0].iter().enumerate() {
        verdict.diagnosed(
            "Your inner loop meets the interval that the outer one is at. Where should it start?",
            |verdict| {
                verdict.require(pair.0 != pair.1, format_args!("Box {} is paired with itself.", pair.0));
            },
        );
        verdict.require(!rows[0][..place].contains(pair), format_args!("The pair {pair:?} is returned twice."));
    }
}

/// Boxes in a row along x, in order. Each overlaps only the next.
#[derive(Serialize, Deserialize)]
struct Row {
    count: usize,
}

#[derive(Serialize, Deserialize)]
struct Work {
    boxes: usize,
    tests: usize,
    missed: usize,
}

impl Row {
    fn crowd(count: usize) -> Crowd {
        Crowd::flat(&(0..count).map(|i| [i as f64, i as f64 + 1.5, (i % 2) as f64 / 2.0]).collect::<Vec<_>>())
    }

    /// As much of it as a picture shows.
    fn start(&self) -> Crowd {
        Self::crowd(self.count.min(12))
    }
}

fn work_on_row(rules: &Rules, row: &Row) -> Work {
    let work = |boxes: usize| {
        let (mut pairs, tests) = run(rules, &Row::crowd(boxes).boxes);
        pairs.dedup();
        Work { boxes, tests, missed: boxes - 1 - pairs.iter().filter(|&&(i, j)| j == i + 1 && j < boxes).count() }
    };
    let trial = work(row.count.min(TRIAL_SIZE));
    if row.count > TRIAL_SIZE && trial.tests <= 3 * TRIAL_SIZE && trial.missed == 0 { work(row.count) } else { trial }
}

fn does_little_work(_: &Row, rows: &[Work], verdict: &mut Verdict) {
    let Work { boxes, tests, missed } = rows[0];
    verdict.require(missed == 0, format_args!("In a row of {boxes} boxes, {missed} pairs of neighbours are missed."));
    let meaning = format!("In this row of {boxes} boxes, only {} pairs of intervals overlap.", boxes - 1);
    verdict.explained(&meaning, |verdict| verdict.at_most("The number of tests", tests as f64, 3.0 * boxes as f64));
}

#[allow(clippy::ptr_arg, reason = "a view takes the probe's own type")]
fn draw(Crowd { boxes }: &Crowd, pairs: &Pairs, canvas: &mut Canvas) -> Vec<Vector3<f64>> {
    let middle = |bounds: &Aabb| (bounds.low + bounds.high).xy() / 2.0;
    for (index, bounds) in boxes.iter().enumerate() {
        canvas.rectangle(bounds.low.xy(), bounds.high.xy(), Color::nth(index).faded(0.3));
        canvas.label(middle(bounds), index.to_string(), Color::INK, Align::Above);
    }
    for (first, second) in pairs.iter().filter_map(|&(i, j)| boxes.get(i).zip(boxes.get(j))) {
        canvas.line(middle(first), middle(second), Color::YELLOW, 2.5);
    }
    canvas.label([0.0, -1.5], "A line joins each pair that was returned.", Color::YELLOW, Align::Right);
    Vec::new()
}

fn draw_row(row: &Row, work: &Work, canvas: &mut Canvas) -> Vec<Vector3<f64>> {
    let start = row.start();
    for (index, bounds) in start.boxes.iter().enumerate() {
        canvas.rectangle(bounds.low.xy(), bounds.high.xy(), Color::nth(index).faded(0.3));
    }
    // The reference's count is drawn too, so a count that is too great goes on a line of its own.
    let height = if work.tests >= work.boxes { 3.2 } else { 2.4 };
    canvas.label([0.0, height], format!("{} tests for {} boxes", work.tests, work.boxes), Color::YELLOW, Align::Right);
    Vec::new()
}
