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
    let check = |name, stride: fn(&mut Random) -> TailCase| {
        let probe = |rules: &Rules, case: &TailCase| rules.tail(case.streak, case.position, case.lag, case.dt);
        Check::new(name, 3, several(5, stride), probe).snapshot(Tolerance::ROUNDING).shown(
            |case| Camera::orbit(case.streak.head, 6.0),
            |case, streak, canvas| {
                canvas.line(case.streak.tail, case.streak.head, Color::MUTED, 2.0);
                canvas.streak(streak.tail, streak.head, [Color::RED, Color::YELLOW], 4.0);
                vec![streak.head, streak.tail]
            },
        )
    };
    Task::required("tail", TAIL_HINTS)
        .check(check("lagging", TailCase::new))
        .check(check("previous", |random| TailCase { lag: 0.0, ..TailCase::new(random) }))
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
        [(0.0, 4), (0.25, 5), (0.5, 3), (1.0, 2), (1.0, 5)]
            .map(|(share, colors)| ColorCase::new(random, share, colors))
            .into()
    };
    let probe = |rules: &Rules, case: &ColorCase| rules.color(case.age, case.lifespan, &case.palette);
    Task::required("color", COLOR_HINTS)
        .check(Check::new("between", 5, between, probe).snapshot(Tolerance::ROUNDING))
        .check(Check::new("stops", 3, on_a_color, probe).snapshot(Tolerance::ROUNDING))
}
