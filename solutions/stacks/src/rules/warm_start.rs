//! Extra credit: starting each step from the last one's answer.

use given::*;

/// The total that a contact begins a step with: the last step's force, made fit for the present contact.
///
/// `old` is the whole impulse that it ended the last step with, and may be zero. The present step is `step_ratio` times
/// as long as that one, and `normal` may have turned since. The result must not pull, and its friction must be within
/// the cone of the coefficient `friction`. See "Warm starting".
pub fn first_guess(old: Vector3<f64>, step_ratio: f64, normal: Vector3<f64>, friction: f64) -> Impulse {
    // SOLUTION(warm-start): scale the old impulse, split it along the new normal, and clamp each part.
    let carried = old * step_ratio;
    let along = carried.dot(&normal);
    let (pushed, across) = (along.max(0.0), carried - along * normal);
    Impulse { normal: pushed, friction: across.cap_magnitude(friction * pushed) }
    // END SOLUTION
}
