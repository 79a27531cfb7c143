use authoring::{Variant, variants};
use given::*;

use crate::rules::{midpoint, newmark};

const STALE_TIME: (&str, &str) =
    ("every acceleration found at the starting time", "The system may depend on t. When is each state reached?");

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "midpoint", midpoint:
        ("explicit Euler", "The rates at the start serve only to reach the midpoint.") =>
            |a, t, now, dt| along(now, dt, &slope(a, t, now));
        ("the position moved at the starting velocity", "q has a rate at the midpoint too.") =>
            |a, t, now, dt| Motion {
                position: &now.position + dt * &now.velocity,
                ..midpoint::step(a, t, now, dt)
            };
        ("Heun's method", "That averages the two ends, and is second order too. Ours samples the middle.") =>
            |a, t, now, dt| {
                let first = slope(a, t, now);
                along(&along(now, dt / 2.0, &first), dt / 2.0, &slope(a, t + dt, &along(now, dt, &first)))
            };
        (STALE_TIME.0, STALE_TIME.1) => |a, t, now, dt| midpoint::step(&|_, q, v| a(t, q, v), t, now, dt);
        ("the starting velocity passed at the midpoint", "The acceleration may depend on q̇.") =>
            |a, t, now, dt| midpoint::step(&|time, q, _| a(time, q, &now.velocity), t, now, dt);
        ("as a first-order system") =>
            |a, t, now, dt| along(now, dt, &slope(a, t + 0.5 * dt, &along(now, 0.5 * dt, &slope(a, t, now))));
        ("a symplectic half step", "The look ahead is explicit Euler: it moves with the starting velocity.") => |a, t, now, dt| {
            let velocity = along(now, dt / 2.0, &slope(a, t, now)).velocity;
            along(now, dt, &slope(a, t + dt / 2.0, &Motion { position: &now.position + dt / 2.0 * &velocity, velocity }))
        };
        ("the starting position passed at the midpoint", "Both q and its rate move half a step.") =>
            |a, t, now, dt| midpoint::step(&|time, _, v| a(time, &now.position, v), t, now, dt);
        ("the second acceleration found at the end's time", "The midpoint is reached halfway through the step.") =>
            |a, t, now, dt| midpoint::step(&|time, q, v| a(2.0 * time - t, q, v), t, now, dt);
        ("a whole step from the midpoint", "That covers one and a half steps. Start again from `now`.") => |a, t, now, dt| {
            let middle = along(now, dt / 2.0, &slope(a, t, now));
            along(&middle, dt, &slope(a, t + dt / 2.0, &middle))
        };
        ("a trial step of all of dt", "How far into the step are the rates meant to be sampled?") =>
            |a, t, now, dt| along(now, dt, &slope(a, t + dt / 2.0, &along(now, dt, &slope(a, t, now))));
        ("the velocity not advanced to the midpoint", "The half step moves the velocity as well as the position.") =>
            |a, t, now, dt| with_half_kick(0.0, a, t, now, dt);
        ("dt left out of the half step's velocity", "An acceleration times a time is a change of velocity.") =>
            |a, t, now, dt| with_half_kick(0.5, a, t, now, dt);
    };
    all.extend(variants! { "newmark", newmark:
        ("the midpoint method", "Newmark's method is implicit, and depends on β and γ.") =>
            |a, t, now, dt, _, _| midpoint::step(a, t, now, dt);
        ("the starting acceleration used for both ends", "The second is at the new state: solve for it.") =>
            |a, t, now, dt, beta, gamma| iterated(0, a, t, now, dt, [beta, gamma]);
        ("one correction only", "The corrected state has a new acceleration. Repeat until it settles.") =>
            |a, t, now, dt, beta, gamma| iterated(1, a, t, now, dt, [beta, gamma]);
        ("β and γ fixed at ¼ and ½", "Those are only the defaults. Use the arguments.") =>
            |a, t, now, dt, _, _| newmark::step(a, t, now, dt, 0.25, 0.5);
        ("β and γ exchanged", "Which belongs to the position, and which to the velocity?") =>
            |a, t, now, dt, beta, gamma| newmark::step(a, t, now, dt, gamma, beta);
        (STALE_TIME.0, STALE_TIME.1) =>
            |a, t, now, dt, beta, gamma| newmark::step(&|_, q, v| a(t, q, v), t, now, dt, beta, gamma);
        ("the starting velocity passed at the end", "A tumbling body's acceleration depends on q̇.") =>
            |a, t, now, dt, beta, gamma| {
                newmark::step(&|time, q, _| a(time, q, &now.velocity), t, now, dt, beta, gamma)
            };
        ("by fixed-point iteration") => |a, t, now, dt, beta, gamma| iterated(100, a, t, now, dt, [beta, gamma]);
        ("1 − β in place of ½ − β", "With a constant acceleration, the two weights of the position must add up to ½.") =>
            |a, t, now, dt, beta, gamma| by_weights(a, t, now, dt, [1.0 - beta, beta], gamma);
        ("a stopping test on the position alone", "When β is 0 the position never changes, but the velocity does.") =>
            |a, t, now, dt, beta, gamma| iterated(if beta == 0.0 { 1 } else { 100 }, a, t, now, dt, [beta, gamma]);
        ("the starting acceleration overwritten", "a₀ belongs to the start of the step, and never changes.") =>
            |a, t, now, dt, _, _| newmark::step(a, t, now, dt, 0.5, 1.0);
        ("the weights of the two ends swapped", "β and γ weigh the acceleration at the end of the step.") =>
            |a, t, now, dt, beta, gamma| newmark::step(a, t, now, dt, 0.5 - beta, 1.0 - gamma);
        ("the starting position passed at the end",
            "The last acceleration belongs to the state at the end of the step.") =>
            |a, t, now, dt, beta, gamma| {
                newmark::step(&|time, _, v| a(time, &now.position, v), t, now, dt, beta, gamma)
            };
        ("the last acceleration found at half a step", "Newmark's method uses the two ends of the step.") =>
            |a, t, now, dt, beta, gamma| {
                newmark::step(&|time, q, v| a((t + time) / 2.0, q, v), t, now, dt, beta, gamma)
            };
        ("the position moved at the new velocity", "The change of velocity is in the term with dt² already.") =>
            |a, t, now, dt, beta, gamma| by_weights(a, t, now, dt, [1.5 - beta - gamma, beta + gamma], gamma);
        ("a ½ too many in the position", "The two weights of the accelerations add up to ½ already.") =>
            |a, t, now, dt, beta, gamma| by_weights(a, t, now, dt, [0.25 - beta / 2.0, beta / 2.0], gamma);
        ("1 − 2β without its ½", "If the acceleration is constant, the position gains ½ a dt².") =>
            |a, t, now, dt, beta, gamma| by_weights(a, t, now, dt, [1.0 - 2.0 * beta, beta], gamma);
    });
    all
}

fn slope(acceleration: Acceleration, t: f64, at: &Motion) -> Motion {
    Motion { position: at.velocity.clone(), velocity: acceleration(t, &at.position, &at.velocity) }
}

fn along(from: &Motion, time: f64, slope: &Motion) -> Motion {
    Motion { position: &from.position + time * &slope.position, velocity: &from.velocity + time * &slope.velocity }
}

/// Predicts, then corrects up to `rounds` times. It stops as early as the handout allows.
fn iterated(
    rounds: usize,
    acceleration: Acceleration,
    t: f64,
    now: &Motion,
    dt: f64,
    [beta, gamma]: [f64; 2],
) -> Motion {
    let mut guess = acceleration(t, &now.position, &now.velocity);
    let mut end = Motion {
        position: &now.position + dt * &now.velocity + dt * dt / 2.0 * &guess,
        velocity: &now.velocity + dt * &guess,
    };
    for _ in 0..rounds {
        let change = acceleration(t + dt, &end.position, &end.velocity) - &guess;
        end.position += beta * dt * dt * &change;
        end.velocity += gamma * dt * &change;
        guess += &change;
        if change.amax() < 1e-10 {
            break;
        }
    }
    end
}

/// A step in which the position gains dt² times the first and last accelerations, with these two weights.
fn by_weights(
    acceleration: Acceleration,
    t: f64,
    now: &Motion,
    dt: f64,
    [first, last]: [f64; 2],
    gamma: f64,
) -> Motion {
    let shift = dt * dt * (first + last - 0.5) * acceleration(t, &now.position, &now.velocity);
    let shifted = |time: f64, q: &DVector<f64>, v: &DVector<f64>| {
        if time == t { acceleration(t, q, v) } else { acceleration(time, &(q + &shift), v) }
    };
    let end = newmark::step(&shifted, t, now, dt, last, gamma);
    Motion { position: end.position + &shift, ..end }
}

/// The midpoint method, if the first acceleration acts for `duration` on the way to the midpoint.
fn with_half_kick(duration: f64, acceleration: Acceleration, t: f64, now: &Motion, dt: f64) -> Motion {
    let first = slope(acceleration, t, now);
    let middle = Motion { velocity: along(now, duration, &first).velocity, ..along(now, dt / 2.0, &first) };
    along(now, dt, &slope(acceleration, t + dt / 2.0, &middle))
}
