use grading::prelude::*;

use super::shared::tangent;
use crate::{Flake, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![flake_collision()]
}

const HINTS: &[&str] = &[
    "Smooth flakes can push each other only along the line between their centres, and the pushes are opposite.",
    "Call the size of the impulse j. Each velocity changes by j over that flake's own mass.",
    "Choose j so that they part along the line at `restitution` times the speed at which they approached.",
];

#[derive(Serialize, Deserialize)]
struct Case {
    flakes: [Flake; 2],
    restitution: f64,
}

impl Case {
    /// Two flakes of unlike mass that approach each other at `closing` metres a second.
    fn new(random: &mut Random, closing: f64, restitution: f64) -> Self {
        let (line, position, velocity) = (random.direction(), random.direction(), random.direction() * 1.5);
        let other = Flake {
            position: position + line * random.range(0.3..0.7),
            velocity: velocity - line * closing + tangent(line, random) * random.range(0.5..2.0),
            mass: random.range(2.0..5.0),
        };
        Self { flakes: [Flake { position, velocity, mass: random.range(0.2..0.8) }, other], restitution }
    }

    /// A case that can be worked by hand.
    fn example(closing: f64, restitution: f64) -> Self {
        let light = Flake { position: Vector3::zeros(), velocity: closing * Vector3::x(), mass: 1.0 };
        Self {
            flakes: [light, Flake { position: Vector3::new(2.0, 0.0, 0.0), velocity: Vector3::zeros(), mass: 3.0 }],
            restitution,
        }
    }

    fn momentum_and_energy(&self, velocities: [Vector3<f64>; 2]) -> (Vector3<f64>, f64) {
        let [a, b] = [0, 1].map(|flake| velocities[flake] * self.flakes[flake].mass);
        (a + b, (a.dot(&velocities[0]) + b.dot(&velocities[1])) / 2.0)
    }
}

fn flake_collision() -> Task<Rules> {
    let probe = |rules: &Rules, case: &Case| rules.flake_collision(&case.flakes[0], &case.flakes[1], case.restitution);
    let closing = |sign: f64| {
        several(6, move |random| {
            let (closing, restitution) = (sign * random.range(1.5..4.0), random.range(0.2..0.9));
            Case::new(random, closing, restitution)
        })
    };
    Task::extra_credit("flake-collision", HINTS)
        .check(
            Check::new("velocities", 5, closing(1.0), probe)
                .example(Case::example(4.0, 0.5))
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(draw),
        )
        .check(
            Check::new("parting", 1, closing(-1.0), probe)
                .example(Case::example(-4.0, 0.5))
                .covers("when the flakes are already moving apart")
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(draw),
        )
        .check(
            Check::new("conservation", 4, several(6, |random| Case::new(random, 2.5, 1.0)), probe)
                .example(Case::example(4.0, 1.0))
                .law(conservation)
                .drawn(draw),
        )
}

fn conservation(case: &Case, rows: &[[Vector3<f64>; 2]], verdict: &mut Verdict) {
    let before = case.flakes.map(|flake| flake.velocity);
    verdict.require(rows[0] != before, "The velocities stay as they were; expected approaching flakes to bounce.");
    let [(momentum, energy), (momentum_after, energy_after)] = [before, rows[0]].map(|v| case.momentum_and_energy(v));
    for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
        let name = format!("The total momentum along {name}");
        laws::conserved(verdict, &name, momentum[axis], [momentum_after[axis]], Tolerance::FIVE_DIGITS);
    }
    laws::conserved(verdict, "At restitution 1, the kinetic energy", energy, [energy_after], Tolerance::FIVE_DIGITS);
}

fn draw(case: &Case, after: &[Vector3<f64>; 2]) -> Figure {
    const SECONDS: f64 = 0.3;
    let mut figure = Figure::space("Two flakes that touch, with their velocities before and after.");
    let radius = (case.flakes[0].position - case.flakes[1].position).norm() / 2.0;
    for ((name, flake), velocity) in ["a", "b"].into_iter().zip(&case.flakes).zip(after) {
        figure.ball(flake.position, radius, name, Color::INK.faded(0.25));
        figure.arrow(flake.position, flake.velocity * SECONDS, &format!("{name} before"), Color::ORANGE);
        figure.arrow(flake.position, velocity * SECONDS, &format!("{name} after"), Color::SKY);
    }
    figure
}
