//! Task 2: forces and the particle step. See "Particles". Units are metres, kilograms and seconds; y is up.

use given::*;

/// The particle's weight, in newtons. `g` is the magnitude of the acceleration of free fall.
pub fn gravity(particle: &Particle, g: f64) -> Vector3<f64> {
    // SOLUTION(gravity): return a force, not an acceleration.
    Vector3::new(0.0, -particle.mass * g, 0.0)
    // END SOLUTION
}

/// Air drag, in newtons. It opposes the motion through air that moves at `wind`, and its magnitude is `coefficient`
/// times the square of the speed through that air.
pub fn drag(particle: &Particle, wind: Vector3<f64>, coefficient: f64) -> Vector3<f64> {
    // SOLUTION(drag): return the force of the air on the particle.
    let through_air = particle.velocity - wind;
    -coefficient * through_air.norm() * through_air
    // END SOLUTION
}

/// The particle `dt` seconds later: one step of symplectic Euler under all the `forces`, then a bounce if that ends
/// below the ground. `force(&particle)` gives one force.
pub fn step(particle: Particle, forces: &[Force], ground: Ground, dt: f64) -> Particle {
    // SOLUTION(particle-step): add up the forces, move the particle, and bounce it.
    let total: Vector3<f64> = forces.iter().map(|force| force(&particle)).sum();
    let mut velocity = particle.velocity + dt * total / particle.mass;
    let mut position = particle.position + dt * velocity;
    if position.y < ground.height {
        position.y = ground.height;
        let rebound = (1.0 + ground.restitution) * (-velocity.y).max(0.0);
        let sliding = Vector3::new(velocity.x, 0.0, velocity.z);
        velocity += rebound * Vector3::y() - sliding.cap_magnitude(ground.friction * rebound);
    }
    Particle { position, velocity, ..particle }
    // END SOLUTION
}
