use authoring::{Variant, variants};
use given::*;

use crate::rules::xpbd::{bending, distance};

const PLAIN_PBD: &str = "The compliance is ignored, so the stiffness depends on the step and the iterations.";
const RESET: &str = "Each visit acts as if it were the first, so more iterations make it stiffer. Use the λ so far.";
const NOT_SUMMED: &str = "You return the change in λ. The next visit needs the sum so far.";
const NO_STEP: &str = "The equations have α̃, which is the compliance over the square of the step.";
const ONE_STEP: &str = "α̃ is added to inverse masses, and a compliance is in s²/kg.";
const BACKWARDS: &str = "Look at the sign of α̃ λ, and at the sign of what you add to λ.";
const GATHER: &str = "Δλ is on both sides of the equation. Gather its terms.";
const WHOLE: &str = "Earlier visits have made their moves already. Move by Δλ, and not by λ + Δλ.";

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "distance", distance:
        ("plain PBD", PLAIN_PBD) => |ends, length, _, lambda, dt| distance(ends, length, 0.0, lambda, dt);
        ("a reset multiplier", RESET) =>
            |ends, length, compliance, lambda, dt| plus(distance(ends, length, compliance, 0.0, dt), lambda);
        ("a multiplier that is not accumulated", NOT_SUMMED) =>
            |ends, length, compliance, lambda, dt| plus(distance(ends, length, compliance, lambda, dt), -lambda);
        ("compliance not divided by dt²", NO_STEP) =>
            |ends, length, compliance, lambda, _| distance(ends, length, compliance, lambda, 1.0);
        ("compliance divided by dt once", ONE_STEP) =>
            |ends, length, compliance, lambda, dt| distance(ends, length, compliance, lambda, dt.sqrt());
        ("both ends moved equally", "The lighter end moves further, and a pinned one not at all.") =>
            |ends, length, compliance, lambda, dt| {
                let inverse_mass = (ends[0].inverse_mass + ends[1].inverse_mass) / 2.0;
                distance(&ends.map(|end| Particle { inverse_mass, ..end }), length, compliance, lambda, dt)
            };
        ("both ends moved the same way", "The two gradients are opposite.") => |ends, length, compliance, lambda, dt| {
            let Projection { moves: [first, second], lambda } = distance(ends, length, compliance, lambda, dt);
            Projection { moves: [first, -second], lambda }
        };
        ("a division by zero", "With both ends pinned, or both in one place, return before dividing.") =>
            |ends, length, compliance, lambda, dt| link(ends, length, compliance, lambda, dt, 0.0);
        ("the size of C, without its sign", "A link that is too short has C < 0, and pushes its ends apart.") =>
            |ends, length, compliance, lambda, dt| {
                let now = (ends[0].position - ends[1].position).norm();
                distance(ends, now - (now - length).abs(), compliance, lambda, dt)
            };
        ("a move by the whole multiplier", WHOLE) => |ends, length, compliance, lambda, dt| {
            scaled_to(distance(ends, 0.0, 0.0, 0.0, dt), distance(ends, length, compliance, lambda, dt).lambda)
        };
        ("by the general formula, with a guard") =>
            |ends, length, compliance, lambda, dt| link(ends, length, compliance, lambda, dt, 1e-12);
        ("the multiplier so far with the wrong sign", BACKWARDS) =>
            |ends, length, compliance, lambda, dt| plus(distance(ends, length, compliance, -lambda, dt), 2.0 * lambda);
        ("α̃ left out of the denominator", GATHER) =>
            |ends, length, compliance, lambda, dt| {
                distance(ends, length - compliance / (dt * dt) * lambda, 0.0, lambda, dt)
            };
    };
    all.extend(variants! { "bending", bending:
        ("plain PBD", PLAIN_PBD) => |row, _, lambda, dt| bending(row, 0.0, lambda, dt);
        ("a reset multiplier", RESET) => |row, compliance, lambda, dt| plus(bending(row, compliance, 0.0, dt), lambda);
        ("the middle gradient's length not squared", "Below the line, each inverse mass is weighted by |∇C|².") =>
            |row, compliance, lambda, dt| {
                let halved = Particle { inverse_mass: row[1].inverse_mass / 2.0, ..row[1] };
                let Projection { moves: [a, b, c], lambda } = bending(&[row[0], halved, row[2]], compliance, lambda, dt);
                Projection { moves: [a, 2.0 * b, c], lambda }
            };
        ("a middle gradient of length 1", "x₁ appears in C with a coefficient of −2. The gradients must add up to zero.") =>
            |row, compliance, lambda, dt| bend(row, -1.0, compliance, lambda, dt, 1e-12);
        ("a division by zero", "A straight row has no direction to bend back in. Return before dividing.") =>
            |row, compliance, lambda, dt| bend(row, -2.0, compliance, lambda, dt, 0.0);
        ("a move by the whole multiplier", WHOLE) =>
            |row, compliance, lambda, dt| scaled_to(bending(row, 0.0, 0.0, dt), bending(row, compliance, lambda, dt).lambda);
        ("a multiplier that is not accumulated", NOT_SUMMED) =>
            |row, compliance, lambda, dt| plus(bending(row, compliance, lambda, dt), -lambda);
        ("compliance not divided by dt²", NO_STEP) => |row, compliance, lambda, _| bending(row, compliance, lambda, 1.0);
        ("compliance divided by dt once", ONE_STEP) => |row, compliance, lambda, dt| bending(row, compliance, lambda, dt.sqrt());
        ("by the general formula, with a guard") => |row, compliance, lambda, dt| bend(row, -2.0, compliance, lambda, dt, 1e-12);
        ("the multiplier so far with the wrong sign", BACKWARDS) =>
            |row, compliance, lambda, dt| plus(bending(row, compliance, -lambda, dt), 2.0 * lambda);
        ("a gradient that is not of unit length", "The gradient of a length is a unit vector.") =>
            |row, compliance, lambda, dt| {
                let size = (row[0].position - 2.0 * row[1].position + row[2].position).norm();
                let Projection { moves, lambda } = bending(row, compliance, lambda, dt);
                Projection { moves: moves.map(|shift| size * shift), lambda }
            };
        ("α̃ left out of the denominator", GATHER) =>
            |row, compliance, lambda, dt| {
                let (rigid, soft) = (bending(row, 0.0, 0.0, dt), compliance / (dt * dt) * lambda);
                let mobility = row[0].inverse_mass + 4.0 * row[1].inverse_mass + row[2].inverse_mass;
                let change = if rigid.lambda == 0.0 { 0.0 } else { rigid.lambda - soft / mobility };
                plus(scaled_to(rigid, change), lambda)
            };
        ("the middle particle counted once in the denominator",
            "Each inverse mass is weighted by its gradient's length, squared.") =>
            |row, compliance, lambda, dt| {
                let lighter = Particle { inverse_mass: row[1].inverse_mass / 4.0, ..row[1] };
                let Projection { moves: [a, b, c], lambda } =
                    bending(&[row[0], lighter, row[2]], compliance, lambda, dt);
                Projection { moves: [a, 4.0 * b, c], lambda }
            };
    });
    all
}

fn plus<const N: usize>(projection: Projection<N>, lambda: f64) -> Projection<N> {
    Projection { lambda: projection.lambda + lambda, ..projection }
}

/// A visit that began with no multiplier, scaled so that it ends with `lambda`.
fn scaled_to<const N: usize>(first: Projection<N>, lambda: f64) -> Projection<N> {
    let factor = if first.lambda == 0.0 { 0.0 } else { lambda / first.lambda };
    Projection { moves: first.moves.map(|shift| factor * shift), lambda }
}

fn link(ends: &[Particle; 2], length: f64, compliance: f64, lambda: f64, dt: f64, guard: f64) -> Projection<2> {
    let span = ends[1].position - ends[0].position;
    let along = span / (span.norm() + guard);
    project(ends, span.norm() - length, [-along, along], compliance / dt / dt + guard, lambda)
}

fn bend(row: &[Particle; 3], middle: f64, compliance: f64, lambda: f64, dt: f64, guard: f64) -> Projection<3> {
    let turn = (row[2].position - row[1].position) - (row[1].position - row[0].position);
    let along = turn / (turn.norm() + guard);
    project(row, turn.norm(), [along, middle * along, along], compliance / dt / dt + guard, lambda)
}

fn project<const N: usize>(
    particles: &[Particle; N],
    value: f64,
    gradients: [Vector3<f64>; N],
    alpha: f64,
    lambda: f64,
) -> Projection<N> {
    let mobility: f64 = (0..N).map(|i| particles[i].inverse_mass * gradients[i].norm_squared()).sum();
    let change = (-value - alpha * lambda) / (mobility + alpha);
    Projection {
        moves: std::array::from_fn(|i| gradients[i] * (particles[i].inverse_mass * change)),
        lambda: lambda + change,
    }
}
