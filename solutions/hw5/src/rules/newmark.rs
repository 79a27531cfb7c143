//! Task 5: Newmark's implicit method. Like the midpoint method, it knows nothing of the body or the floor.

use given::*;

/// Advances the system q̈ = `acceleration(t, &q, &q̇)` from time `t` by one step of `dt`.
///
/// Solve the implicit equations to 1e-10 or better, and limit your iterations so that they always end. `beta` may be
/// zero. See "Newmark's method".
pub fn step(acceleration: Acceleration, t: f64, now: &Motion, dt: f64, beta: f64, gamma: f64) -> Motion {
    // SOLUTION(newmark): find the acceleration at the end of the step that agrees with the state it leads to.
    let Motion { position, velocity } = now;
    let first = acceleration(t, position, velocity);
    let end_for = |last: &DVector<f64>| Motion {
        position: position + dt * velocity + dt * dt * ((0.5 - beta) * &first + beta * last),
        velocity: velocity + dt * ((1.0 - gamma) * &first + gamma * last),
    };
    let residual = |last: &DVector<f64>| {
        let end = end_for(last);
        last - acceleration(t + dt, &end.position, &end.velocity)
    };

    // Newton's method, with the Jacobian found once by finite differences.
    let (size, at_first, nudge) = (first.len(), residual(&first), 1e-6 * (1.0 + first.amax()));
    let mut jacobian = DMatrix::zeros(size, size);
    for column in 0..size {
        let mut nudged = first.clone();
        nudged[column] += nudge;
        jacobian.set_column(column, &((residual(&nudged) - &at_first) / nudge));
    }
    let jacobian = jacobian.lu();

    let (mut last, mut error) = (first.clone(), at_first);
    for _ in 0..50 {
        let Some(correction) = jacobian.solve(&error) else { break };
        last -= &correction;
        if correction.amax() <= 1e-13 * (1.0 + last.amax()) {
            break;
        }
        error = residual(&last);
    }
    end_for(&last)
    // END SOLUTION
}
