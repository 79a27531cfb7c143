//! The required curves. They are graded as functions of time, so that any fine sampling passes.

use grading::prelude::*;

use super::shared::{draw_graph, zigzag};
use super::symptoms::{self, Symptom};
use crate::motion::Polyline;
use crate::{Point, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![bezier(), b_spline(), catmull_rom()]
}

/// Room for the chords of a polyline with 24 pieces to a cubic.
const SAMPLING: Tolerance = Tolerance::approximate(0.02, 0.0);
/// Within this many seconds of two keys that nearly share a time, values depend on the sampling.
const UNGRADED: f64 = 0.35;
const CLOSE: f64 = 1e-4;
const CLOSE_KEYS: &str = "when two keys are at nearly the same time";

/// One of the three rules.
#[derive(Clone, Copy)]
struct Curve {
    evaluate: Evaluate,
    /// Whether its time may run backwards, for `forward-only` to mend.
    may_turn_back: bool,
}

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
    /// A gross fault that points to its cause.
    symptom: Option<Symptom>,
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
    name: &str,
    points: u32,
    inputs: impl Fn(&mut Random) -> Vec<Keys> + 'static,
    rule: Curve,
    span: Span,
) -> Check<Rules, Keys, Sampled> {
    let is_of_cubics = name == "cubics";
    let probe = move |rules: &Rules, case: &Keys| {
        let evaluate = |keys: &[Point]| (rule.evaluate)(rules, keys, case.length, case.wrap);
        let points = evaluate(&case.keys);
        let setbacks = points.windows(2).map(|pair| pair[0].x - pair[1].x).filter(|_| !rule.may_turn_back);
        let times: Vec<_> = case.times(span).collect();
        let symptom = match (is_of_cubics, case.wrap) {
            (true, _) => symptoms::of_cubics(&evaluate, &case.keys, &times),
            (_, true) => symptoms::of_wrapping(&points, case.length),
            _ => None,
        };
        let curve = times.iter().map(|&time| Point::new(time, Polyline::first_value(&points, time))).collect();
        Sampled { curve, setback: setbacks.fold(0.0, f64::max), symptom }
    };
    let draw = |case: &Keys, sampled: &Sampled| {
        let wrapping = if case.wrap { ", wrapped" } else { "" };
        draw_graph(
            &format!("The numbered keys{wrapping}, and your curve at the times that are graded."),
            &case.keys,
            &sampled.curve,
        )
    };
    let law =
        move |case: &Keys, rows: &[Sampled], verdict: &mut Verdict| diagnose(case, &rows[0], is_of_cubics, verdict);
    Check::new(name, points, inputs, probe).law(law).snapshot(SAMPLING).without_experiments().drawn(draw)
}

/// Only the first bad case is explained, and cases of four keys come before the others.
fn diagnose(case: &Keys, Sampled { setback, symptom, .. }: &Sampled, is_of_cubics: bool, verdict: &mut Verdict) {
    let count = case.keys.len();
    if is_of_cubics && count > 4 {
        verdict.clue(
            "Your cubic through four keys is right, and the curve goes wrong with more. Look at how far your loop \
             moves from one segment to the next, and at where it stops.",
        );
    } else if let Some(symptom) = symptom {
        verdict.clue(symptom.clue());
    } else if *setback > 0.3 {
        verdict.clue(
            "Your polyline jumps back in time. Do two segments overlap or run backwards, or is a point added out of \
             turn, or a copy of a key not moved by `length`?",
        );
    } else if is_of_cubics {
        verdict.clue(
            "Your four weights add up to 1, and yet one cubic alone is wrong. Look at which key gets which weight, \
             and at the keys, the sign and the factor in any tangent.",
        );
    } else if case.wrap {
        verdict.clue(
            "Your wrapped curve has the same value at both ends, but is wrong between them. Look at the copies of keys \
             beyond each end: how many there are, and which way they are moved.",
        );
    }
    verdict.explained("The polyline's points must be in order of time.", |verdict| {
        verdict.at_most("The largest step back in time", *setback, 1e-3);
    });
}

fn bezier() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Treat each key as a point in the plane. The cubic gives a time and a value together, for u from 0 to 1.",
        "Segments start at keys 0, 3, 6, …, for as long as three more keys follow. A line is just one more point.",
        "To wrap, build a longer list of keys first, and then sample it as you would without wrapping.",
    ];
    let rule = Curve { evaluate: Rules::bezier, may_turn_back: false };
    let whole = |name, points, counts, example: Keys| {
        check(name, points, with_counts(counts, example.wrap), rule, Span::Whole).example(example)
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
        .check(check("close-keys", 2, close_keys, rule, Span::Whole).example(Keys::close_example()).covers(CLOSE_KEYS))
}

fn b_spline() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "The window of four keys moves on by one key at a time. The curve passes near the inner keys, not through them.",
        "The four weights add up to 1 for every u. At u = 0 they are 1/6, 4/6, 1/6 and 0.",
        "Wrapped, key i of the endless list is key i mod K, moved by a whole number of lengths. `rem_euclid` and \
         `div_euclid` work for negative i.",
    ];
    windowed(Task::required("b-spline", HINTS), [8, 4], Curve { evaluate: Rules::b_spline, may_turn_back: false })
}

fn catmull_rom() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Start from your B-spline. The windows and the wrapping are the same; only the weights differ.",
        "A segment runs from the second key of its window to the third. You know its derivative at both.",
        "A Bézier cubic's derivative at its start is three times the vector to its second control point. So which four \
         control points give this segment?",
    ];
    windowed(Task::required("catmull-rom", HINTS), [6, 4], Curve { evaluate: Rules::catmull_rom, may_turn_back: true })
}

/// The end keys matter only in `ends` and `few-keys`, which are together at most a quarter of the points.
fn windowed(task: Task<Rules>, [cubics, wraps]: [u32; 2], rule: Curve) -> Task<Rules> {
    let whole = |name, points, counts, example: Keys| {
        check(name, points, with_counts(counts, example.wrap), rule, Span::Whole).example(example)
    };
    // One case has close keys, where Catmull-Rom turns back over the first line.
    let ends = |random: &mut Random| {
        let mut cases = with_counts(&[4, 5, 8, 4], false)(random);
        cases.insert(1, close_keys(random).remove(0));
        cases
    };
    task.check(
        check("cubics", cubics, with_counts(&[4, 5, 8], false), rule, Span::Inner).example(Keys::example(4, false)),
    )
    .check(
        check("ends", 2, ends, rule, Span::Whole)
            .example(Keys::example(4, false))
            .covers("before the first cubic or after the last"),
    )
    .check(whole("few-keys", 2, &[1, 2, 3], Keys::example(3, false)).covers("when there are fewer than four keys"))
    .check(whole("wraps", wraps, &[1, 2, 3, 6], Keys::example(4, true)).covers("when the curve wraps"))
    .check(check("close-keys", 2, close_keys, rule, Span::Inner).example(Keys::close_example()).covers(CLOSE_KEYS))
}
