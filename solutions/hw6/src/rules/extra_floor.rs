//! Extra credit: the elastic figure on a floor.

use given::*;

/// Corrects one vertex for the floor y = 0, just after a step of `dt` that ignored the floor.
///
/// `friction` is Coulomb's coefficient. A vertex that is not below the floor is left alone. See "A floor".
pub fn contact(vertex: Bob, mass: f64, friction: f64, dt: f64) -> Bob {
    // SOLUTION(floor): find the impulse that the floor gave during the step, and apply it to momentum and position.
    let normal = (-mass * vertex.position.y / dt).max(0.0);
    let impulse = Vector2::new((-vertex.momentum.x).clamp(-friction * normal, friction * normal), normal);
    Bob { position: vertex.position + dt * impulse / mass, momentum: vertex.momentum + impulse }
    // END SOLUTION
}

/// Keeps the rigid part of the motion whole, and the share `keep` of the rest. No position changes.
///
/// Every vertex has the same mass. See "A floor".
pub fn damp(vertices: &Vertices, keep: f64) -> Vertices {
    // SOLUTION(damping): find the rigid motion with the same momentum and angular momentum, and blend towards it.
    let count = vertices.positions.len() as f64;
    let centre = vertices.positions.iter().sum::<Vector2<f64>>() / count;
    let drift = vertices.momenta.iter().sum::<Vector2<f64>>() / count;
    let arms: Vec<_> = vertices.positions.iter().map(|position| position - centre).collect();
    let spin: f64 = arms.iter().zip(&vertices.momenta).map(|(arm, momentum)| arm.perp(momentum)).sum();
    let turn = spin / arms.iter().map(|arm| arm.norm_squared()).sum::<f64>();

    let mut damped = vertices.clone();
    for (arm, momentum) in arms.iter().zip(&mut damped.momenta) {
        let rigid = drift + turn * Vector2::new(-arm.y, arm.x);
        *momentum = rigid + keep * (*momentum - rigid);
    }
    damped
    // END SOLUTION
}
