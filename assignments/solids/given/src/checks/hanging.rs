//! The law that sets XPBD apart: a weight stretches a link by its compliance times the weight.

use grading::prelude::*;

use super::shared::particle;
use super::views::Points;
use crate::Rules;

/// The steps, and the visits in each, at which a weight is hung.
const SCHEDULES: [(f64, usize); 4] = [(0.4, 1), (0.2, 1), (0.4, 3), (0.2, 6)];
const SETTLING_STEPS: usize = 50;

#[derive(Serialize, Deserialize)]
pub struct Weight {
    mass: f64,
    gravity: f64,
    compliance: f64,
    rest_length: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Settled {
    dt: f64,
    iterations: usize,
    stretch: f64,
}

impl Weight {
    /// Lets the weight settle. It is stopped after every step, and its support is too heavy to move.
    fn settled(&self, rules: &Rules, dt: f64, iterations: usize) -> Settled {
        let mut ends = [particle(Vector3::zeros(), 1e-7), particle(-self.rest_length * Vector3::y(), 1.0 / self.mass)];
        for _ in 0..SETTLING_STEPS {
            ends[1].position.y -= self.gravity * dt * dt;
            let mut lambda = 0.0;
            for _ in 0..iterations {
                let projection = rules.distance(&ends, self.rest_length, self.compliance, lambda, dt);
                ends[1].position += projection.moves[1].cap_magnitude(10.0);
                lambda = projection.lambda;
            }
        }
        Settled { dt, iterations, stretch: -ends[1].position.y - self.rest_length }
    }

    fn obeys_hooke(&self, rows: &[Settled], verdict: &mut Verdict) {
        verdict
            .require(rows.len() == SCHEDULES.len(), "There must be a result for each step and number of iterations.");
        for (row, (settled, (dt, iterations))) in rows.iter().zip(SCHEDULES).enumerate() {
            let what = format!(
                "With dt = {dt} and {iterations} of the iterations in each step, the stretch under a hanging weight"
            );
            let meaning = "It must be compliance × weight, whatever the step and the number of iterations.";
            verdict.at(row).explained(meaning, |verdict| {
                verdict.near(
                    what,
                    settled.stretch,
                    self.compliance * self.mass * self.gravity,
                    Tolerance::approximate(0.0, 5e-3),
                );
            });
        }
    }

    fn draw(&self, settled: &Settled, canvas: &mut Canvas) -> Points {
        let (rest, end) = (-self.rest_length, Vector3::new(0.0, -self.rest_length - settled.stretch, 0.0));
        canvas.line([-0.6, 0.0], [0.6, 0.0], Color::INK, 4.0);
        canvas.label(
            [0.0, 0.0],
            format!("dt = {}, iterations = {}", settled.dt, settled.iterations),
            Color::INK,
            authoring::Align::Above,
        );
        canvas.line([-0.6, rest], [0.6, rest], Color::MUTED, 1.0);
        canvas.label([-0.6, rest], "rest length", Color::MUTED, authoring::Align::Left);
        canvas.spring(Vector3::zeros(), end, 0.12, Color::INK);
        canvas.ball(end, 0.16, Color::SKY);
        canvas.label(
            end + 0.2 * Vector3::x(),
            format!("stretch {}", grading::number(settled.stretch, 3)),
            Color::SKY,
            authoring::Align::Right,
        );
        vec![end]
    }
}

pub fn hanging() -> Check<Rules, Weight, Settled> {
    let weight = |random: &mut Random| Weight {
        mass: random.range(1.5..3.0),
        gravity: random.range(8.0..12.0),
        compliance: random.range(0.02..0.04),
        rest_length: random.range(1.4..1.8),
    };
    let probe =
        |rules: &Rules, case: &Weight| SCHEDULES.map(|(dt, iterations)| case.settled(rules, dt, iterations)).into();
    Check::series("hanging", 3, "run", several(1, weight), probe)
        .example(Weight { mass: 2.0, gravity: 10.0, compliance: 0.05, rest_length: 2.0 })
        .law(Weight::obeys_hooke)
        .shown(|_| Camera::flat([0.0, -1.6], 5.0), Weight::draw)
}
