//! Task 3: an elastic mesh.

use given::*;

/// Advances every vertex by one step of `dt`.
///
/// `vertices` has a list of `positions` and a list of `momenta`, and every vertex has the same `mass`.
/// `forces(&positions)` returns −∂U/∂q for each vertex. See "Elastic figure".
pub fn step(vertices: &Vertices, mass: f64, forces: Forces, dt: f64) -> Vertices {
    // SOLUTION(elastic): apply the DEL equations to all the vertices at once.
    let mut next = vertices.clone();
    for (i, force) in forces(&vertices.positions).iter().enumerate() {
        next.momenta[i] += dt * force;
        next.positions[i] += dt * next.momenta[i] / mass;
    }
    next
    // END SOLUTION
}
