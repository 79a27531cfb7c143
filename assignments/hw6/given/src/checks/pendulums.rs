//! Both pendulums face the same five checks.

use grading::prelude::*;

use crate::pendulum::Chain;
use crate::scenes::swing::draw_chain;
use crate::{Bob, DoublePendulum, Link, Pendulum, Rules};

pub fn single() -> Task<Rules> {
    task::<Pendulum>(
        "single-pendulum",
        &[
            "Write L_d for this system, then differentiate it with respect to q_k (that is D1) and q_k+1 (D2).",
            "U appears only at q_k, so the force is needed only there. The gradient of |q| is the unit vector q / |q|.",
            "Subtract the first DEL equation from the second: q_k+1 drops out, and p_k+1 is p_k plus an impulse.",
            "With F = −∇U(q_k), the spring's pull plus the weight: the momentum gains dt·F, and then the position moves \
             for dt at the velocity that the second DEL equation gives, which uses the new momentum.",
        ],
    )
}

pub fn double() -> Task<Rules> {
    task::<DoublePendulum>(
        "double-pendulum",
        &[
            "q now has four coordinates and U four terms: two springs and two heights. The DEL equations keep their form.",
            "The lower spring's energy depends on q₂ − q₁, so it has a gradient at both bobs: equal and opposite.",
            "Find all the forces from the old positions first. Then update each bob as you did the single one, with its own mass.",
        ],
    )
}

fn task<C: Chain>(rule: &'static str, hints: &'static [&'static str]) -> Task<Rules> {
    Task::required(rule, hints)
        .check(one_step::<C>())
        .check(symplectic::<C>())
        .check(convergence::<C>())
        .check(energy::<C>())
        .check(symmetry::<C>())
}

#[derive(Clone, Serialize, Deserialize)]
struct Case<C> {
    bobs: Vec<Bob>,
    pendulum: C,
    dt: f64,
}

/// The bobs after some steps, and whatever else a law needs.
#[derive(Serialize, Deserialize)]
struct Outcome<T> {
    bobs: Vec<Bob>,
    #[serde(flatten)]
    more: T,
}

#[derive(Serialize, Deserialize)]
struct Nothing {}

type PendulumCheck<C, T> = Check<Rules, Case<C>, Outcome<T>>;

fn one_step<C: Chain>() -> PendulumCheck<C, Nothing> {
    // States along true motions, stored in the snapshot: each step starts afresh, so no error compounds.
    let inputs = |random: &mut Random| {
        let motions = several(3, Case::<C>::swinging)(random);
        motions
            .into_iter()
            .flat_map(|first| std::iter::successors(Some(first), |case| Some(case.after(case.dt * 3.0))).take(8))
            .collect()
    };
    Check::new("step", 8, inputs, |rules, case| Outcome { bobs: case.run(rules, 1), more: Nothing {} })
        .snapshot(Tolerance::ROUNDING)
        .shown(camera, draw)
}

#[derive(Serialize, Deserialize)]
struct Nudged {
    nudged: Vec<Vec<f64>>,
}

fn symplectic<C: Chain>() -> PendulumCheck<C, Nudged> {
    let probe = |rules: &Rules, case: &Case<C>| {
        let nudged =
            laws::nudged(&flatten(&case.bobs), |state| flatten(&case.pendulum.step(rules, &unflatten(state), case.dt)));
        Outcome { bobs: case.run(rules, 1), more: Nudged { nudged } }
    };
    Check::new("symplectic", 4, several(4, Case::swinging), probe)
        .law(|case, rows, verdict| {
            laws::moves(verdict, &flatten(&case.bobs), &flatten(&rows[0].bobs));
            laws::symplectic(verdict, &rows[0].more.nudged);
        })
        .shown(camera, draw)
}

#[derive(Serialize, Deserialize)]
struct Halved {
    with_half_steps: Vec<Bob>,
}

fn convergence<C: Chain>() -> PendulumCheck<C, Halved> {
    const STEPS: usize = 40;
    let inputs = several(3, |random| Case { dt: random.range(0.001..0.002), ..Case::<C>::swinging(random) });
    let probe = |rules: &Rules, case: &Case<C>| {
        let with_half_steps = Case { dt: case.dt / 2.0, ..case.clone() }.run(rules, 2 * STEPS);
        Outcome { bobs: case.run(rules, STEPS), more: Halved { with_half_steps } }
    };
    Check::new("convergence", 3, inputs, probe)
        .law(|case, rows, verdict| {
            let truth = flatten(&case.after(case.dt * STEPS as f64).bobs);
            let error = |bobs: &[Bob]| {
                flatten(bobs).iter().zip(&truth).fold(0.0, |sum, (own, true_value)| (own - true_value).hypot(sum))
            };
            laws::converges(verdict, [error(&rows[0].bobs), error(&rows[0].more.with_half_steps)], 1.0);
        })
        .shown(camera, draw)
}

#[derive(Serialize, Deserialize)]
struct Energy {
    energy: f64,
}

fn energy<C: Chain>() -> PendulumCheck<C, Energy> {
    let probe = |rules: &Rules, case: &Case<C>| {
        let mut now = case.clone();
        let mut hundred_steps = || {
            now.bobs = now.run(rules, 100);
            Outcome { bobs: now.bobs.clone(), more: Energy { energy: case.pendulum.energy(&now.bobs) } }
        };
        (0..20).map(|_| hundred_steps()).collect()
    };
    Check::series("energy", 3, "sample", several(3, Case::swaying), probe)
        .law(|case, rows, verdict| {
            let start = case.pendulum.energy(&case.bobs);
            let above_rest = start - case.pendulum.energy(&hanging(&case.pendulum));
            laws::moves(verdict, &flatten(&case.bobs), &flatten(&rows[0].bobs));
            let energies = rows.iter().map(|row| case.pendulum.energy(&row.bobs));
            laws::no_drift(verdict, "The total energy, sampled every 100 steps,", start, energies, 0.2 * above_rest);
        })
        .shown(camera, draw)
}

#[derive(Serialize, Deserialize)]
struct Turned {
    turned: Vec<Bob>,
}

/// Without gravity no direction is special, and so by Noether's theorem angular momentum is conserved.
fn symmetry<C: Chain>() -> PendulumCheck<C, Turned> {
    let turn = |bobs: &[Bob]| -> Vec<Bob> {
        let turn = crate::nalgebra::Rotation2::new(1.0);
        bobs.iter().map(|bob| Bob { position: turn * bob.position, momentum: turn * bob.momentum }).collect()
    };
    let inputs = several(4, |random| Case { pendulum: C::new(|| link(random), 0.0), ..Case::swinging(random) });
    let probe = move |rules: &Rules, case: &Case<C>| {
        let turned = case.pendulum.step(rules, &turn(&case.bobs), case.dt);
        Outcome { bobs: case.run(rules, 1), more: Turned { turned } }
    };
    Check::new("symmetry", 2, inputs, probe)
        .law(move |case, rows, verdict| {
            let (bobs, spin) =
                (&rows[0].bobs, |bobs: &[Bob]| bobs.iter().map(|bob| bob.position.perp(&bob.momentum)).sum::<f64>());
            laws::moves(verdict, &flatten(&case.bobs), &flatten(bobs));
            laws::symmetric(
                verdict,
                "turning a weightless pendulum by 1 radian",
                &flatten(&rows[0].more.turned),
                &flatten(&turn(bobs)),
            );
            laws::conserved(
                verdict,
                "Without gravity, the angular momentum",
                spin(&case.bobs),
                [spin(bobs)],
                Tolerance::ROUNDING,
            );
        })
        .shown(camera, draw)
}

/// No value is near 1, where leaving it out would not show.
pub(super) fn link(random: &mut Random) -> Link {
    Link { mass: random.range(1.5..3.0), stiffness: random.range(15.0..40.0), rest_length: random.range(1.3..2.0) }
}

/// The bobs at rest, each spring stretched by the weight below it.
fn hanging(pendulum: &impl Chain) -> Vec<Bob> {
    let links = pendulum.links();
    let mut depth = 0.0;
    let hang = |(index, link): (usize, &Link)| {
        let load: f64 = links[index..].iter().map(|below| below.mass).sum();
        depth += link.rest_length + load * pendulum.gravity() / link.stiffness;
        Bob { position: Vector2::new(0.0, -depth), momentum: Vector2::zeros() }
    };
    links.iter().enumerate().map(hang).collect()
}

impl<C: Chain> Case<C> {
    /// Far from rest, with every spring at an angle of its own.
    fn swinging(random: &mut Random) -> Self {
        let gravity = random.range(4.0..12.0);
        let pendulum = C::new(|| link(random), gravity);
        let mut position = Vector2::zeros();
        let bob = |link: &Link| {
            let (sin, cos) = random.signed(0.4..2.4).sin_cos();
            position += Vector2::new(sin, -cos) * link.rest_length * random.range(1.2..1.6);
            Bob { position, momentum: Vector2::new(random.signed(1.0..3.0), random.signed(1.0..3.0)) }
        };
        Self { bobs: pendulum.links().iter().map(bob).collect(), pendulum, dt: random.range(0.015..0.03) }
    }

    /// Near rest, where the motion is not chaotic and no spring comes close to zero length.
    fn swaying(random: &mut Random) -> Self {
        let pendulum = Self::swinging(random).pendulum;
        let mut bobs = hanging(&pendulum);
        bobs.iter_mut().for_each(|bob| bob.position += Vector2::new(random.signed(0.2..0.4), random.signed(0.15..0.3)));
        let frequency = pendulum.links().iter().map(|link| link.stiffness / link.mass).sum::<f64>().sqrt();
        Self { bobs, pendulum, dt: 0.06 / frequency }
    }

    fn run(&self, rules: &Rules, steps: usize) -> Vec<Bob> {
        (0..steps).fold(self.bobs.clone(), |bobs, _| self.pendulum.step(rules, &bobs, self.dt))
    }

    /// Where the true motion takes this case.
    fn after(&self, time: f64) -> Self {
        let state =
            laws::hamiltonian_flow(|state| self.pendulum.energy(&unflatten(state)), &flatten(&self.bobs), time, 6);
        Self { bobs: unflatten(&state), ..*self }
    }
}

/// Every position, then every momentum.
fn flatten(bobs: &[Bob]) -> Vec<f64> {
    bobs.iter().flat_map(|bob| &bob.position).chain(bobs.iter().flat_map(|bob| &bob.momentum)).copied().collect()
}

fn unflatten(state: &[f64]) -> Vec<Bob> {
    let (positions, momenta) = state.split_at(state.len() / 2);
    let vectors = |numbers| <[f64]>::chunks_exact(numbers, 2).map(Vector2::from_column_slice);
    vectors(positions).zip(vectors(momenta)).map(|(position, momentum)| Bob { position, momentum }).collect()
}

fn camera<C>(case: &Case<C>) -> Camera {
    let reach = case.bobs.iter().map(|bob| bob.position.norm()).fold(1.0, f64::max);
    Camera::flat([0.0, -0.2 * reach], 3.0 * reach)
}

/// Draws each bob with its momentum, whose tip counts as a point too: some mistakes leave the position right.
fn draw<C, T>(_: &Case<C>, outcome: &Outcome<T>, canvas: &mut Canvas) -> Vec<Vector3<f64>> {
    const METRES_PER_MOMENTUM: f64 = 0.25;
    draw_chain(canvas, outcome.bobs.iter().map(|bob| bob.position));
    let mut points = Vec::new();
    for bob in &outcome.bobs {
        let tip = bob.position + bob.momentum * METRES_PER_MOMENTUM;
        canvas.arrow(bob.position, tip - bob.position, Color::GREEN);
        canvas.label(tip, "p", Color::GREEN, authoring::Align::Right);
        points.extend([bob.position.push(0.0), tip.push(0.0)]);
    }
    points
}
