//! Extra credit: how long a step can a mesh bear?

use given::*;

/// 2 / ω_max, where ω_max is the highest angular frequency of a mesh whose vertices each have this `mass`.
///
/// `stiffness(&u)` returns K u, for a displacement u of every vertex. `guess` is a displacement to start from. Call
/// `stiffness` about `rounds` times, or stop sooner once nine digits have settled. See "Other meshes".
pub fn longest_step(stiffness: Stiffness, guess: &[Vector2<f64>], mass: f64, rounds: usize) -> f64 {
    // SOLUTION(stable-step): find the largest eigenvalue of K by power iteration.
    let (mut mode, mut eigenvalue) = (guess.to_vec(), 0.0);
    for _ in 0..rounds {
        let length = mode.iter().map(|part| part.norm_squared()).sum::<f64>().sqrt();
        let unit: Vec<_> = mode.iter().map(|part| part / length).collect();
        mode = stiffness(&unit);
        let previous = eigenvalue;
        eigenvalue = unit.iter().zip(&mode).map(|(part, image)| part.dot(image)).sum::<f64>();
        if (eigenvalue - previous).abs() < 1e-10 * eigenvalue {
            break;
        }
    }
    2.0 / (eigenvalue / mass).sqrt()
    // END SOLUTION
}
