use grading::prelude::*;

use crate::{Rules, Streak};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![tail(), color()]
}

const TAIL_HINTS: &[&str] = &[
    "Three points matter: the old tail, the old head and the new position. Which is where the ember was a step ago?",
    "Something that decays with time constant τ is multiplied by e^(−t/τ) in a time t. In Rust that is `x.exp()`.",
    "Shrink the vector from the old head to the old tail, and add it to the old head. Dividing by a zero `lag` gives \
     infinity, and `exp` copes.",
];

const COLOR_HINTS: &[&str] = &[
    "What share of its whole life has the ember lived? `lifespan` counts down, so it is not the whole.",
    "Between n colours there are n − 1 intervals. Scale the share by that: `x as usize` rounds down to an index.",
    "The fraction that is left over blends that colour with the next. At death there is no next: use the last interval.",
];

#[derive(Serialize, Deserialize)]
struct TailCase {
    streak: Streak,
    position: Vector3<f64>,
    lag: f64,
    dt: f64,
}

impl TailCase {
    fn new(random: &mut Random) -> Self {
        let (head, way) = (random.direction() * 3.0, random.direction());
        let streak = Streak { head, tail: head - way * 1.5 + random.direction() * 0.5 };
        Self { streak, position: head + way * 0.7, lag: random.range(0.15..0.4), dt: random.range(0.05..0.12) }
    }
}

fn tail() -> Task<Rules> {
    let check = |name, points, stride: fn(&mut Random) -> TailCase| {
        let probe = |rules: &Rules, case: &TailCase| rules.tail(case.streak, case.position, case.lag, case.dt);
        Check::new(name, points, several(5, stride), probe).snapshot(Tolerance::FIVE_DIGITS).drawn(draw_streak)
    };
    let example = |lag| TailCase {
        streak: Streak { head: Vector3::new(2.0, 0.0, 0.0), tail: Vector3::new(1.0, 0.0, 0.0) },
        position: Vector3::new(5.0, 0.0, 0.0),
        lag,
        dt: 0.5,
    };
    Task::required("tail", TAIL_HINTS).check(check("lagging", 4, TailCase::new).example(example(0.5))).check(
        check("previous", 2, |random| TailCase { lag: 0.0, ..TailCase::new(random) })
            .example(example(0.0))
            .covers("when `lag` is 0"),
    )
}

fn draw_streak(case: &TailCase, streak: &Streak) -> Figure {
    let mut figure = Figure::space("An ember's streak before the step, and yours after it.");
    figure.line([case.streak.tail, case.streak.head, case.position], "position", Color::ORANGE);
    figure.dot(case.streak.tail, "old tail", Color::ORANGE);
    figure.dot(case.streak.head, "old head", Color::ORANGE);
    figure.curve([streak.tail, streak.head], "", Color::SKY);
    figure.dot(streak.tail, "tail", Color::SKY);
    figure.dot(streak.head, "head", Color::SKY);
    figure
}

#[derive(Serialize, Deserialize)]
struct ColorCase {
    age: f64,
    lifespan: f64,
    palette: Vec<Vector3<f64>>,
}

impl ColorCase {
    fn new(random: &mut Random, share: f64, colors: usize) -> Self {
        let (life, palette) = (random.range(2.0..9.0), (0..colors).map(|_| random.vector(0.0..1.0)).collect());
        Self { age: life * share, lifespan: life * (1.0 - share), palette }
    }
}

fn color() -> Task<Rules> {
    let between = |random: &mut Random| {
        let case = |(share, colors): (f64, usize)| {
            let share = share + random.range(-0.03..0.03);
            ColorCase::new(random, share, colors)
        };
        [(0.3, 2), (0.2, 3), (0.8, 3), (0.42, 4), (0.62, 5), (0.92, 6)].map(case).into()
    };
    let on_a_color = |random: &mut Random| {
        [(0.0, 4), (0.25, 5), (0.5, 3)].map(|(share, colors)| ColorCase::new(random, share, colors)).into()
    };
    let probe = |rules: &Rules, case: &ColorCase| rules.color(case.age, case.lifespan, &case.palette);
    let dying = |random: &mut Random| [2, 5].map(|colors| ColorCase::new(random, 1.0, colors)).into();
    let example = |age, lifespan| ColorCase { age, lifespan, palette: vec![Vector3::x(), Vector3::y(), Vector3::z()] };
    Task::required("color", COLOR_HINTS)
        .check(
            Check::new("between", 5, between, probe)
                .example(example(1.0, 3.0))
                .law(diagnose)
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(draw_color),
        )
        .check(
            Check::new("stops", 2, on_a_color, probe)
                .example(example(2.0, 2.0))
                .covers("exactly at one of the colours")
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(draw_color),
        )
        .check(
            Check::new("death", 1, dying, probe)
                .example(example(4.0, 0.0))
                .covers("at death, when `lifespan` is 0")
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(draw_color),
        )
}

/// Tells a wrong place in the palette from a wrong blend. It marks nothing.
fn diagnose(case: &ColorCase, rows: &[Vector3<f64>], verdict: &mut Verdict) {
    let color = rows[0];
    let is_between = |pair: &[Vector3<f64>]| {
        color.metric_distance(&pair[0]) + color.metric_distance(&pair[1]) - pair[0].metric_distance(&pair[1]) < 1e-6
    };
    verdict.clue(if case.palette.iter().any(|stop| color.metric_distance(stop) < 1e-9) {
        "Your colour is exactly one of the palette's, and not a blend of two."
    } else if case.palette.windows(2).any(is_between) {
        "Your colour is on the way through the palette, but at another point of it. Look at your share, index and fraction."
    } else {
        "Your colour is not between any two neighbours in the palette. Does your fraction stay from 0 to 1?"
    });
}

fn draw_color(case: &ColorCase, color: &Vector3<f64>) -> Figure {
    let caption = "The palette's red, green and blue over the ember's life, and your colour at its present age.";
    let mut figure = Figure::graph(caption, "age (s)", "amount");
    let interval = (case.age + case.lifespan) / (case.palette.len() - 1) as f64;
    for (part, (name, ink)) in
        [("red", Color::RED), ("green", Color::GREEN), ("blue", Color::SKY)].into_iter().enumerate()
    {
        let stops = case.palette.iter().enumerate().map(|(stop, color)| [stop as f64 * interval, color[part]]);
        figure.line(stops, "", ink);
        figure.dot([case.age, color[part]], name, ink);
    }
    figure
}
