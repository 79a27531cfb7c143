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
const CLOSE_KEYS: &str = "when two keys are at nearly the same time";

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
    /// How far the polyline strays from 1 when every key has that value.
    level_error: f64,
    /// Whether there are enough keys for a cubic, but hardly more different points than keys.
    is_unsampled: bool,
}

/// The times at which a curve is graded.
#[derive(Clone, Copy)]
enum Span {
    Whole,
    /// The part that no choice about the end keys can change.
    Inner,
}

impl Keys {
    /// Keys that are a second apart and have whole values, which can be worked by hand.
    fn example(count: usize, wrap: bool) -> Self {
        let keys = (0..count).map(|index| Point::new(1.0 + index as f64, [1.0, 3.0, 0.0, 2.0][index % 4])).collect();
        Self { keys, length: count as f64 + 1.0, wrap }
    }

    fn close_example() -> Self {
        let mut case = Self::example(7, false);
        case.keys[2].x = case.keys[1].x;
        case
    }

    fn times(&self, span: Span) -> impl Iterator<Item = f64> {
        // Catmull-Rom has a joint at a key, and a B-spline has one near it.
        let joints = |key: usize| {
            [self.keys[key].x, (self.keys[key - 1].x + 4.0 * self.keys[key].x + self.keys[key + 1].x) / 6.0]
        };
        let (from, to) = match span {
            Span::Whole => (0.0, self.length),
            Span::Inner => {
                let (first, last) = (joints(1), joints(self.keys.len() - 2));
                (first[0].max(first[1]), last[0].min(last[1]))
            }
        };
        let count = 2 * self.keys.len() + 3;
        let crowded = self.keys.windows(2).filter(|pair| pair[1].x - pair[0].x < 2.0 * CLOSE).map(|pair| pair[0].x);
        let crowded: Vec<_> = crowded.collect();
        let times = (0..=count).map(move |index| from + (to - from) * index as f64 / count as f64);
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
    span: Span,
) -> Check<Rules, Keys, Sampled> {
    let probe = move |rules: &Rules, case: &Keys| {
        let points = evaluate(rules, &case.keys, case.length, case.wrap);
        let setbacks = points.windows(2).map(|pair| pair[0].x - pair[1].x).filter(|_| !may_turn_back);
        let curve = case.times(span).map(|time| Point::new(time, Polyline::first_value(&points, time))).collect();
        let level_keys: Vec<_> = case.keys.iter().map(|key| Point::new(key.x, 1.0)).collect();
        let level = evaluate(rules, &level_keys, case.length, case.wrap);
        let level_error = level.iter().map(|point| (point.y - 1.0).abs()).fold(0.0, f64::max);
        let moves = points.windows(2).filter(|pair| pair[0] != pair[1]).count();
        let is_unsampled = case.keys.len() >= 4 && moves < case.keys.len() + 4;
        Sampled { curve, setback: setbacks.fold(0.0, f64::max), level_error, is_unsampled }
    };
    Check::new(name, points, inputs, probe)
        .law(diagnose)
        .snapshot(SAMPLING)
        .shown(|case| graph_camera(&case.keys), |case, sampled, canvas| draw_graph(canvas, &case.keys, &sampled.curve))
}

fn diagnose(_: &Keys, rows: &[Sampled], verdict: &mut Verdict) {
    if rows[0].level_error > 0.01 {
        verdict
            .clue("When every key has the value 1, your curve does not. Do your four weights add up to 1 for every u?");
    }
    if rows[0].is_unsampled {
        verdict
            .clue("Your polyline has hardly more different points than there are keys. Does u really run from 0 to 1?");
    }
    verdict.explained("The polyline's points must be in order of time.", |verdict| {
        verdict.at_most("The largest step back in time", rows[0].setback, 1e-3);
    });
}

fn bezier() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Treat each key as a point in the plane. The cubic gives a time and a value together, for u from 0 to 1.",
        "Segments start at keys 0, 3, 6, …, for as long as three more keys follow. A line is just one more point.",
        "To wrap, build a longer list of keys first, and then sample it as you would without wrapping.",
    ];
    let rule: (Evaluate, _) = (Rules::bezier, false);
    let whole = |name, points, counts, example: Keys| {
        check((name, points), with_counts(counts, example.wrap), rule, Span::Whole).example(example)
    };
    Task::required("bezier", HINTS)
        .check(whole("cubics", 9, &[4, 7, 10], Keys::example(4, false)))
        .check(
            whole("left-over", 3, &[1, 2, 3, 8, 9], Keys::example(5, false))
                .covers("when keys are left over after the last cubic, or are too few for one"),
        )
        .check(whole("wraps", 4, &[3, 6], Keys::example(3, true)).covers("when a cubic closes a wrapped curve"))
        .check(
            whole("wraps-by-line", 2, &[1, 2, 4, 5], Keys::example(2, true))
                .covers("when a line closes a wrapped curve"),
        )
        .check(
            check(("close-keys", 2), close_keys, rule, Span::Whole).example(Keys::close_example()).covers(CLOSE_KEYS),
        )
}

fn b_spline() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "The window of four keys moves on by one key at a time. The curve passes near the inner keys, not through them.",
        "The four weights add up to 1 for every u. At u = 0 they are 1/6, 4/6, 1/6 and 0.",
        "Wrapped, key i of the endless list is key i mod K, moved by a whole number of lengths. `rem_euclid` and \
         `div_euclid` work for negative i.",
    ];
    windowed(Task::required("b-spline", HINTS), [8, 4], (Rules::b_spline, false))
}

fn catmull_rom() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Start from your B-spline. The windows and the wrapping are the same; only the weights differ.",
        "A segment runs from the second key of its window to the third. You know its derivative at both.",
        "A Bézier cubic's derivative at its start is three times the vector to its second control point. So which four \
         control points give this segment?",
    ];
    windowed(Task::required("catmull-rom", HINTS), [6, 4], (Rules::catmull_rom, true))
}

/// The end keys matter only in `ends` and `few-keys`, which are together at most a quarter of the points.
fn windowed(task: Task<Rules>, [cubics, wraps]: [u32; 2], rule: (Evaluate, bool)) -> Task<Rules> {
    let whole = |name, points, counts, example: Keys| {
        check((name, points), with_counts(counts, example.wrap), rule, Span::Whole).example(example)
    };
    // One case has close keys, where Catmull-Rom turns back over the first line.
    let ends = |random: &mut Random| {
        let mut cases = with_counts(&[4, 5, 8, 4], false)(random);
        cases.insert(1, close_keys(random).remove(0));
        cases
    };
    task.check(
        check(("cubics", cubics), with_counts(&[4, 5, 8], false), rule, Span::Inner).example(Keys::example(4, false)),
    )
    .check(
        check(("ends", 2), ends, rule, Span::Whole)
            .example(Keys::example(4, false))
            .covers("before the first cubic or after the last"),
    )
    .check(whole("few-keys", 2, &[1, 2, 3], Keys::example(3, false)).covers("when there are fewer than four keys"))
    .check(whole("wraps", wraps, &[1, 2, 3, 6], Keys::example(4, true)).covers("when the curve wraps"))
    .check(check(("close-keys", 2), close_keys, rule, Span::Inner).example(Keys::close_example()).covers(CLOSE_KEYS))
}

#[derive(Serialize, Deserialize)]
struct Points {
    points: Vec<Point>,
}

/// Times that turn back for several points, turn back at the very end, never do, and are a single one.
const LOOPS: &[&[u8]] = &[&[0, 2, 6, 5, 3, 4, 7, 9], &[1, 2, 3, 4, 8, 6, 7], &[0, 1, 2], &[4]];
const STANDSTILLS: &[&[u8]] = &[&[1, 1, 2, 3, 3, 4]];
const BOTH: &[&[u8]] = &[LOOPS[0], &[1, 1, 2, 3, 3, 4, 8, 6, 7], LOOPS[2], LOOPS[3]];

/// Polylines whose times follow `patterns`, counted from about `start`.
fn polylines(patterns: &'static [&[u8]], start: f64) -> impl Fn(&mut Random) -> Vec<Points> {
    move |random| {
        let (start, unit) = (start * random.range(0.5..1.5), random.range(0.4..0.9));
        let mut point = |&time: &u8| Point::new(start + unit * f64::from(time), random.range(-2.0..2.0));
        patterns.iter().map(|times| Points { points: times.iter().map(&mut point).collect() }).collect()
    }
}

/// A polyline at these times, whose values number its points.
fn numbered(times: &[f64]) -> Points {
    Points { points: times.iter().enumerate().map(|(index, &time)| Point::new(time, index as f64)).collect() }
}

fn forward_only() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Walk through the points once, and remember the latest time that you have kept.",
        "A loop comes forward again before it catches up. Those points go too, and so does one at an equal time.",
    ];
    let probe = |rules: &Rules, case: &Points| Points { points: rules.forward_only(&case.points) };
    let check = |name, points, inputs, times: &[f64]| {
        Check::new(name, points, inputs, probe).example(numbered(times)).snapshot(Tolerance::FIVE_DIGITS).shown(
            |case| graph_camera(&case.points),
            |case, kept, canvas| draw_graph(canvas, &case.points, &kept.points),
        )
    };
    Task::required("forward-only", HINTS)
        .check(check("values", 4, polylines(LOOPS, 2.0), &[1.0, 4.0, 2.0, 3.0, 5.0]))
        .check(
            check("equal-times", 1, polylines(STANDSTILLS, 2.0), &[1.0, 2.0, 2.0, 3.0])
                .covers("when two points have the same time"),
        )
        .check(
            check("negative-times", 1, polylines(&LOOPS[2..], -2.0), &[-2.0, -1.0, 1.0])
                .covers("when times are negative, as a wrapped curve's can be"),
        )
}

fn raw_shape() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Decide for each point, as `forward_only` does, whether it is dropped.",
        "A dropped point either lengthens the last run, if that ends just before it, or starts a new one.",
    ];
    Task::extra_credit("raw-shape", HINTS).check(
        exact(1, polylines(BOTH, -2.0), |rules, case| rules.raw_shape(&case.points))
            .example(numbered(&[1.0, 4.0, 2.0, 3.0, 5.0])),
    )
}
