use grading::prelude::*;

use crate::{BakedFrame, Particle, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![bake(), look_up()]
}

/// A frame in brief. The age of its one particle tells it from the others.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Frame {
    start: f64,
    end: f64,
    age: f64,
}

impl Frame {
    fn baked(&self) -> BakedFrame {
        let particle = Particle { position: Vector3::zeros(), velocity: Vector3::zeros(), mass: 1.0, age: self.age };
        BakedFrame { start: self.start, end: self.end, particles: vec![particle] }
    }
}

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
struct StoreCase {
    bake: Vec<Frame>,
    frame: Frame,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    bake: Vec<Frame>,
}

fn bake() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Do it in two parts: remove what the new frame overlaps, then put it where the list stays in order.",
        "Two intervals overlap when each starts before the other ends. `retain` and `insert` are methods of a `Vec`.",
    ];
    let probe = |rules: &Rules, case: &StoreCase| {
        let mut bake = case.bake.iter().map(Frame::baked).collect();
        rules.bake(&mut bake, case.frame.baked());
        let brief = |frame: &BakedFrame| Frame {
            start: frame.start,
            end: frame.end,
            age: frame.particles.iter().map(|particle| particle.age).sum(),
        };
        Stored { bake: bake.iter().map(brief).collect() }
    };
    // A case is how many frames the bake has, and the span of the new one.
    let check = |name, points, cases: &'static [(usize, [usize; 2])]| {
        let case = |times: &[f64], (count, [start, end]): (usize, [usize; 2])| StoreCase {
            bake: frames(times, &SPANS[..count]),
            frame: Frame { start: times[start], end: times[end], age: 9.0 },
        };
        let inputs = move |random: &mut Random| {
            let times = times(random);
            cases.iter().map(|&spans| case(&times, spans)).collect()
        };
        Check::new(name, points, inputs, probe).example(case(&WHOLE_TIMES, cases[1])).snapshot(Tolerance::FIVE_DIGITS)
    };
    Task::required("bake", HINTS)
        .check(check("in-order", 4, &[(0, [1, 2]), (2, [4, 5]), (2, [0, 1]), (4, [6, 8])]))
        .check(
            check("replaces", 4, &[(3, [2, 4]), (3, [2, 3]), (4, [3, 5]), (4, [0, 7])])
                .covers("when the new frame overlaps old ones"),
        )
}

#[derive(Serialize, Deserialize)]
struct LookUpCase {
    bake: Vec<Frame>,
    time: f64,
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
        Check::new(name, points, inputs, probe).example(case(&WHOLE_TIMES, cases[0])).snapshot(Tolerance::FIVE_DIGITS)
    };
    Task::required("look-up", HINTS)
        .check(check("inside", 4, &[(4, 1.5), (4, 3.99), (4, 4.2), (4, 8.7)]))
        .check(check("gaps", 2, &[(4, 7.5), (4, 0.9), (4, 9.1), (0, 1.0)]).covers("at a time that no frame holds"))
        .check(check("edges", 2, &[(4, 2.0), (4, 6.0), (4, 8.0)]).covers("exactly at the start or end of a frame"))
}
