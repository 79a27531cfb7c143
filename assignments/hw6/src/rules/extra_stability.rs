//! Extra credit: how long a step can a mesh bear?

use given::*;

/// 2 / ω_max, where ω_max is the highest angular frequency of a mesh whose vertices each have this `mass`.
///
/// `stiffness(&u)` returns K u, for a displacement u of every vertex. `guess` is a displacement to start from. Call
/// `stiffness` about `rounds` times, or stop sooner once nine digits have settled. See "Other meshes".
pub fn longest_step(stiffness: Stiffness, guess: &[Vector2<f64>], mass: f64, rounds: usize) -> f64 {
    // TODO(stable-step): find the largest eigenvalue of K by power iteration.
    todo!("stable-step")
}
