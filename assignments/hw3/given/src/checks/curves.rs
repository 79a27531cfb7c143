//! The required curves. They are graded as functions of time, so that any fine sampling passes.

use grading::prelude::*;

use super::shared::{draw_graph, exact, graph_camera, zigzag};
use crate::motion::Polyline;
use crate::{Point, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![bezier(), b_spline(), catmull_rom(), forward_only(), raw_shape()]
}

/// Room for the chords of a polyline with 24 pieces to a cubic.
const SAMPLING: Tolerance = Tolerance::approximate(0.02, 0.0);
/// Within this many seconds of two keys that nearly share a time, values depend on the sampling.
const UNGRADED: f64 = 0.35;
const CLOSE: f64 = 1e-4;

type Evaluate = fn(&Rules, &[Point], f64, bool) -> Vec<Point>;

#[derive(Serialize, Deserialize)]
struct Keys {
    keys: Vec<Point>,
    length: f64,
    wrap: bool,
}

#[derive(Serialize, Deserialize)]
struct Sampled {
    /// The polyline's value at each of [`Keys::times`].
    curve: Vec<Point>,
    /// The most that time falls from one of the polyline's points to the next. Left at 0 where time may fall.
    setback: f64,
}

impl Keys {
    fn times(&self) -> impl Iterator<Item = f64> {
        let count = 2 * self.keys.len() + 3;
        let crowded = self.keys.windows(2).filter(|pair| pair[1].x - pair[0].x < 2.0 * CLOSE).map(|pair| pair[0].x);
        let crowded: Vec<_> = crowded.collect();
        let times = (0..=count).map(move |index| self.length * index as f64 / count as f64);
        times.filter(move |time| crowded.iter().all(|key| (key - time).abs() > UNGRADED))
    }
}

fn with_counts(counts: &'static [usize], wrap: bool) -> impl Fn(&mut Random) -> Vec<Keys> {
    move |random| {
        counts.iter().map(|&count| zigzag(random, count)).map(|(keys, length)| Keys { keys, length, wrap }).collect()
    }
}

/// One case with two keys 0.0001 s apart, and one with two at the same time.
fn close_keys(random: &mut Random) -> Vec<Keys> {
    let mut cases = with_counts(&[7, 7], false)(random);
    for (case, gap) in cases.iter_mut().zip([CLOSE, 0.0]) {
        case.keys[2].x = case.keys[1].x + gap;
    }
    cases
}

fn check(
    (name, points): (&str, u32),
    inputs: impl Fn(&mut Random) -> Vec<Keys> + 'static,
    (evaluate, may_turn_back): (Evaluate, bool),
) -> Check<Rules, Keys, Sampled> {
    let probe = move |rules: &Rules, case: &Keys| {
        let points = evaluate(rules, &case.keys, case.length, case.wrap);
        let setbacks = points.windows(2).map(|pair| pair[0].x - pair[1].x).filter(|_| !may_turn_back);
        let curve = case.times().map(|time| Point::new(time, Polyline::first_value(&points, time))).collect();
        Sampled { curve, setback: setbacks.fold(0.0, f64::max) }
    };
    Check::new(name, points, inputs, probe)
        .law(|_, rows, verdict| {
            verdict.explained("The polyline's points must be in order of time.", |verdict| {
                verdict.at_most("The largest step back in time", rows[0].setback, 1e-9);
            });
        })
        .snapshot(SAMPLING)
        .shown(|case| graph_camera(&case.keys), |case, sampled, canvas| draw_graph(canvas, &case.keys, &sampled.curve))
}

fn bezier() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Treat each key as a point in the plane. The cubic gives a time and a value together, for u from 0 to 1.",
        "Segments start at keys 0, 3, 6, …, for as long as three more keys follow. A line is just one more point.",
        "To wrap, build a longer list of keys first, and then sample it as you would without wrapping.",
    ];
    let rule: (Evaluate, _) = (Rules::bezier, false);
    Task::required("bezier", HINTS)
        .check(check(("cubics", 8), with_counts(&[4, 7, 10], false), rule))
        .check(check(("left-over", 4), with_counts(&[1, 2, 3, 8, 9], false), rule))
        .check(check(("wraps", 4), with_counts(&[3, 6], true), rule))
        .check(check(("wraps-by-line", 2), with_counts(&[1, 2, 4, 5], true), rule))
        .check(check(("close-keys", 2), close_keys, rule))
}

fn b_spline() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "The window of four keys moves on by one key at a time. The curve passes near the inner keys, not through them.",
        "The four weights add up to 1 for every u. At u = 0 they are 1/6, 4/6, 1/6 and 0.",
        "Wrapped, key i of the endless list is key i mod K, moved by a whole number of lengths. `rem_euclid` and \
         `div_euclid` work for negative i.",
    ];
    windowed(Task::required("b-spline", HINTS), [8, 2, 6, 2], (Rules::b_spline, false))
}

fn catmull_rom() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Start from your B-spline. The windows and the wrapping are the same; only the weights differ.",
        "A segment runs from the second key of its window to the third. You know its derivative at both.",
        "A Bézier cubic's derivative at its start is three times the vector to its second control point. So which four \
         control points give this segment?",
    ];
    windowed(Task::required("catmull-rom", HINTS), [7, 2, 5, 2], (Rules::catmull_rom, true))
}

fn windowed(task: Task<Rules>, points: [u32; 4], rule: (Evaluate, bool)) -> Task<Rules> {
    task.check(check(("cubics", points[0]), with_counts(&[4, 5, 8], false), rule))
        .check(check(("few-keys", points[1]), with_counts(&[1, 2, 3], false), rule))
        .check(check(("wraps", points[2]), with_counts(&[1, 2, 3, 6], true), rule))
        .check(check(("close-keys", points[3]), close_keys, rule))
}

#[derive(Serialize, Deserialize)]
struct Points {
    points: Vec<Point>,
}

/// Polylines whose time turns back for several points, stands still, and turns back at the very end.
fn loops(random: &mut Random) -> Vec<Points> {
    let patterns: [&[u8]; 4] = [&[0, 2, 6, 5, 3, 4, 7, 9], &[1, 1, 2, 3, 3, 4, 8, 6, 7], &[0, 1, 2], &[4]];
    let (start, unit) = (random.range(-3.0..-1.0), random.range(0.4..0.9));
    let mut point = |&time: &u8| Point::new(start + unit * f64::from(time), random.range(-2.0..2.0));
    patterns.map(|times| Points { points: times.iter().map(&mut point).collect() }).into()
}

fn forward_only() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Walk through the points once, and remember the latest time that you have kept.",
        "A loop comes forward again before it catches up. Those points go too, and so does one at an equal time.",
    ];
    let probe = |rules: &Rules, case: &Points| Points { points: rules.forward_only(&case.points) };
    Task::required("forward-only", HINTS).check(
        exact(6, loops, probe).shown(
            |case| graph_camera(&case.points),
            |case, kept, canvas| draw_graph(canvas, &case.points, &kept.points),
        ),
    )
}

fn raw_shape() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Decide for each point, as `forward_only` does, whether it is dropped.",
        "A dropped point either lengthens the last run, if that ends just before it, or starts a new one.",
    ];
    Task::extra_credit("raw-shape", HINTS).check(exact(1, loops, |rules, case| rules.raw_shape(&case.points)))
}
