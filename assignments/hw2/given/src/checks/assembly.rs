use std::ops::Range;

use grading::prelude::*;

use crate::{Row, Rules, SparseMatrix, System};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![assemble()]
}

const PARTICLES: usize = 4;

const HINTS: &[&str] = &[
    "Draw the matrix. Which rows belong to this constraint, and which three columns to each of its particles?",
    "There are two numberings. `k` counts a row's blocks from 0, while `particles[k]` is that particle's number in the toy.",
    "Use three nested loops: over the rows, over the particles, and over x, y and z. The outermost also stores C, and the \
     innermost adds one entry to J and one to J̇.",
];

#[derive(Serialize, Deserialize)]
struct Call {
    first_row: usize,
    particles: Vec<usize>,
    rows: Vec<Row>,
}

#[derive(Serialize, Deserialize)]
struct Jacobian {
    j_rows: Vec<Vec<f64>>,
}

#[derive(Serialize, Deserialize)]
struct JacobianDot {
    j_dot_rows: Vec<Vec<f64>>,
}

#[derive(Serialize, Deserialize)]
struct Values {
    c: Vec<f64>,
}

/// J, J̇ and C are marked apart, so that forgetting one costs only that one.
fn assemble() -> Task<Rules> {
    let inputs =
        |tied: Range<usize>, rows: Range<usize>| several(3, move |random| calls(random, tied.clone(), rows.clone()));
    let j = |rules: &Rules, calls: &Vec<Call>| Jacobian { j_rows: dense(&assembled(rules, calls).j) };
    let j_dot = |rules: &Rules, calls: &Vec<Call>| JacobianDot { j_dot_rows: dense(&assembled(rules, calls).j_dot) };
    let c = |rules: &Rules, calls: &Vec<Call>| Values { c: assembled(rules, calls).c.as_slice().into() };
    Task::required("assemble", HINTS)
        .check(
            Check::new("one-block", 7, inputs(1..2, 1..2), j)
                .example(example(&[1], 1))
                .snapshot(Tolerance::FIVE_DIGITS),
        )
        .check(
            Check::new("several-particles", 6, inputs(2..4, 1..2), j)
                .example(example(&[2, 0], 1))
                .covers("when a constraint ties more than one particle")
                .snapshot(Tolerance::FIVE_DIGITS),
        )
        .check(
            Check::new("several-rows", 4, inputs(1..2, 2..4), j)
                .example(example(&[1], 2))
                .covers("when a constraint has more than one row")
                .snapshot(Tolerance::FIVE_DIGITS),
        )
        .check(
            Check::new("j-dot", 4, inputs(2..4, 2..4), j_dot)
                .example(example(&[1], 1))
                .covers("in J̇")
                .snapshot(Tolerance::FIVE_DIGITS),
        )
        .check(
            Check::new("c", 4, inputs(1..2, 2..4), c)
                .example(example(&[1], 1))
                .covers("in C")
                .snapshot(Tolerance::FIVE_DIGITS),
        )
}

/// One constraint whose entries count up from 1, so that each can be followed into the matrix.
fn example(particles: &[usize], rows: usize) -> Vec<Call> {
    let mut count = 0.0;
    let mut next = || {
        count += 1.0;
        count
    };
    let rows = (0..rows).map(|_| made_up_row(particles.len(), &mut next)).collect();
    vec![Call { first_row: 0, particles: particles.into(), rows }]
}

fn made_up_row(tied: usize, number: &mut dyn FnMut() -> f64) -> Row {
    let mut blocks =
        || std::array::from_fn(|k| if k < tied { Vector3::from_fn(|_, _| number()) } else { Vector3::zeros() });
    Row { j: blocks(), j_dot: blocks(), c: number() }
}

/// Made-up constraints. None begins at particle 0, where a block's number would pass for its particle's.
fn calls(random: &mut Random, tied: Range<usize>, rows: Range<usize>) -> Vec<Call> {
    let mut next_row = 0;
    let call = |_| {
        let mut particles = vec![random.index(1..PARTICLES)];
        for _ in 1..random.index(tied.clone()) {
            let free: Vec<_> = (0..PARTICLES).filter(|particle| !particles.contains(particle)).collect();
            particles.push(free[random.index(0..free.len())]);
        }
        let count = random.index(rows.clone());
        let mut number = || random.signed(1.0..99.0).round() / 10.0;
        let rows = (0..count).map(|_| made_up_row(particles.len(), &mut number)).collect();
        next_row += count;
        Call { first_row: next_row - count, particles, rows }
    };
    (0..2).map(call).collect()
}

fn assembled(rules: &Rules, calls: &[Call]) -> System {
    let mut system = System::zeros(calls.iter().map(|call| call.rows.len()).sum(), PARTICLES);
    for call in calls {
        rules.assemble(&mut system, call.first_row, &call.particles, &call.rows);
    }
    system
}

fn dense(matrix: &SparseMatrix) -> Vec<Vec<f64>> {
    (0..matrix.rows()).map(|row| (0..matrix.columns()).map(|column| matrix.get(row, column)).collect()).collect()
}
