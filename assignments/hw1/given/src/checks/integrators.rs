use grading::prelude::*;
use numerics::ode::Integrator;

use crate::{Acceleration, Motion, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![euler(), midpoint()]
}

const EULER_HINTS: &[&str] = &[
    "The state is a position and a velocity. What is the derivative of each?",
    "`acceleration(motion)` is the velocity's derivative. Evaluate both derivatives before you change anything.",
    "Each part of the new `Motion` is its old value plus `dt` times its derivative. The position uses the old velocity.",
];

const MIDPOINT_HINTS: &[&str] = &[
    "Take half an Euler step, only to find out what the derivative is in the middle.",
    "Build a whole `Motion` for the middle, with both parts moved on, and pass it to `acceleration`.",
    "The real step starts from `motion` again and lasts all of `dt`. It uses the middle's velocity and acceleration.",
];

type Rule = fn(&Rules, Motion, Acceleration, f64) -> Motion;

/// How many steps the coarser of two runs takes.
const STEPS: u32 = 16;

/// A particle whose acceleration is `gravity − drag × velocity − stiffness × position³`, component by component.
#[derive(Serialize, Deserialize)]
struct Case {
    motion: Motion,
    dt: f64,
    gravity: Vector3<f64>,
    drag: f64,
    stiffness: f64,
}

const STAND_IN: &[(&str, &str)] = &[
    ("gravity", "the constant part of the acceleration"),
    ("drag", "how much the acceleration depends on the velocity"),
    ("stiffness", "how much the acceleration depends on the position"),
];

impl Case {
    /// A case that can be worked by hand.
    fn example(drag: f64, stiffness: f64) -> Self {
        let motion = Motion { position: Vector3::new(1.0, 0.0, 0.0), velocity: Vector3::new(0.0, 2.0, 0.0) };
        Self { motion, dt: 0.5, gravity: Vector3::new(0.0, -10.0, 0.0), drag, stiffness }
    }

    fn falling(random: &mut Random) -> Self {
        let motion = Motion { position: random.direction() * 1.3, velocity: random.direction() * 2.0 };
        let gravity = random.direction() * random.range(3.0..12.0);
        Self { motion, dt: random.range(0.1..0.4), gravity, drag: 0.0, stiffness: 0.0 }
    }

    fn swinging(random: &mut Random) -> Self {
        Self { drag: random.range(0.3..0.9), stiffness: random.range(1.5..3.0), ..Self::falling(random) }
    }

    fn acceleration(&self, position: &Vector3<f64>, velocity: &Vector3<f64>) -> Vector3<f64> {
        self.gravity - velocity * self.drag - position.map(|x| x * x * x) * self.stiffness
    }

    /// Where `rule` takes the particle in `dt`, cut into `steps`.
    fn run(&self, rules: &Rules, rule: Rule, steps: u32) -> Motion {
        let acceleration = |at: Motion| self.acceleration(&at.position, &at.velocity);
        let mut motion = self.motion;
        for _ in 0..steps {
            motion = rule(rules, motion, &acceleration, self.dt / f64::from(steps));
        }
        motion
    }

    /// The true motion over `dt`, in many short steps.
    fn true_path(&self) -> Vec<Motion> {
        const PIECES: u32 = 256;
        let (mut state, mut path) = ((self.motion.position, self.motion.velocity), vec![self.motion]);
        for _ in 0..PIECES {
            state = Integrator::RungeKutta4
                .step(state, 0.0, self.dt / f64::from(PIECES), |_, q, v| self.acceleration(q, v));
            path.push(Motion { position: state.0, velocity: state.1 });
        }
        path
    }

    fn error(&self, end: &Motion) -> f64 {
        let truth = self.true_path().pop().unwrap_or(self.motion);
        (end.position - truth.position).norm().hypot((end.velocity - truth.velocity).norm())
    }
}

fn euler() -> Task<Rules> {
    Task::required("euler", EULER_HINTS)
        .check(one_step("step", 14, Rules::euler, Case::swinging).example(Case::example(1.0, 2.0)))
        .check(convergence(6, Rules::euler, 1.0))
}

fn midpoint() -> Task<Rules> {
    Task::required("midpoint", MIDPOINT_HINTS)
        .check(one_step("step", 13, Rules::midpoint, Case::swinging).example(Case::example(1.0, 2.0)))
        .check(one_step("free-fall", 6, Rules::midpoint, Case::falling).example(Case::example(0.0, 0.0)))
        .check(convergence(6, Rules::midpoint, 2.0))
}

fn one_step(name: &str, points: u32, rule: Rule, case: fn(&mut Random) -> Case) -> Check<Rules, Case, Motion> {
    Check::new(name, points, several(8, case), move |rules, case| case.run(rules, rule, 1))
        .snapshot(Tolerance::FIVE_DIGITS)
        .glossary(STAND_IN)
        .drawn(draw_step)
}

fn convergence(points: u32, rule: Rule, order: f64) -> Check<Rules, Case, [Motion; 2]> {
    let probe = move |rules: &Rules, case: &Case| [STEPS, 2 * STEPS].map(|steps| case.run(rules, rule, steps));
    Check::new("convergence", points, several(4, Case::swinging), probe)
        .example(Case::example(1.0, 2.0))
        .law(move |case, rows, verdict| laws::converges(verdict, rows[0].map(|end| case.error(&end)), order))
        .drawn(draw_errors)
}

fn draw_step(case: &Case, end: &Motion) -> Figure {
    let mut figure = Figure::space("One step, beside the true path. The arrows are velocities.");
    figure.line(case.true_path().iter().map(|motion| motion.position), "true path", Color::MUTED);
    for (motion, name, color) in [(&case.motion, "start", Color::ORANGE), (end, "end", Color::SKY)] {
        figure.dot(motion.position, name, color);
        figure.arrow(motion.position, motion.velocity * case.dt / 2.0, &format!("{name} velocity"), color);
    }
    figure
}

fn draw_errors(case: &Case, ends: &[Motion; 2]) -> Figure {
    let caption = "The error after the same time, with whole steps and with half steps. It should head for 0.";
    let mut figure = Figure::graph(caption, "step (s)", "error");
    let step = case.dt / f64::from(STEPS);
    let [whole, half] = [[step, case.error(&ends[0])], [step / 2.0, case.error(&ends[1])]];
    figure.speck([0.0, 0.0], Color::MUTED);
    figure.curve([half, whole], "", Color::SKY);
    figure.dot(whole, "whole steps", Color::SKY);
    figure.dot(half, "half steps", Color::SKY);
    figure
}
