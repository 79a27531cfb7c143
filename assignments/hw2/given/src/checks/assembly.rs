//! Each check adds one thing to the simplest case, so that a slip in one index costs only its own check.

use grading::prelude::*;

use crate::{Row, Rules, SparseMatrix, System};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![assemble()]
}

const PARTICLES: usize = 3;
/// The system has at least this many rows, so that an entry in the wrong row is seen and does not panic.
const ROWS: usize = 3;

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
struct Calls {
    calls: Vec<Call>,
}

/// The parts of the system that a check looks at.
#[derive(Serialize, Deserialize)]
struct Assembled {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    j_rows: Vec<Vec<f64>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    j_dot_rows: Vec<Vec<f64>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    c: Vec<f64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    J,
    JDot,
    C,
    All,
}

/// The constraints of one case: for each, the particles that it ties and how many rows it has.
type Toy = &'static [(&'static [usize], usize)];

const SIMPLEST: Toy = &[(&[0], 1)];

fn assemble() -> Task<Rules> {
    let columns: &[Toy] = &[&[(&[1], 1)], &[(&[2], 1)]];
    let several_particles: &[Toy] = &[&[(&[0, 1], 1)], &[(&[0, 1, 2], 1)]];
    let several_rows: &[Toy] = &[&[(&[0], 2)], &[(&[0], 3)]];
    let first_row: &[Toy] = &[&[(&[0], 1), (&[0], 1)], &[(&[0], 1), (&[0], 1), (&[0], 1)]];
    let together: &[Toy] = &[&[(&[1], 1), (&[2, 0], 2)], &[(&[2, 1], 2), (&[1, 0, 2], 3)]];
    Task::required("assemble", HINTS)
        .check(check("one-block", 4, Part::J, &[SIMPLEST; 2]))
        .check(check("columns", 4, Part::J, columns).covers("in the columns of a particle other than particle 0"))
        .check(
            check("several-particles", 3, Part::J, several_particles)
                .covers("when a constraint ties more than one particle"),
        )
        .check(check("several-rows", 3, Part::J, several_rows).covers("when a constraint has more than one row"))
        .check(check("first-row", 2, Part::J, first_row).covers("when `first_row` is not 0"))
        .check(check("j-dot", 3, Part::JDot, &[SIMPLEST; 2]).covers("in `system.j_dot`"))
        .check(check("c", 3, Part::C, &[SIMPLEST; 2]).covers("in `system.c`"))
        .check(check("together", 3, Part::All, together).covers(
            "in a whole toy, where `first_row` is not 0 and the particles are not in order. Look at each index",
        ))
}

fn check(name: &str, points: u32, part: Part, toys: &'static [Toy]) -> Check<Rules, Calls, Assembled> {
    // The entries of the first case count up from 1, so that each can be followed into the matrix.
    let mut count = 0.0;
    let example = calls(toys[0], &mut || {
        count += 1.0;
        count
    });
    let inputs = move |random: &mut Random| {
        toys.iter().map(|toy| calls(toy, &mut || random.signed(1.0..99.0).round() / 10.0)).collect()
    };
    let probe = move |rules: &Rules, case: &Calls| {
        let system = assembled(rules, &case.calls);
        let is_shown = |one: Part| part == one || part == Part::All;
        Assembled {
            j_rows: if is_shown(Part::J) { dense(&system.j) } else { Vec::new() },
            j_dot_rows: if is_shown(Part::JDot) { dense(&system.j_dot) } else { Vec::new() },
            c: if is_shown(Part::C) { system.c.as_slice().into() } else { Vec::new() },
        }
    };
    Check::new(name, points, inputs, probe)
        .example(example)
        .snapshot(Tolerance::FIVE_DIGITS)
        .without_experiments()
        .drawn(draw)
}

/// Made-up constraints, whose entries come from `number`.
fn calls(toy: Toy, number: &mut dyn FnMut() -> f64) -> Calls {
    let (mut calls, mut first_row) = (Vec::new(), 0);
    for &(particles, row_count) in toy {
        let mut rows = vec![Row::default(); row_count];
        for row in &mut rows {
            for block in row.j[..particles.len()].iter_mut().chain(&mut row.j_dot[..particles.len()]) {
                *block = Vector3::from_fn(|_, _| number());
            }
            row.c = number();
        }
        calls.push(Call { first_row, particles: particles.into(), rows });
        first_row += row_count;
    }
    Calls { calls }
}

fn assembled(rules: &Rules, calls: &[Call]) -> System {
    let mut system = System::zeros(calls.iter().map(|call| call.rows.len()).sum::<usize>().max(ROWS), PARTICLES);
    for call in calls {
        rules.assemble(&mut system, call.first_row, &call.particles, &call.rows);
    }
    system
}

fn dense(matrix: &SparseMatrix) -> Vec<Vec<f64>> {
    (0..matrix.rows()).map(|row| (0..matrix.columns()).map(|column| matrix.get(row, column)).collect()).collect()
}

fn draw(case: &Calls, system: &Assembled) -> Figure {
    const HEADINGS: [&str; 3 * PARTICLES] = ["x0", "y0", "z0", "x1", "y1", "z1", "x2", "y2", "z2"];
    let describe =
        |call: &Call| format!("{} from row {} on particles {:?}", call.rows.len(), call.first_row, call.particles);
    let calls: Vec<_> = case.calls.iter().map(describe).collect();
    let mut figure = Figure::table(format!("Rows added: {}. What is expected is in brackets.", calls.join("; ")));
    for (name, rows) in [("j", &system.j_rows), ("j_dot", &system.j_dot_rows)] {
        if !rows.is_empty() {
            figure.matrix(name, rows, &HEADINGS);
        }
    }
    if !system.c.is_empty() {
        figure.matrix("c", std::slice::from_ref(&system.c), &["row 0", "row 1", "row 2", "row 3", "row 4"]);
    }
    figure
}
