//! Task 2: forces and the particle step. See "Particles". Units are metres, kilograms and seconds; y is up.

use given::*;

/// The particle's weight, in newtons. `g` is the magnitude of the acceleration of free fall.
pub fn gravity(particle: &Particle, g: f64) -> Vector3<f64> {
    // TODO(gravity): return a force, not an acceleration.
    todo!("gravity")
}

/// Air drag, in newtons. It opposes the motion through air that moves at `wind`, and its magnitude is `coefficient`
/// times the square of the speed through that air.
pub fn drag(particle: &Particle, wind: Vector3<f64>, coefficient: f64) -> Vector3<f64> {
    // TODO(drag): return the force of the air on the particle.
    todo!("drag")
}

/// The particle `dt` seconds later: one step of symplectic Euler under all the `forces`, then a bounce if that ends
/// below the ground. `force(&particle)` gives one force.
pub fn step(particle: Particle, forces: &[Force], ground: Ground, dt: f64) -> Particle {
    // TODO(particle-step): add up the forces, move the particle, and bounce it.
    todo!("particle-step")
}
