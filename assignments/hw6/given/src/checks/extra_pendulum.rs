use grading::prelude::*;

use super::bobs::random_link;
use crate::pendulum::{Chain, angular_momentum};
use crate::{Bob3d, DoublePendulum, Link, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![double_pendulum_3d()]
}

const HINTS: &[&str] = &[
    "Nothing in the derivation of task 2 used the number of dimensions. Gravity still acts along y alone.",
    "If you wrote task 2 with vectors, copy it and change the types. If you wrote it by component, z behaves as x does, \
     and it counts in each spring's length.",
];

#[derive(Serialize, Deserialize)]
struct Case {
    bobs: [Bob3d; 2],
    pendulum: DoublePendulum,
    dt: f64,
}

fn double_pendulum_3d() -> Task<Rules> {
    let step = |rules: &Rules, case: &Case| rules.double_pendulum_3d(case.bobs, &case.pendulum, case.dt);
    let steps = |rules: &Rules, case: &Case| {
        let (mut bobs, mut rows) = (case.bobs, Vec::new());
        for _ in 0..5 {
            bobs = rules.double_pendulum_3d(bobs, &case.pendulum, case.dt);
            rows.push(bobs);
        }
        rows
    };
    Task::extra_credit("double-pendulum-3d", HINTS)
        .check(
            Check::new("step", 3, several(6, Case::new), step)
                .example(Case::example())
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(draw),
        )
        .check(
            Check::series("symmetry", 2, "step", several(3, Case::new), steps)
                .example(Case::example())
                .law(symmetry)
                .drawn(draw),
        )
}

fn symmetry(case: &Case, rows: &[[Bob3d; 2]], verdict: &mut Verdict) {
    let flatten = |[a, b]: &[Bob3d; 2]| -> Vec<f64> {
        [a.position, b.position, a.momentum, b.momentum].iter().flatten().copied().collect()
    };
    laws::moves(verdict, &flatten(&case.bobs), &flatten(&rows[0]));
    let (first, later) = (angular_momentum(&case.bobs).y, rows.iter().map(|bobs| angular_momentum(bobs).y));
    laws::conserved(verdict, "The angular momentum about the vertical", first, later, Tolerance::rounding(5e-4, 1e-4));
}

impl Case {
    /// A case that can be worked by hand.
    fn example() -> Self {
        let upper = Link { mass: 2.0, stiffness: 20.0, rest_length: 2.0 };
        let pendulum =
            DoublePendulum { upper, lower: Link { mass: 1.0, stiffness: 10.0, rest_length: 1.0 }, gravity: 10.0 };
        let bobs = [
            Bob3d { position: Vector3::new(0.0, -4.0, 3.0), momentum: Vector3::new(2.0, 0.0, 0.0) },
            Bob3d { position: Vector3::new(0.0, -6.0, 3.0), momentum: Vector3::zeros() },
        ];
        Self { bobs, pendulum, dt: 0.1 }
    }

    fn new(random: &mut Random) -> Self {
        let gravity = random.range(4.0..12.0);
        let pendulum = DoublePendulum::new(|| random_link(random), gravity);
        let mut position = Vector3::zeros();
        let bobs = [pendulum.upper, pendulum.lower].map(|link| {
            let mut any = |sizes: std::ops::Range<f64>| Vector3::from_fn(|_, _| random.signed(sizes.clone()));
            position += link.rest_length * any(0.7..1.0);
            Bob3d { position, momentum: any(1.0..3.0) }
        });
        Self { bobs, pendulum, dt: random.range(0.015..0.03) }
    }
}

fn draw(case: &Case, end: &[Bob3d; 2]) -> Figure {
    let mut figure = Figure::space("The pendulum at the start, and where your rule takes it. The arrows are momenta.");
    for (bobs, name, color) in [(&case.bobs, "start", Color::ORANGE), (end, "end", Color::SKY)] {
        figure.line([Vector3::zeros(), bobs[0].position, bobs[1].position], "", color);
        for bob in bobs {
            figure.dot(bob.position, name, color);
            figure.arrow(bob.position, 0.2 * bob.momentum, "", color);
        }
    }
    figure.dot(Vector3::zeros(), "anchor", Color::MUTED);
    figure
}
