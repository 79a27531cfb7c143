//! A puck under linear drag. See "Drag".

use given::*;

/// Advances the puck exactly by `dt` seconds. `drag` is k, in 1/s, and is positive.
pub fn glide(puck: Puck, drag: f64, dt: f64) -> Puck {
    // SOLUTION(glide): find the new velocity, and then the new position.
    let velocity = puck.velocity * (-drag * dt).exp();
    Puck { position: puck.position + (puck.velocity - velocity) / drag, velocity }
    // END SOLUTION
}
