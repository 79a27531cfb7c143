use std::ops::Range;

use authoring::Align;
use grading::prelude::*;

use super::shared::{X, Y, named_arrow};
use crate::Rules;

const HINTS: &[&str] = &[
    "How much impulse changes the velocity from what it is to the target? That is what the effective mass says.",
    "That change may be negative: an earlier visit may have pushed too hard, and this one takes some back.",
    "Add the change to `total` first. Only then clamp, so that the sum is at least zero, and return the sum.",
];

const SWEEPS: usize = 100;

#[derive(Serialize, Deserialize)]
struct Visit {
    total: f64,
    velocity: f64,
    target: f64,
    mass: f64,
}

/// A plank that lands on two fixed pegs, which are `arms` to the right of its centre.
#[derive(Serialize, Deserialize)]
struct Plank {
    mass: f64,
    inertia: f64,
    arms: [f64; 2],
    velocity: f64,
    angular_velocity: f64,
}

#[derive(Serialize, Deserialize)]
struct Landed {
    totals: [f64; 2],
}

pub fn tasks() -> Vec<Task<Rules>> {
    // The velocity is above its target by one of the `excesses`.
    let check = |name, points, totals: Range<f64>, excesses: Range<f64>, velocity| {
        let case = move |random: &mut Random| {
            let (total, target) = (random.range(totals.clone()), random.signed(0.2..0.6));
            Visit { total, velocity: target + random.range(excesses.clone()), target, mass: random.range(1.3..2.0) }
        };
        let probe =
            |rules: &Rules, case: &Visit| rules.normal_impulse(case.total, case.velocity, case.target, case.mass);
        Check::new(name, points, several(4, case), probe)
            .example(Visit { total: 3.0, velocity, target: 0.5, mass: 2.0 })
            .snapshot(Tolerance::FIVE_DIGITS)
            .shown(|_| Camera::flat([0.0, 2.5], 11.0), draw_visit)
    };
    let example = Plank { mass: 1.0, inertia: 1.0, arms: [0.0, 1.0], velocity: -1.0, angular_velocity: -2.0 };
    let task = Task::required("normal-impulse", HINTS)
        .check(check("pushes", 3, 1.2..3.0, -1.8..-0.7, -1.0))
        .check(check("takes-back", 2, 2.5..4.0, 0.4..0.9, 1.5).covers("when the total so far was too much"))
        .check(
            check("never-pulls", 2, 0.3..0.9, 1.4..2.0, 3.0)
                .covers("when the bodies would part with no impulse at all"),
        )
        .check(
            Check::new("converges", 2, planks, land)
                .example(example)
                .law(pushes_or_separates)
                .shown(|_| Camera::flat([0.0, 0.5], 6.0), draw_plank),
        );
    vec![task]
}

/// One plank is held by both pegs. The other is lifted off the first peg by the second.
fn planks(random: &mut Random) -> Vec<Plank> {
    let plank = |(first, spins): (f64, Range<f64>)| Plank {
        mass: random.range(0.8..1.2),
        inertia: random.range(0.8..1.2),
        arms: [first + random.range(-0.1..0.1), random.range(0.9..1.2)],
        velocity: random.range(-1.3..-0.9),
        angular_velocity: random.range(spins),
    };
    [(-0.6, -0.3..0.0), (0.0, -3.5..-2.8)].map(plank).into()
}

impl Plank {
    /// The velocity and the angular velocity once the pegs have given it their `totals`.
    fn after(&self, totals: [f64; 2]) -> (f64, f64) {
        let moment = totals[0] * self.arms[0] + totals[1] * self.arms[1];
        (self.velocity + (totals[0] + totals[1]) / self.mass, self.angular_velocity + moment / self.inertia)
    }

    fn rise_at(&self, peg: usize, totals: [f64; 2]) -> f64 {
        let (velocity, angular_velocity) = self.after(totals);
        velocity + angular_velocity * self.arms[peg]
    }

    fn energy(&self, totals: [f64; 2]) -> f64 {
        let (velocity, angular_velocity) = self.after(totals);
        (self.mass * velocity.powi(2) + self.inertia * angular_velocity.powi(2)) / 2.0
    }
}

fn land(rules: &Rules, plank: &Plank) -> Landed {
    let mut totals = [0.0; 2];
    for peg in (0..2 * SWEEPS).map(|visit| visit % 2) {
        let mass = 1.0 / (1.0 / plank.mass + plank.arms[peg].powi(2) / plank.inertia);
        totals[peg] = rules.normal_impulse(totals[peg], plank.rise_at(peg, totals), 0.0, mass);
    }
    Landed { totals }
}

fn pushes_or_separates(plank: &Plank, rows: &[Landed], verdict: &mut Verdict) {
    const NOTHING: f64 = 1e-3;
    let totals = rows[0].totals;
    for (peg, total) in totals.into_iter().enumerate() {
        let rise = plank.rise_at(peg, totals);
        let found =
            format!("After {SWEEPS} sweeps, peg {peg} has pushed by {total:.3} and the plank leaves it at {rise:.3}.");
        verdict.require(total > -NOTHING, format_args!("{found} A contact never pulls."));
        verdict.require(rise > -NOTHING, format_args!("{found} The plank must not sink into it."));
        verdict.require(total.min(rise) < NOTHING, format_args!("{found} A contact pushes or separates, never both."));
    }
    verdict.at_most("The kinetic energy afterwards", plank.energy(totals), plank.energy([0.0; 2]));
}

fn draw_visit(case: &Visit, total: &f64, canvas: &mut Canvas) -> Vec<Vector3<f64>> {
    canvas.line([-4.5, 0.0], [4.5, 0.0], Color::MUTED, 2.0);
    named_arrow(canvas, -3.6 * X, Y * case.velocity, "velocity", Color::GREEN);
    named_arrow(canvas, -1.2 * X, Y * case.target, "target", Color::INK);
    named_arrow(canvas, 1.2 * X, Y * case.total, "total so far", Color::ORANGE);
    vec![named_arrow(canvas, 3.6 * X, Y * *total, "new total", Color::YELLOW)]
}

fn draw_plank(plank: &Plank, landed: &Landed, canvas: &mut Canvas) -> Vec<Vector3<f64>> {
    canvas.rectangle([-1.8, 0.0], [1.8, 0.15], Color::SKY);
    canvas.label([-1.8, 0.1], "plank", Color::SKY, Align::Left);
    let draw = |peg: usize| {
        let at = X * plank.arms[peg];
        canvas.ball(at - 0.08 * Y, 0.08, Color::MUTED);
        named_arrow(canvas, at + 0.15 * Y, Y * plank.rise_at(peg, landed.totals), "velocity", Color::GREEN);
        let tail = at - (0.16 + landed.totals[peg]) * Y;
        canvas.arrow(tail, Y * landed.totals[peg], Color::YELLOW);
        canvas.label(tail, format!("push {peg}"), Color::YELLOW, Align::Below);
        tail
    };
    (0..2).map(draw).collect()
}
