//! Extra credit: pulling a toy about. See "Extra credit".

use given::*;

/// The force, in newtons, that the mouse spring puts on the particle that it holds.
pub fn spring_force(particle: Particle, spring: MouseSpring) -> Vector3<f64> {
    // TODO(mouse-spring): pull towards the mouse, and resist the particle's velocity.
    todo!("mouse-spring")
}
