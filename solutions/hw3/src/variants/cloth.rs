use authoring::{Variant, variants};
use given::*;

use crate::rules::extra_cloth::{runge_kutta, spring_forces, springs};

/// The right weights of Runge and Kutta's four slopes.
const SIMPSON: [f64; 4] = [1.0 / 6.0, 1.0 / 3.0, 1.0 / 3.0, 1.0 / 6.0];

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "cloth-springs", cloth_springs:
        ("one rest length for all", "Diagonal and bend springs span more than one spacing.") => |side, spacing| {
            springs(side, spacing).into_iter().map(|spring| Spring { rest_length: spacing, ..spring }).collect()
        };
        ("by the distance between each pair") => between_all_pairs;
        ("one diagonal in each cell", "Shear springs cross each cell both ways.") => |side, spacing| {
            springs(side, spacing).into_iter().filter(|spring| spring.kind != SpringKind::Shear || spring.ends[1] == spring.ends[0] + side + 1).collect()
        };
    };
    all.extend(variants! { "spring-forces", spring_forces:
        (
            "damping the whole relative velocity",
            "That would slow a cloth that only turns. Damp just the part along the spring."
        ) => |positions, velocities, springs, fabric| {
            let mut forces = spring_forces(positions, velocities, springs, &Fabric { damping: 0.0, ..*fabric });
            for &Spring { ends: [a, b], kind, .. } in
                springs.iter().filter(|s| positions[s.ends[0]] != positions[s.ends[1]])
            {
                let drag = fabric.damping * fabric.stiffness(kind) * (velocities[b] - velocities[a]);
                (forces[a], forces[b]) = (forces[a] + drag, forces[b] - drag);
            }
            forces
        };
        ("from each end in turn") => |positions, velocities, springs, fabric| {
            let mut forces = vec![Vector3::zeros(); positions.len()];
            for (spring, end) in springs.iter().flat_map(|spring| [(spring, 0), (spring, 1)]) {
                let (own, other, k) = (spring.ends[end], spring.ends[1 - end], fabric.stiffness(spring.kind));
                let offset = positions[own] - positions[other];
                let away = offset.try_normalize(0.0).unwrap_or_default();
                forces[own] -= k * (offset - spring.rest_length * away);
                forces[own] -= k * fabric.damping * away * away.dot(&(velocities[own] - velocities[other]));
            }
            forces
        };
        ("dividing by a length of zero", "A spring with both ends at one point has no direction.") =>
            |positions, velocities, springs, fabric| {
                let mut forces = spring_forces(positions, velocities, springs, fabric);
                for &Spring { ends: [a, b], .. } in springs {
                    forces[a] *= (positions[b] - positions[a]).normalize().norm();
                }
                forces
            };
        ("both ends pulled the same way", "A spring's two forces add up to zero.") =>
            |positions, velocities, springs, fabric| {
                each_scaled(positions, velocities, springs, fabric, |_| [1.0, -1.0])
            };
        ("a direction that is not of unit length", "The size of the force already has the stretch in it.") =>
            |positions, velocities, springs, fabric| {
                each_scaled(positions, velocities, springs, fabric, |length| [length; 2])
            };
    });
    all.extend(variants! { "runge-kutta", runge_kutta:
        ("the clock standing still", "Each slope is sampled at its own time.") =>
            |state, time, dt, derivative| runge_kutta(state, time, dt, &|_, y| derivative(time, y));
        ("as a loop over the stages") => |state, time, dt, derivative| {
            let (mut next, mut slope) = (state.clone(), state * 0.0);
            for (share, divisor) in [(0.0, 6.0), (0.5, 3.0), (0.5, 3.0), (1.0, 6.0)] {
                slope = derivative(time + share * dt, &(state + slope * (share * dt)));
                next += &slope * (dt / divisor);
            }
            next
        };
        ("every later slope taken along the first", "Each slope is sampled along the one just before it.") =>
            |state, time, dt, derivative| {
                let first = derivative(time, state);
                runge_kutta(state, time, dt, &|at, _| derivative(at, &(state + &first * (at - time))))
            };
        ("the last slope taken at half a step",
            "The four slopes are at the start, twice in the middle, and at the end.") =>
            |state, time, dt, rate| by_stages(state, [time, dt], rate, [(0.5, 0), (0.5, 1), (0.5, 2)], SIMPSON);
        ("the third slope taken along the first", "Each slope is sampled along the one just before it.") =>
            |state, time, dt, rate| by_stages(state, [time, dt], rate, [(0.5, 0), (0.5, 0), (1.0, 2)], SIMPSON);
        ("the fourth slope taken along the second", "Each slope is sampled along the one just before it.") =>
            |state, time, dt, rate| by_stages(state, [time, dt], rate, [(0.5, 0), (0.5, 1), (1.0, 1)], SIMPSON);
        ("four equal weights", "The slopes in the middle count for more than those at the ends.") =>
            |state, time, dt, rate| by_stages(state, [time, dt], rate, [(0.5, 0), (0.5, 1), (1.0, 2)], [0.25; 4]);
        ("the middle slopes not doubled", "The four weights must add up to 1.") =>
            |state, time, dt, rate| by_stages(state, [time, dt], rate, [(0.5, 0), (0.5, 1), (1.0, 2)], [1.0 / 6.0; 4]);
        ("the second slope taken at a whole step",
            "The four slopes are at the start, twice in the middle, and at the end.") =>
            |state, time, dt, rate| by_stages(state, [time, dt], rate, [(1.0, 0), (0.5, 1), (1.0, 2)], SIMPSON);
    });
    all
}

fn between_all_pairs(side: usize, spacing: f64) -> Vec<Spring> {
    let spring = |(a, b): (usize, usize)| {
        let squared = (a / side).abs_diff(b / side).pow(2) + (a % side).abs_diff(b % side).pow(2);
        let kinds = [(1, SpringKind::Structural), (2, SpringKind::Shear), (4, SpringKind::Bend)];
        let (_, kind) = kinds.into_iter().find(|(length, _)| *length == squared)?;
        Some(Spring { ends: [a, b], kind, rest_length: (squared as f64).sqrt() * spacing })
    };
    (0..side * side).flat_map(|a| (a.saturating_sub(2 * side)..a).map(move |b| (a, b))).filter_map(spring).collect()
}

/// The total forces, when those on a spring's two ends are multiplied by `factors(length)`.
fn each_scaled(
    positions: &[Vector3<f64>],
    velocities: &[Vector3<f64>],
    springs: &[Spring],
    fabric: &Fabric,
    factors: fn(f64) -> [f64; 2],
) -> Vec<Vector3<f64>> {
    let mut totals = vec![Vector3::zeros(); positions.len()];
    for spring in springs {
        let forces = spring_forces(positions, velocities, std::slice::from_ref(spring), fabric);
        let length = positions[spring.ends[0]].metric_distance(&positions[spring.ends[1]]);
        spring.ends.into_iter().zip(factors(length)).for_each(|(end, factor)| totals[end] += factor * forces[end]);
    }
    totals
}

/// A step whose last three slopes are each taken a share of `dt` along an earlier one, which is given by its index.
fn by_stages(
    state: &DVector<f64>,
    [time, dt]: [f64; 2],
    derivative: Derivative,
    stages: [(f64, usize); 3],
    weights: [f64; 4],
) -> DVector<f64> {
    let mut slopes = vec![derivative(time, state)];
    for (share, along) in stages {
        slopes.push(derivative(time + share * dt, &(state + &slopes[along] * (share * dt))));
    }
    slopes.iter().zip(weights).fold(state.clone(), |next, (slope, weight)| next + slope * (weight * dt))
}
