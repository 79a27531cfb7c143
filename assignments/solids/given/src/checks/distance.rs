use grading::prelude::*;

use super::hanging::hanging;
use super::shared::*;
use super::views::{self, Points};
use super::visits::{Moves, Visit};
use crate::Rules;

const HINTS: &[&str] = &[
    "The gradient of |x₀ − x₁| by x₀ is the unit vector from x₁ to x₀. By x₁ it is the opposite one. Both have length 1.",
    "Put each move, wᵢ ∇ᵢC Δλ, into C + Σ ∇ᵢC · Δxᵢ + α̃ (λ + Δλ) = 0, where α̃ is the compliance over dt². Solve for Δλ.",
    "Δλ has C and α̃ λ above the line, with a minus sign, and both inverse masses and α̃ below it. Return λ + Δλ, not Δλ.",
];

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
    /// One that is too long, one that is too short, and a long one whose ends weigh the same.
    fn several(random: &mut Random, compliance: f64) -> Vec<Self> {
        let link = |gap| Self { link: Visit::random(random, 2, gap, compliance), rest_length: random.range(1.4..1.8) };
        let mut links = [2.8, 0.7, 3.2].map(link);
        links[2].link.particles[0].inverse_mass = links[2].link.particles[1].inverse_mass;
        links.into()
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
