use grading::prelude::*;

use super::figures;
use crate::{BakedFrame, Particle, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![bake(), look_up()]
}

/// A frame in brief. The age of its one particle tells it from the others.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Frame {
    pub start: f64,
    pub end: f64,
    pub age: f64,
}

impl Frame {
    fn baked(&self) -> BakedFrame {
        let particle = Particle { position: Vector3::zeros(), velocity: Vector3::zeros(), mass: 1.0, age: self.age };
        BakedFrame { start: self.start, end: self.end, particles: vec![particle] }
    }

    fn brief(frame: &BakedFrame) -> Self {
        Self { start: frame.start, end: frame.end, age: frame.particles.iter().map(|particle| particle.age).sum() }
    }
}

/// The age that marks the frame which is being stored.
pub const NEW: f64 = 9.0;

/// Eleven times that increase unevenly.
fn times(random: &mut Random) -> [f64; 11] {
    let mut time = random.range(0.5..3.0);
    std::array::from_fn(|_| {
        time += random.range(0.02..0.06);
        time
    })
}

/// Frames between the `times` whose indices are `spans`.
fn frames(times: &[f64], spans: &[[usize; 2]]) -> Vec<Frame> {
    (1..)
        .zip(spans)
        .map(|(age, &[start, end])| Frame { start: times[start], end: times[end], age: f64::from(age) })
        .collect()
}

/// The times of the first case, which is worked by hand.
const WHOLE_TIMES: [f64; 11] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0];

/// Three frames in a row, a gap, and one more.
const SPANS: [[usize; 2]; 4] = [[1, 2], [2, 4], [4, 6], [8, 9]];

#[derive(Serialize, Deserialize)]
pub struct StoreCase {
    pub bake: Vec<Frame>,
    pub frame: Frame,
}

#[derive(Serialize, Deserialize)]
pub struct Stored {
    pub bake: Vec<Frame>,
}

fn bake() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Do it in two parts: remove what the new frame overlaps, then put it where the list stays in order.",
        "Two intervals overlap when each starts before the other ends. `retain` and `insert` are methods of a `Vec`.",
    ];
    let adds: &[Spans] = &[(&[[1, 2]], [3, 4]), (&[], [1, 2]), (APART, [9, 10])];
    let in_order: &[Spans] = &[(&[[3, 4]], [1, 2]), (&[[0, 1], [8, 9]], [4, 6]), (&[[2, 3], [4, 5], [8, 9]], [0, 1])];
    let replaces: &[Spans] = &[
        (&[[1, 3]], [2, 4]),
        (APART, [3, 5]),
        (&[[1, 6]], [3, 4]),
        (&[[2, 5]], [1, 3]),
        (&[[3, 4]], [2, 6]),
        (APART, [0, 10]),
    ];
    let touching: &[Spans] = &[(&[[1, 2]], [2, 3]), (&[[2, 3]], [1, 2]), (&[[1, 2], [4, 5]], [2, 4])];
    let together: &[Spans] =
        &[(&SPANS, [2, 4]), (&SPANS, [2, 3]), (&SPANS, [3, 5]), (&SPANS, [0, 7]), (&SPANS, [6, 8])];
    Task::required("bake", HINTS)
        .check(storing("adds", 1, adds, Order::Marked))
        .check(storing("in-order", 2, in_order, Order::Marked).covers("when the new frame belongs before an old one"))
        .check(storing("replaces", 3, replaces, Order::Forgiven).covers("when the new frame overlaps old ones"))
        .check(storing("touching", 1, touching, Order::Forgiven).covers("when the new frame only touches an old one"))
        .check(
            storing("together", 1, together, Order::Marked)
                .covers("when it must both remove frames and find the new one's place"),
        )
}

/// The spans of a bake's frames, and that of the new one.
type Spans = (&'static [[usize; 2]], [usize; 2]);

/// Three frames with gaps between them.
const APART: &[[usize; 2]] = &[[1, 2], [3, 5], [6, 8]];

/// Whether a check looks at the order of the frames. Those that are about removing frames do not.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    Marked,
    Forgiven,
}

fn storing(name: &str, points: u32, cases: &'static [Spans], order: Order) -> Check<Rules, StoreCase, Stored> {
    let case = |times: &[f64], (old, [start, end]): Spans| StoreCase {
        bake: frames(times, old),
        frame: Frame { start: times[start], end: times[end], age: NEW },
    };
    let inputs = move |random: &mut Random| {
        let times = times(random);
        cases.iter().map(|&spans| case(&times, spans)).collect()
    };
    let probe = move |rules: &Rules, case: &StoreCase| {
        let mut bake = case.bake.iter().map(Frame::baked).collect();
        rules.bake(&mut bake, case.frame.baked());
        if order == Order::Forgiven {
            bake.sort_by(|a, b| a.start.total_cmp(&b.start).then(a.end.total_cmp(&b.end)));
        }
        Stored { bake: bake.iter().map(Frame::brief).collect() }
    };
    let check = Check::new(name, points, inputs, probe).example(case(&WHOLE_TIMES, cases[0]));
    check.snapshot(Tolerance::FIVE_DIGITS).without_experiments().drawn(figures::bake)
}

#[derive(Serialize, Deserialize)]
pub struct LookUpCase {
    pub bake: Vec<Frame>,
    pub time: f64,
}

fn look_up() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Playback may run at another rate than the bake did, so the time need not equal any frame's start.",
        "Frames differ in length and may have gaps, so you cannot divide to find the index. Test each interval.",
        "A frame holds its `start` but not its `end`. `position` on an iterator gives an `Option<usize>`.",
    ];
    // A case is how many frames the bake has, and a place among the times: 2.5 is halfway from time 2 to time 3.
    let check = |name, points, cases: &'static [(usize, f64)]| {
        let case = |times: &[f64], (count, place): (usize, f64)| {
            let [before, after] = [0, 1].map(|ahead| times[place as usize + ahead]);
            LookUpCase { bake: frames(times, &SPANS[..count]), time: before + (after - before) * place.fract() }
        };
        let inputs = move |random: &mut Random| {
            let times = times(random);
            cases.iter().map(|&place| case(&times, place)).collect()
        };
        let probe = |rules: &Rules, case: &LookUpCase| {
            rules.look_up(&case.bake.iter().map(Frame::baked).collect::<Vec<_>>(), case.time)
        };
        Check::new(name, points, inputs, probe)
            .example(case(&WHOLE_TIMES, cases[0]))
            .snapshot(Tolerance::FIVE_DIGITS)
            .drawn(figures::look_up)
    };
    Task::required("look-up", HINTS)
        .check(check("inside", 4, &[(4, 1.5), (4, 3.99), (4, 4.2), (4, 8.7)]))
        .check(check("gaps", 2, &[(4, 7.5), (4, 0.9), (4, 9.1), (0, 1.0)]).covers("at a time that no frame holds"))
        .check(
            check("edges", 2, &[(4, 2.0), (4, 6.0), (4, 8.0), (4, 1.0), (4, 9.0)])
                .covers("exactly at the start or end of a frame"),
        )
}
