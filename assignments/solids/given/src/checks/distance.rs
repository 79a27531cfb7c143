use grading::prelude::*;

use super::shared::*;
use super::views::{self, Points};
use super::visits::{Moves, Visit};
use crate::Rules;

const HINTS: &[&str] = &[
    "The gradient of |x₀ − x₁| by x₀ is the unit vector from x₁ to x₀. By x₁ it is the opposite one. Both have length 1.",
    "Put each move, wᵢ ∇ᵢC Δλ, into C + Σ ∇ᵢC · Δxᵢ + α̃ (λ + Δλ) = 0, where α̃ is the compliance over dt². Solve for Δλ.",
    "Δλ has C and α̃ λ above the line, with a minus sign, and both inverse masses and α̃ below it. Return λ + Δλ, not Δλ.",
];

/// The steps, and the visits in each, at which a weight is hung.
const SCHEDULES: [(f64, usize); 4] = [(0.4, 1), (0.2, 1), (0.4, 3), (0.2, 6)];
const SETTLING_STEPS: usize = 50;

#[derive(Serialize, Deserialize)]
struct Link {
    link: Visit,
    rest_length: f64,
}

#[derive(Serialize, Deserialize)]
struct Carried {
    link: Visit,
    rest_length: f64,
    lambda: f64,
}

impl Link {
    /// One that is too long, one that is too short, and another that is too long.
    fn several(random: &mut Random, compliance: f64) -> Vec<Self> {
        let link = |gap| Self { link: Visit::random(random, 2, gap, compliance), rest_length: random.range(1.4..1.8) };
        [2.8, 0.7, 3.2].map(link).into()
    }

    fn example(compliance: f64) -> Self {
        Self { link: Visit::example(&[([0, 0], 1.0), ([0, -4], 3.0)], compliance), rest_length: 2.0 }
    }

    fn with_pins(self, pins: &[usize]) -> Self {
        Self { link: self.link.with_pins(pins), ..self }
    }

    fn draw(&self, moves: &Moves, canvas: &mut Canvas) -> Points {
        let middle = (self.link.particles[0].position + self.link.particles[1].position) / 2.0;
        canvas.label(
            middle,
            format!(" rest length {}", grading::number(self.rest_length, 3)),
            Color::MUTED,
            authoring::Align::Right,
        );
        self.link.draw(moves, canvas)
    }
}

pub fn tasks() -> Vec<Task<Rules>> {
    let visit = |rules: &Rules, Link { link, rest_length }: &Link, lambda| {
        rules.distance(&link.first(), *rest_length, link.compliance, lambda, link.dt)
    };
    let check = |name, points, cases: fn(&mut Random) -> Vec<Link>, example| {
        Check::new(name, points, cases, move |rules: &Rules, case: &Link| Moves::from(visit(rules, case, 0.0)))
            .example(example)
            .shown(|case| case.link.camera(), Link::draw)
    };
    let rigid = |random: &mut Random| Link::several(random, 0.0);
    let one_pin = |random: &mut Random| {
        Link::several(random, 0.0).into_iter().enumerate().map(|(case, link)| link.with_pins(&[case % 2])).collect()
    };
    let degenerate = |random: &mut Random| {
        let mut links = Link::several(random, 0.0);
        links[0].link.particles[1].position = links[0].link.particles[0].position;
        vec![links.remove(2).with_pins(&[0, 1]), links.remove(0)]
    };
    let repeated = |rules: &Rules, Link { link, rest_length }: &Link| {
        link.repeatedly(|ends, lambda| rules.distance(ends, *rest_length, link.compliance, lambda, link.dt))
    };
    let task = Task::required("distance", HINTS)
        .check(check("rigid", 4, rigid, Link::example(0.0)).snapshot(FIVE))
        .check(
            Check::series("compliant", 3, "visit", |random| Link::several(random, 0.3).split_off(1), repeated)
                .example(Link::example(1.0))
                .covers("with compliance, over three visits that pass λ on; x₀ is pushed 1 along y after each")
                .snapshot(FIVE)
                .shown(|case| case.link.camera(), Link::draw),
        )
        .check(hanging())
        .check(
            check("momentum", 2, rigid, Link::example(0.0))
                .law(|case, rows, verdict| case.link.keeps_momentum(rows, verdict)),
        )
        .check(multiplier())
        .check(
            check("pinned", 1, one_pin, Link::example(0.0).with_pins(&[0]))
                .covers("when one end is pinned")
                .snapshot(FIVE),
        )
        .check(
            check("degenerate", 1, degenerate, Link::example(0.0).with_pins(&[0, 1]))
                .covers("when both ends are pinned, or are in the same place")
                .snapshot(FIVE),
        );
    vec![task]
}

fn multiplier() -> Check<Rules, Carried, f64> {
    let carrying = |Link { link, rest_length }, lambda| Carried { link, rest_length, lambda };
    let cases = move |random: &mut Random| {
        Link::several(random, 0.0).into_iter().map(|link| carrying(link, random.signed(0.8..2.0))).collect()
    };
    let probe = |rules: &Rules, case: &Carried| {
        rules.distance(&case.link.first(), case.rest_length, case.link.compliance, case.lambda, case.link.dt).lambda
    };
    Check::new("multiplier", 1, cases, probe)
        .example(carrying(Link::example(0.0), -1.0))
        .covers("in the λ that is returned")
        .snapshot(FIVE)
        .shown(
            |case| case.link.camera(),
            |case, lambda, canvas| {
                let ends = views::projected(canvas, &case.link.particles, &[Vector3::zeros(); 2]);
                vec![views::bar(canvas, (ends[0] + ends[1]) / 2.0 + Vector3::x(), "λ", *lambda, 2.0)]
            },
        )
}

#[derive(Serialize, Deserialize)]
struct Weight {
    mass: f64,
    gravity: f64,
    compliance: f64,
    rest_length: f64,
}

#[derive(Serialize, Deserialize)]
struct Settled {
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

fn hanging() -> Check<Rules, Weight, Settled> {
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
