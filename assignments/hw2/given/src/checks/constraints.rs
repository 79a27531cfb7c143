//! The extra-credit constraints all face the same two checks.

use grading::laws::NUDGE;
use grading::prelude::*;
use numerics::nalgebra::DMatrix;

use super::figures;
use super::shared::{particle, vector};
use crate::{Particle, Row, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![rod(), slider(), pin(), rivet()]
}

fn rod() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Let n be the unit vector from b to a. Moving a along n lengthens the rod, and moving b along n shortens it.",
        "The blocks of J̇ are ±ṅ. Differentiate n = d / |d| by the quotient rule; the rate of |d| is n·ḋ.",
        "ṅ is the part of the relative velocity that is at right angles to the rod, divided by the present distance.",
    ];
    let shape = |random: &mut Random| Length { length: random.range(1.3..3.0) };
    task("rod", HINTS, [3, 2], 2, (Length { length: 2.0 }, shape), |rules, tied, shape| {
        vec![rules.rod(tied[0], tied[1], shape.length)]
    })
}

fn slider() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "The distance from a line is a dot product with its unit normal. Turn the line's direction a quarter turn to the left.",
        "C is linear in the position, so its gradient is that normal, and never changes.",
    ];
    let shape = |random: &mut Random| Line { point: vector(random), angle: random.signed(0.2..1.3) };
    task(
        "slider",
        HINTS,
        [2, 1],
        1,
        (Line { point: Vector3::new(0.0, 1.0, 0.0), angle: 0.0 }, shape),
        |rules, tied, line| vec![rules.slider(tied[0], line.point, line.angle)],
    )
}

fn pin() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Each row is one coordinate of the handout's C, and depends on that coordinate alone.",
        "Stacked, the three blocks of J make the identity matrix. `Vector3::x()` is (1, 0, 0).",
    ];
    let shape = |random: &mut Random| Point { point: vector(random) };
    task("pin", HINTS, [1, 1], 1, (Point { point: Vector3::new(0.0, 1.0, 0.0) }, shape), |rules, tied, shape| {
        rules.pin(tied[0], shape.point).into()
    })
}

fn rivet() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "This is a pin whose point is a blend of two other particles, so they get blocks too.",
        "In each row the three blocks lie along that row's axis, and add up to zero: moving all three together changes nothing.",
    ];
    let shape = |random: &mut Random| Share { share: 0.5 + random.signed(0.1..0.4) };
    task("rivet", HINTS, [2, 1], 3, (Share { share: 0.25 }, shape), |rules, tied, shape| {
        rules.rivet(tied[0], tied[1], tied[2], shape.share).into()
    })
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Length {
    length: f64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Line {
    point: Vector3<f64>,
    angle: f64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Point {
    point: Vector3<f64>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Share {
    share: f64,
}

#[derive(Serialize, Deserialize)]
struct Case<S> {
    particles: Vec<Particle>,
    #[serde(flatten)]
    shape: S,
}

/// A rule's rows, with what it gives nearby.
#[derive(Serialize, Deserialize)]
struct Nearby {
    rows: Vec<Row>,
    /// C, with each coordinate nudged in turn.
    nudged: Vec<Vec<f64>>,
    /// A moment earlier and a moment later.
    moved: [Vec<Row>; 2],
}

/// `points` are for the finite differences and for the values. The simple shape is that of the first case.
fn task<S: Copy + Serialize + for<'a> Deserialize<'a> + 'static>(
    id: &'static str,
    hints: &'static [&'static str],
    points: [u32; 2],
    tied: usize,
    (simple_shape, shape): (S, fn(&mut Random) -> S),
    rule: fn(&Rules, &[Particle], &S) -> Vec<Row>,
) -> Task<Rules> {
    let case = move |random: &mut Random| {
        let mut particles: Vec<_> = (0..tied).map(|_| particle(random)).collect();
        // Far enough apart for a rod to have a direction.
        (1..tied).for_each(|k| particles[k].position = particles[0].position + 2.0 * vector(random));
        Case { particles, shape: shape(random) }
    };
    let nearby = move |rules: &Rules, Case { particles, shape }: &Case<S>| {
        let placed = |place: &dyn Fn(usize) -> Vector3<f64>| {
            let moved: Vec<_> = (0..tied).map(|k| Particle { position: place(k), ..particles[k] }).collect();
            rule(rules, &moved, shape)
        };
        let q: Vec<_> = particles.iter().flat_map(|particle| particle.position.data.0[0]).collect();
        let values = |q: &[f64]| placed(&|k| q.as_chunks::<3>().0[k].into()).iter().map(|row| row.c).collect();
        Nearby {
            rows: rule(rules, particles, shape),
            nudged: laws::nudged(&q, values),
            moved: [-NUDGE, NUDGE].map(|time| placed(&|k| particles[k].position + time * particles[k].velocity)),
        }
    };
    let simple = [
        (Vector3::new(4.0, 3.0, 0.0), Vector3::new(0.0, 5.0, 0.0)),
        (Vector3::zeros(), Vector3::zeros()),
        (Vector3::new(8.0, 0.0, 0.0), Vector3::new(1.0, 0.0, 0.0)),
    ];
    let simple = simple.map(|(position, velocity)| Particle { position, velocity });
    let example = || Case { particles: simple[..tied].to_vec(), shape: simple_shape };
    let values = Check::series("values", points[1], "row", several(4, case), move |rules, case: &Case<S>| {
        rule(rules, &case.particles, &case.shape)
    })
    .example(example());
    let differences = Check::new("differences", points[0], several(3, case), nearby)
        .example(example())
        .law(move |_, nearby, verdict| differences(&nearby[0], tied, verdict))
        .drawn(|case, nearby| figures::rows(&case.particles, &nearby.rows));
    Task::extra_credit(id, hints)
        .check(differences)
        .check(values.snapshot(Tolerance::FIVE_DIGITS).drawn(|case, row| figures::rows(&case.particles, &[*row])))
}

/// J must be the derivative of the rule's own C, and J̇ of its own J.
fn differences(Nearby { rows, nudged, moved }: &Nearby, tied: usize, verdict: &mut Verdict) {
    let matrix = |rows: &[Row], blocks: fn(&Row) -> [Vector3<f64>; 3]| {
        DMatrix::from_fn(rows.len(), 3 * tied, |row, column| blocks(&rows[row])[column / 3][column % 3])
    };
    let (j, j_dot) = (matrix(rows, |row| row.j), matrix(rows, |row| row.j_dot));
    verdict.diagnosed("Your J is not the derivative of your own C, so one of those two is wrong.", |verdict| {
        laws::derivative(verdict, "J", &j, nudged);
    });
    // A constant C agrees with a J of zeros, and constrains nothing.
    for (index, row) in j.row_iter().enumerate() {
        verdict.at_least(format_args!("The length of row {index} of J"), row.norm(), 1e-3);
    }
    let rate = (matrix(&moved[1], |row| row.j) - matrix(&moved[0], |row| row.j)) / (2.0 * NUDGE);
    verdict.explained("The expected value is a finite difference of your J along the motion.", |verdict| {
        verdict.rows_near("J̇", &laws::rows(&j_dot), &laws::rows(&rate), laws::SLOPE);
    });
}
