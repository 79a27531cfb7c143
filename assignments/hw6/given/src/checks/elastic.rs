use grading::prelude::*;

use crate::{Rules, Vertices};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![elastic()]
}

const HINTS: &[&str] = &[
    "This is the same discrete Lagrangian again, with one long q. You are given −∇U as `forces`.",
    "Call `forces(&vertices.positions)` once, before anything moves. It returns one force for each vertex.",
    "Clone `vertices`, then loop over the indices: give each momentum its impulse, and move each position with the new momentum.",
];

#[derive(Serialize, Deserialize)]
struct Case {
    vertices: Vertices,
    mass: f64,
    dt: f64,
    /// The stiffness of the stand-in forces.
    stiffness: f64,
}

#[derive(Serialize, Deserialize)]
struct Nudged {
    vertices: Vertices,
    nudged: Vec<Vec<f64>>,
}

fn elastic() -> Task<Rules> {
    let step = |rules: &Rules, case: &Case| case.step(rules, &case.vertices);
    let nudged = move |rules: &Rules, case: &Case| Nudged {
        vertices: step(rules, case),
        nudged: laws::nudged(&flatten(&case.vertices), |state| flatten(&case.step(rules, &unflatten(state)))),
    };
    Task::required("elastic", HINTS)
        .check(
            Check::new("step", 6, several(8, |random| Case::new(random, 3..8)), step)
                .example(Case::example())
                .snapshot(Tolerance::FIVE_DIGITS)
                .glossary(&[("stiffness", "the size of what `forces` returns")])
                .drawn(|case, end| draw(&case.vertices, end)),
        )
        .check(
            Check::new("symplectic", 2, several(2, |random| Case::new(random, 3..4)), nudged)
                .example(Case::example())
                .law(|case, rows, verdict| {
                    laws::moves(verdict, &flatten(&case.vertices), &flatten(&rows[0].vertices));
                    laws::symplectic(verdict, &rows[0].nudged);
                })
                .drawn(|case, row| draw(&case.vertices, &row.vertices)),
        )
        .check(
            Check::new("momentum", 2, several(4, |random| Case::new(random, 3..8)), step)
                .example(Case::example())
                .law(momentum)
                .drawn(|case, end| draw(&case.vertices, end)),
        )
}

/// Internal forces cancel, so they cannot change the total momentum.
fn momentum(case: &Case, rows: &[Vertices], verdict: &mut Verdict) {
    laws::moves(verdict, &flatten(&case.vertices), &flatten(&rows[0]));
    let [before, after] = [&case.vertices, &rows[0]].map(|vertices| vertices.momenta.iter().sum::<Vector2<f64>>());
    laws::conserved(verdict, "The total momentum along x", before.x, [after.x], Tolerance::FIVE_DIGITS);
    laws::conserved(verdict, "The total momentum along y", before.y, [after.y], Tolerance::FIVE_DIGITS);
}

impl Case {
    /// A case that can be worked by hand.
    fn example() -> Self {
        let vertices = Vertices {
            positions: vec![Vector2::new(0.0, 0.0), Vector2::new(1.0, 0.0), Vector2::new(0.0, 1.0)],
            momenta: vec![Vector2::new(2.0, 0.0), Vector2::new(0.0, 0.0), Vector2::new(0.0, 0.0)],
        };
        Self { vertices, mass: 2.0, dt: 0.5, stiffness: 1.0 }
    }

    fn new(random: &mut Random, counts: std::ops::Range<usize>) -> Self {
        let count = random.index(counts);
        let corner = |index: usize| {
            let (sin, cos) = (std::f64::consts::TAU * index as f64 / count as f64).sin_cos();
            Vector2::new(cos, sin) + random.vector(-0.15..0.15)
        };
        let positions = (0..count).map(corner).collect();
        let momenta = (0..count).map(|_| random.vector(-1.5..1.5)).collect();
        Self {
            vertices: Vertices { positions, momenta },
            mass: random.range(1.5..3.0),
            dt: random.range(0.15..0.25),
            stiffness: random.range(0.5..2.0),
        }
    }

    /// The stand-in forces are those of a ring of bands, each with energy stiffness × length⁴ / 4.
    fn step(&self, rules: &Rules, vertices: &Vertices) -> Vertices {
        let forces = |points: &[Vector2<f64>]| {
            let count = points.len();
            let pull = |from: usize, to: usize| {
                (points[to % count] - points[from]) * (points[to % count] - points[from]).norm_squared()
            };
            (0..count).map(|index| (pull(index, index + 1) + pull(index, index + count - 1)) * self.stiffness).collect()
        };
        rules.elastic(vertices, self.mass, &forces, self.dt)
    }
}

pub(super) fn flatten(vertices: &Vertices) -> Vec<f64> {
    vertices.positions.iter().chain(&vertices.momenta).flatten().copied().collect()
}

fn unflatten(state: &[f64]) -> Vertices {
    let mut positions: Vec<_> = state.chunks_exact(2).map(Vector2::from_column_slice).collect();
    Vertices { momenta: positions.split_off(positions.len() / 2), positions }
}

pub(super) fn draw(start: &Vertices, end: &Vertices) -> Figure {
    let mut figure =
        Figure::plane("The numbered vertices at the start, in orange, and after your rule. The arrows are momenta.");
    for (vertices, color) in [(start, Color::ORANGE), (end, Color::SKY)] {
        figure.line(vertices.positions.iter().chain(vertices.positions.first()).copied(), "", color);
        for (index, (&position, momentum)) in vertices.positions.iter().zip(&vertices.momenta).enumerate() {
            figure.dot(position, &index.to_string(), color);
            figure.arrow(position, 0.2 * momentum, "", color);
        }
    }
    figure
}
