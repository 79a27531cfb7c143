use authoring::{Variant, variants};
use given::*;

use crate::rules::extra_cloth::{runge_kutta, spring_forces, springs};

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
