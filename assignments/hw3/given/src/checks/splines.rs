//! The extra-credit splines and subdivision curves.

use grading::prelude::*;

use super::shared::{SQUARE_WAVE, draw_graph, exact, special, zigzag};
use crate::{Point, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![tension(), handles(), c2(), four_point(), averaging_mask()]
}

#[derive(Serialize, Deserialize)]
struct Segment {
    window: [Point; 4],
    tension: f64,
    handles: [Option<Vector2<f64>>; 2],
    u: f64,
}

fn some_handles(random: &mut Random, present: [bool; 2]) -> [Option<Vector2<f64>>; 2] {
    present.map(|is_present| is_present.then(|| Vector2::new(random.range(0.1..0.5), random.signed(0.3..1.0))))
}

fn segment(random: &mut Random, with_handles: [bool; 2]) -> Segment {
    let (keys, _) = zigzag(random, 4);
    let (tension, u) = (random.range(1.2..2.5), random.range(0.15..0.85));
    Segment { window: std::array::from_fn(|key| keys[key]), tension, handles: some_handles(random, with_handles), u }
}

fn tension() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Find the ½ in your Catmull-Rom segment. It may be hiding in a 6.",
        "A cubic is fixed by its two ends and its derivatives there. Only the derivatives depend on the tension.",
    ];
    let probe = |rules: &Rules, case: &Segment| rules.tension(case.window, case.tension, case.u);
    Task::extra_credit("tension", HINTS).check(
        exact(1, several(3, |random| segment(random, [false; 2])), probe).example(Segment {
            window: SQUARE_WAVE,
            tension: 2.0,
            handles: [None; 2],
            u: 0.5,
        }),
    )
}

fn handles() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Work out the derivative at each end first: from its handle if it has one, and otherwise from the tension.",
        "A handle points forward in time at both ends, so the Bézier control point before a key is the key minus it.",
    ];
    let inputs =
        |random: &mut Random| [[true, true], [true, false], [false, true]].map(|ends| segment(random, ends)).into();
    let probe = |rules: &Rules, case: &Segment| rules.handles(case.window, case.tension, case.handles, case.u);
    Task::extra_credit("handles", HINTS).check(exact(1, inputs, probe).example(Segment {
        window: SQUARE_WAVE,
        tension: 2.0,
        handles: [Some(Vector2::new(1.0, 2.0)), None],
        u: 0.5,
    }))
}

#[derive(Serialize, Deserialize)]
struct Keys {
    keys: Vec<Point>,
    length: f64,
    wrap: bool,
    handles: [Option<Vector2<f64>>; 2],
}

fn c2() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Let the unknowns be the derivatives at the keys. They give each segment's two inner control points.",
        "Setting the second derivatives equal at a key ties its derivative to those of its two neighbours. That is one \
         linear equation for each key; an end that is not wrapped has its own.",
        "`DMatrix::lu` and `solve` will do. Times and values have the same matrix.",
    ];
    // Each case is a number of keys, and which of the two ends have handles.
    let inputs = |wrap: bool, cases: &'static [(usize, [bool; 2])]| {
        move |random: &mut Random| {
            let case = |&(count, ends): &(usize, [bool; 2])| {
                let (keys, length) = zigzag(random, count);
                Keys { keys, length, wrap, handles: some_handles(random, ends) }
            };
            cases.iter().map(case).collect()
        }
    };
    let example = |wrap, handle| Keys { keys: SQUARE_WAVE[..3].into(), length: 6.0, wrap, handles: [handle, None] };
    let probe = |rules: &Rules, case: &Keys| rules.c2_spline(&case.keys, case.length, case.wrap, case.handles);
    let draw =
        |case: &Keys, controls: &Vec<Point>| draw_graph("The keys, and your control points.", &case.keys, controls);
    const NONE: [bool; 2] = [false; 2];
    let (free, wrapped) = (inputs(false, &[(5, NONE), (2, NONE), (4, NONE)]), inputs(true, &[(4, NONE), (2, NONE)]));
    let held = inputs(false, &[(3, [true, false]), (2, [false, true])]);
    Task::extra_credit("c2-spline", HINTS)
        .check(exact(1, free, probe).example(example(false, None)).drawn(draw))
        .check(
            special("handles", "when an end has a handle", held, probe)
                .example(example(false, Some(Vector2::new(1.0, 2.0))))
                .drawn(draw),
        )
        .check(special("wraps", "when the curve wraps", wrapped, probe).example(example(true, None)).drawn(draw))
}

#[derive(Serialize, Deserialize)]
struct SubdivisionCase {
    points: Vec<Point>,
    mask: Vec<f64>,
}

/// Each case is a number of points and a number of weights.
fn subdivision(
    cases: &'static [(usize, usize)],
    probe: fn(&Rules, &SubdivisionCase) -> Vec<Point>,
) -> Check<Rules, SubdivisionCase, Vec<Point>> {
    let inputs = move |random: &mut Random| {
        let case = |&(count, weights): &(usize, usize)| {
            let mask: Vec<_> = (1..=weights).map(|weight| weight as f64 + random.range(0.0..0.5)).collect();
            let sum: f64 = mask.iter().sum();
            SubdivisionCase { points: zigzag(random, count).0, mask: mask.iter().map(|weight| weight / sum).collect() }
        };
        cases.iter().map(case).collect()
    };
    exact(1, inputs, probe)
        .drawn(|case, fine| draw_graph("The numbered points, and one level of your subdivision.", &case.points, fine))
}

fn four_point() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Put the cubic through four points at u = −1, 0, 1 and 2, and find its weights at u = ½.",
        "The weights are symmetric, add up to 1, and the outer two are negative. Pad the list before you loop.",
    ];
    Task::extra_credit("four-point", HINTS).check(
        subdivision(&[(5, 0), (2, 0)], |rules, case| rules.four_point(&case.points))
            .example(SubdivisionCase { points: SQUARE_WAVE.into(), mask: Vec::new() }),
    )
}

fn averaging_mask() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Make the list with midpoints first: n points become 2n − 1.",
        "`windows(mask.len())` visits every place where the mask fits. There may be none.",
    ];
    let probe = |rules: &Rules, case: &SubdivisionCase| rules.averaging_mask(&case.points, &case.mask);
    Task::extra_credit("averaging-mask", HINTS).check(
        subdivision(&[(4, 3), (3, 2), (2, 5)], probe)
            .example(SubdivisionCase { points: SQUARE_WAVE[..3].into(), mask: vec![0.25, 0.75] }),
    )
}
