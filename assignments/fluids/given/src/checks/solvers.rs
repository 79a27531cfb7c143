use grading::prelude::*;
use numerics::nalgebra::Matrix4;

use super::shared::Samples;
use super::views;
use crate::{DVector, Field, Rules, Sides, Stagger, Stencil};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![sweep(), conjugate_gradients()]
}

/// Every inner cell is fluid and has this `stencil`, apart from the `holes`.
#[derive(Serialize, Deserialize)]
struct Equations {
    stencil: Stencil,
    holes: Vec<(usize, usize)>,
    pressure: Samples,
    right_side: Samples,
}

const POISSON: Stencil = Stencil { centre: 8.0, sides: Sides { left: -2.0, right: -2.0, below: -2.0, above: -2.0 } };
const SIZE: [usize; 2] = [5, 4];

impl Equations {
    fn pressure(&self) -> Field {
        self.pressure.field(Stagger::Centre, 1.0)
    }

    fn stencils(&self) -> Field<Option<Stencil>> {
        let cells = self.pressure();
        cells.with_values(|i, j| (cells.is_inner(i, j) && !self.holes.contains(&(i, j))).then_some(self.stencil))
    }

    fn after(&self, rules: &Rules, sweeps: usize) -> Samples {
        let (stencils, right_side) = (self.stencils(), self.right_side.field(Stagger::Centre, 1.0));
        Samples::of(&(0..sweeps).fold(self.pressure(), |pressure, _| rules.sweep(pressure, &stencils, &right_side)))
    }

    /// Equations with zeros all round the edge, and a different coefficient for each side.
    fn random(random: &mut Random) -> Self {
        let [left, right, below, above] = [(); 4].map(|()| -random.range(1.5..3.0));
        let stencil = Stencil { centre: random.range(12.0..16.0), sides: Sides { left, right, below, above } };
        let cells = Field::filled(Stagger::Centre, SIZE, 1.0, ());
        let mut inner = |scale: f64| {
            Samples::from_fn(SIZE, |i, j| if cells.is_inner(i, j) { scale * random.signed(1.0..5.0) } else { 0.0 })
        };
        Self { stencil, holes: Vec::new(), pressure: inner(1.0), right_side: inner(10.0) }
    }

    fn draw(&self, result: &Samples, canvas: &mut Canvas) -> Vec<Vector3<f64>> {
        let (pressure, stencils) = (self.pressure(), self.stencils());
        let fill = |cell| if stencils[cell].is_some() { Color::BLUE.faded(0.25) } else { Color::MUTED.faded(0.2) };
        pressure.with_values(|i, j| views::draw_cell(canvas, (i, j), 1.0, fill((i, j))));
        views::draw_field(canvas, &pressure);
        views::draw_bars(canvas, &pressure, &result.values(), "the new pressure; numbers: the old; blue cells: fluid")
    }
}

fn sweep() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "A cell's equation is `centre` times its pressure, plus each side's coefficient times that neighbour's, equals its right side.",
        "Solve that for the cell's own pressure. The coefficients already have their signs.",
        "Write the result straight into `pressure`, so that the next cell sees it. `let Some(stencil) = … else { continue };` skips a cell.",
    ];
    let example = |holes: &[(usize, usize)]| Equations {
        stencil: POISSON,
        holes: holes.into(),
        pressure: Samples::typed(&[[0; 4], [0, 1, 4, 0], [0; 4]]),
        right_side: Samples::typed(&[[0; 4], [0, 24, 8, 0], [0; 4]]),
    };
    let camera = |case: &Equations| views::over_field(&case.pressure());
    let once = |rules: &Rules, case: &Equations| case.after(rules, 1);
    let values = Check::new("values", 5, several(3, Equations::random), once).example(example(&[]));

    // No two cells of fluid touch here, so the order of the sweep does not matter.
    let holed = |random: &mut Random| Equations {
        holes: vec![(2, 1), (1, 2), (3, 2)],
        pressure: Samples::random(random, SIZE),
        ..Equations::random(random)
    };
    let skips =
        Check::new("skips", 2, several(2, holed), once).example(example(&[(2, 1)])).covers("where a cell is not fluid");

    let converges =
        Check::new("converges", 2, several(2, Equations::random), |rules: &Rules, case| case.after(rules, 30))
            .example(example(&[]))
            .law(|case, results, verdict| {
                let (found, Stencil { centre, sides }) = (results[0].field(Stagger::Centre, 1.0), case.stencil);
                let (stencils, right_side) = (case.stencils(), case.right_side.field(Stagger::Centre, 1.0));
                if (found.columns, found.values.len()) != (stencils.columns, stencils.values.len()) {
                    return verdict.require(false, "The result must have the samples of the pressure that was given.");
                }
                for (i, j) in (0..found.rows)
                    .flat_map(|j| (0..found.columns).map(move |i| (i, j)))
                    .filter(|&cell| stencils[cell].is_some())
                {
                    let around: f64 = views::beside(i, j)
                        .into_iter()
                        .zip(sides.to_array())
                        .map(|(cell, factor)| factor * found[cell])
                        .sum();
                    let what = format_args!("After 30 sweeps, the left side of the equation of cell ({i}, {j})");
                    verdict.near(
                        what,
                        centre * found[(i, j)] + around,
                        right_side[(i, j)],
                        Tolerance::approximate(0.05, 0.0),
                    );
                }
            });
    let task =
        Task::required("sweep", HINTS).check(values.snapshot(Tolerance::FIVE_DIGITS).shown(camera, Equations::draw));
    task.check(skips.snapshot(Tolerance::FIVE_DIGITS).shown(camera, Equations::draw))
        .check(converges.shown(camera, Equations::draw))
}

#[derive(Serialize, Deserialize)]
struct Descent {
    matrix_rows: [[f64; 4]; 4],
    right_side: [f64; 4],
    guess: [f64; 4],
    tolerance: f64,
    max_steps: usize,
}

impl Descent {
    /// A system whose eigenvalues are well apart, so that all four steps are needed.
    fn random(random: &mut Random, max_steps: usize) -> Self {
        let links = Matrix4::from_fn(|_, _| random.range(-0.3..0.3));
        let matrix = links + links.transpose() + Matrix4::from_diagonal(&[3.0, 6.0, 11.0, 20.0].into());
        let right_side = [(); 4].map(|()| random.signed(10.0..20.0));
        Self { matrix_rows: matrix.into(), right_side, guess: [0.0; 4], tolerance: 1e-9, max_steps }
    }

    fn diagonal(guess: [f64; 4], tolerance: f64, max_steps: usize) -> Self {
        let matrix = Matrix4::from_diagonal(&[1.0, 3.0, 1.0, 1.0].into());
        Self { matrix_rows: matrix.into(), right_side: [3.0, 3.0, 0.0, 0.0], guess, tolerance, max_steps }
    }

    /// What a wrong result shows, given that the cases with fewer steps were right.
    fn suspects(&self) -> &'static str {
        match self.max_steps {
            1 => {
                "One step alone is wrong. Look at the first residual and direction, at the step's length, and at how \
                 many rounds your loop makes."
            }
            2 => {
                "Your first step is right, and the second is not. Look at how you update the residual, at the ratio \
                 and the sign in the new direction, and at which of those two vectors you move along."
            }
            _ => {
                "Your first two steps are right, and a later one is not. Look at each place where you use the \
                 residual or the direction, and at whether the old residual's length is brought up to date."
            }
        }
    }

    fn solve(rules: &Rules, case: &Self) -> Vec<f64> {
        let row_times =
            |row: usize, x: &DVector<f64>| case.matrix_rows[row].iter().zip(x).map(|(entry, x)| entry * x).sum();
        let [right_side, guess] = [case.right_side, case.guess].map(|numbers| DVector::from_row_slice(&numbers));
        let multiply = |x: &DVector<f64>| DVector::from_fn(4, |row, _| row_times(row, x));
        rules.conjugate_gradients(&multiply, &right_side, guess, case.tolerance, case.max_steps).as_slice().into()
    }
}

fn conjugate_gradients() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Keep three vectors: the answer so far, its residual, and the direction. The first direction is the first residual.",
        "Each step needs only one product, A times the direction. It gives both the step's length and the change in the residual.",
        "Keep the old residual's squared length: the next direction needs its ratio to the new one.",
    ];
    let check = |name, points, cases: fn(&mut Random) -> Vec<Descent>, first| {
        Check::new(name, points, cases, Descent::solve)
            .example(first)
            .snapshot(Tolerance::FIVE_DIGITS)
            .without_experiments()
    };
    let steps = check(
        "steps",
        5,
        |random| (1..=4).map(|steps| Descent::random(random, steps)).collect(),
        Descent::diagonal([0.0; 4], 0.001, 2),
    );
    let steps =
        steps.example(Descent::diagonal([0.0; 4], 0.001, 1)).law(|case, _, verdict| verdict.clue(case.suspects()));
    let guessed = |random: &mut Random| {
        vec![Descent { guess: [(); 4].map(|()| random.signed(1.0..3.0)), ..Descent::random(random, 1) }]
    };
    let guess = check("guess", 1, guessed, Descent::diagonal([1.0, 1.0, 0.0, 0.0], 0.001, 1));
    // The residual's length is 4.24 at first, and 2.12 after one step.
    let stopping = |_: &mut Random| {
        vec![
            Descent::diagonal([0.0; 4], 5.0, 9),
            Descent { right_side: [0.0; 4], ..Descent::diagonal([0.0; 4], 0.0, 9) },
        ]
    };
    let stops = check("stops", 2, stopping, Descent::diagonal([0.0; 4], 3.0, 9));
    let task = Task::extra_credit("conjugate-gradients", HINTS).check(steps);
    task.check(guess.covers("when the guess is not zero")).check(stops.covers("in deciding when to stop"))
}
