//! Extra credit: an implicit step of second order.

use given::*;

/// The backward Euler step that gives the same result as a step of BDF2 from `now`.
///
/// `before` is the state one step earlier. Both have the same masses and the same `dt`. See "BDF2".
pub fn bdf2(before: &Step, now: &Step) -> Step {
    // SOLUTION(bdf2): arrange BDF2 as backward Euler from a blend of the two states, with another length of step.
    let blend = |older: &[Vector3<f64>], newer: &[Vector3<f64>]| {
        older.iter().zip(newer).map(|(older, newer)| (4.0 * newer - older) / 3.0).collect()
    };
    Step {
        positions: blend(&before.positions, &now.positions),
        velocities: blend(&before.velocities, &now.velocities),
        masses: now.masses.clone(),
        dt: 2.0 * now.dt / 3.0,
    }
    // END SOLUTION
}
