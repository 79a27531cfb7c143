use std::ops::Range;

use grading::prelude::*;
use numerics::nalgebra::DMatrix;

use super::shared::vector;
use crate::{Row, Rules, SparseMatrix, System};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![assemble()]
}

const PARTICLES: usize = 5;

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

/// The matrices are written out row by row.
#[derive(Serialize, Deserialize)]
struct Assembled {
    c: Vec<f64>,
    j: Vec<Vec<f64>>,
    j_dot: Vec<Vec<f64>>,
}

fn assemble() -> Task<Rules> {
    let check = |name, points, tied: Range<usize>, rows: Range<usize>| {
        let inputs = several(2, move |random| calls(random, tied.clone(), rows.clone()));
        Check::new(name, points, inputs, |rules, calls: &Vec<Call>| assembled(rules, calls))
            .law(|calls, rows, verdict| differences(calls, &rows[0], verdict))
            .snapshot(Tolerance::ROUNDING)
    };
    Task::required("assemble", HINTS)
        .check(check("one-block", 9, 1..2, 1..2))
        .check(check("several-particles", 9, 2..4, 1..2))
        .check(check("several-rows", 7, 2..4, 2..4))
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
        let blocks = |random: &mut Random| {
            std::array::from_fn(|k| if k < particles.len() { vector(random) } else { Vector3::zeros() })
        };
        let count = random.index(rows.clone());
        let rows =
            (0..count).map(|_| Row { c: random.signed(0.2..2.0), j: blocks(random), j_dot: blocks(random) }).collect();
        next_row += count;
        Call { first_row: next_row - count, particles, rows }
    };
    (0..3).map(call).collect()
}

fn assembled(rules: &Rules, calls: &[Call]) -> Assembled {
    let mut system = System::zeros(calls.iter().map(|call| call.rows.len()).sum(), PARTICLES);
    calls.iter().for_each(|call| rules.assemble(&mut system, call.first_row, &call.particles, &call.rows));
    let dense = |matrix: &SparseMatrix| {
        (0..matrix.rows()).map(|row| (0..matrix.columns()).map(|column| matrix.get(row, column)).collect()).collect()
    };
    Assembled { c: system.c.as_slice().into(), j: dense(&system.j), j_dot: dense(&system.j_dot) }
}

/// Each made-up row is the gradient of a linear function of q. The whole matrix must be the Jacobian of them all.
fn differences(calls: &[Call], assembled: &Assembled, verdict: &mut Verdict) {
    let rows = || calls.iter().flat_map(|call| call.rows.iter().map(|row| (row, &call.particles)));
    let mut judge = |name: &str, matrix: &[Vec<f64>], blocks: fn(&Row) -> [Vector3<f64>; 3]| {
        let linear = |q: &[f64]| {
            let places: Vec<_> = q.chunks(3).map(Vector3::from_column_slice).collect();
            let value = |(row, tied): (&Row, &Vec<usize>)| {
                tied.iter().zip(blocks(row)).map(|(&at, block)| block.dot(&places[at])).sum()
            };
            rows().map(value).collect()
        };
        let claimed = DMatrix::from_fn(matrix.len(), 3 * PARTICLES, |row, column| matrix[row][column]);
        laws::derivative(verdict, name, &claimed, &laws::nudged(&[0.0; 3 * PARTICLES], linear));
    };
    judge("J", &assembled.j, |row| row.j);
    judge("J̇", &assembled.j_dot, |row| row.j_dot);
    for (index, (row, _)) in rows().enumerate() {
        verdict.near(format_args!("Row {index} of C"), assembled.c[index], row.c, Tolerance::ROUNDING);
    }
}
