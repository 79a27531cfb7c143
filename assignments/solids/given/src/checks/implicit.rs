use grading::prelude::*;

use super::shared::*;
use super::views::{self, Points};
use crate::{Rules, Step};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![objective(), gradient()]
}

pub(super) fn random_step(random: &mut Random) -> Step {
    let mut vectors = || (0..2).map(|_| vector(random, 0.6..1.6)).collect();
    let (positions, velocities) = (vectors(), vectors());
    Step {
        positions,
        velocities,
        masses: vec![random.range(1.5..2.5), random.range(3.0..4.0)],
        dt: random.range(0.3..0.6),
    }
}

fn example_step() -> Step {
    Step { positions: vec![v(0, 0, 0)], velocities: vec![v(2, 0, 0)], masses: vec![3.0], dt: 0.5 }
}

/// A guess that is well away from where each vertex would coast to.
fn random_trial(step: &Step, random: &mut Random) -> Points {
    step.positions
        .iter()
        .zip(&step.velocities)
        .map(|(at, velocity)| at - random.range(0.4..0.8) * velocity + vector(random, 0.1..0.2))
        .collect()
}

fn camera(step: &Step, trial: &[Vector3<f64>]) -> Camera {
    views::around(step.positions.iter().chain(trial).copied())
}

fn draw_step(step: &Step, trial: &[Vector3<f64>], canvas: &mut Canvas) {
    for (vertex, (&start, &trial)) in step.positions.iter().zip(trial).enumerate() {
        views::point(canvas, start, &format!("start {vertex}"), Color::INK);
        views::arrow(canvas, start, step.velocities[vertex] * step.dt, "coasting", Color::MUTED);
        views::point(canvas, trial, &format!("trial {vertex}"), Color::SKY);
    }
}

#[derive(Serialize, Deserialize)]
struct Tried {
    step: Step,
    trial: Points,
    potential: f64,
}

/// How far Φ is above its value for `trial = step.positions` and no potential. A constant in Φ then costs nothing.
#[derive(Serialize, Deserialize)]
struct Rise {
    phi_minus_phi_at_the_start: f64,
}

fn objective() -> Task<Rules> {
    let case = |random: &mut Random| {
        let step = random_step(random);
        Tried { trial: random_trial(&step, random), step, potential: random.range(8.0..20.0) }
    };
    let probe = |rules: &Rules, Tried { step, trial, potential }: &Tried| Rise {
        phi_minus_phi_at_the_start: rules.objective(step, trial, *potential)
            - rules.objective(step, &step.positions, 0.0),
    };
    let hints = &[
        "Use the second equation of backward Euler to remove the new velocity from the first, and move all to one side.",
        "You have (m / dt²) (x − y) + ∇U = 0, where y is where the vertex would coast to. What has that as its gradient?",
        "The gradient of ½ |x − y|² is x − y. Sum over the vertices, each with its own mass, and add `potential` once.",
    ];
    Task::required("objective", hints).check(
        Check::new("values", 4, several(4, case), probe)
            .example(Tried { step: example_step(), trial: vec![v(1, 2, 0)], potential: 5.0 })
            .snapshot(FIVE)
            .shown(
                |case| camera(&case.step, &case.trial),
                |case, rise, canvas| {
                    draw_step(&case.step, &case.trial, canvas);
                    let foot = case.trial[0] + Vector3::new(0.6, -0.6, 0.0);
                    vec![views::bar(canvas, foot, "the rise in Φ", rise.phi_minus_phi_at_the_start, 60.0)]
                },
            ),
    )
}

#[derive(Serialize, Deserialize)]
struct Pushed {
    step: Step,
    trial: Points,
    forces: Points,
}

#[derive(Serialize, Deserialize)]
struct Slopes {
    at_the_solution: Points,
    /// The gradient a metre further along x, under the same forces.
    beyond: Points,
}

fn gradient() -> Task<Rules> {
    let pushed = |random: &mut Random| {
        let step = random_step(random);
        Pushed {
            trial: random_trial(&step, random),
            step,
            forces: vec![vector(random, 3.0..8.0), vector(random, 3.0..8.0)],
        }
    };
    // Under a force that is the same everywhere, the handout's two equations can be followed directly.
    let solved = move |random: &mut Random| {
        let Pushed { step, forces, .. } = pushed(random);
        let end = |i: usize| step.positions[i] + step.dt * (step.velocities[i] + step.dt / step.masses[i] * forces[i]);
        Pushed { trial: vec![end(0), end(1)], step, forces }
    };
    let probe = |rules: &Rules, case: &Pushed| rules.gradient(&case.step, &case.trial, &case.forces);
    let either_side = move |rules: &Rules, case: &Pushed| {
        let further: Points = case.trial.iter().map(|trial| trial + Vector3::x()).collect();
        Slopes { at_the_solution: probe(rules, case), beyond: rules.gradient(&case.step, &further, &case.forces) }
    };
    let example = |y| Pushed { step: example_step(), trial: vec![v(1, y, 0)], forces: vec![v(0, -12, 0)] };
    let camera = |case: &Pushed| camera(&case.step, &case.trial);
    let hints = &[
        "Differentiate your objective by one vertex's position. Only that vertex's own term of the inertia depends on it.",
        "The other part is ∇U. You are given the forces, and a force is MINUS the gradient of the potential.",
    ];
    Task::required("gradient", hints)
        .check(
            Check::new("values", 3, several(4, pushed), probe)
                .example(example(2))
                .snapshot(FIVE)
                .shown(camera, |case, gradient, canvas| draw_gradient(case, gradient, canvas)),
        )
        .check(
            Check::new("solved", 2, several(3, solved), either_side)
                .example(example(-1))
                .law(is_least_at_the_solution)
                .shown(camera, |case, slopes, canvas| draw_gradient(case, &slopes.at_the_solution, canvas)),
        )
}

fn is_least_at_the_solution(case: &Pushed, rows: &[Slopes], verdict: &mut Verdict) {
    let flat: Vec<_> = rows[0].at_the_solution.iter().flatten().copied().collect();
    verdict.explained("This `trial` obeys both equations of backward Euler, so Φ must be level there.", |verdict| {
        verdict.all_near("The gradient", &flat, &vec![0.0; 3 * case.trial.len()], Tolerance::rounding(1e-3, 0.0));
    });
    verdict.explained("Past the solution Φ rises, and a gradient points uphill.", |verdict| {
        let along_x = rows[0].beyond.iter().map(|slope| slope.x).sum();
        verdict.at_least("A metre further along x, the gradient along x", along_x, 1e-3);
    });
}

fn draw_gradient(case: &Pushed, gradient: &[Vector3<f64>], canvas: &mut Canvas) -> Points {
    const NEWTONS_IN_A_METRE: f64 = 25.0;
    draw_step(&case.step, &case.trial, canvas);
    let arrows = |((&at, force), slope): ((&Vector3<f64>, &Vector3<f64>), &Vector3<f64>)| {
        views::arrow(canvas, at, force / NEWTONS_IN_A_METRE, "force", Color::ORANGE);
        views::arrow(canvas, at, slope / NEWTONS_IN_A_METRE, "∇Φ", Color::GREEN)
    };
    case.trial.iter().zip(&case.forces).zip(gradient).map(arrows).collect()
}
