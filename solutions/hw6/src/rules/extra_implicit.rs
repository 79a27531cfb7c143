//! Extra credit: an implicit variational integrator.

use given::*;

/// Advances every vertex by one step of `dt`, by the DEL equations of the midpoint discrete Lagrangian.
///
/// `potential.energy(&q)` is U, which may be infinite, and `potential.forces(&q)` is −∇U. `potential.solve(&q, s, &b)`
/// returns the d for which (s + ∇²U) d = b. Stop when Newton's step is below 1e-8 or no halving of it helps, and limit
/// your iterations so that they always end. See "An implicit step".
pub fn step(vertices: &Vertices, mass: f64, potential: &dyn Potential, dt: f64) -> Vertices {
    // SOLUTION(implicit): find the midpoint by Newton's method with a line search, and then the end of the step.
    let plus = |base: &[Vector2<f64>], factor: f64, term: &[Vector2<f64>]| -> Vec<Vector2<f64>> {
        base.iter().zip(term).map(|(base, term)| base + factor * term).collect()
    };
    let inertia = 4.0 * mass / (dt * dt);
    let coasted = plus(&vertices.positions, dt / (2.0 * mass), &vertices.momenta);
    let cost = |middle: &[Vector2<f64>]| {
        let lag: f64 = plus(middle, -1.0, &coasted).iter().map(|offset| offset.norm_squared()).sum();
        potential.energy(middle) + 0.5 * inertia * lag
    };

    let mut middle = vertices.positions.clone();
    for _ in 0..100 {
        let downhill = plus(&potential.forces(&middle), -inertia, &plus(&middle, -1.0, &coasted));
        let newton = potential.solve(&middle, inertia, &downhill);
        if newton.iter().all(|part| part.norm() < 1e-8) {
            middle = plus(&middle, 1.0, &newton);
            break;
        }
        let before = cost(&middle);
        let mut tries = (0..30).map(|halvings| plus(&middle, 0.5f64.powi(halvings), &newton));
        let Some(lower) = tries.find(|tried| cost(tried) < before) else { break };
        middle = lower;
    }

    let half_move = plus(&middle, -1.0, &vertices.positions);
    let momenta = vertices.momenta.iter().zip(&half_move).map(|(old, half)| 4.0 * mass / dt * half - old).collect();
    Vertices { positions: plus(&middle, 1.0, &half_move), momenta }
    // END SOLUTION
}
