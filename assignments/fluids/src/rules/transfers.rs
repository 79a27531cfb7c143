//! Task 4: water, whose velocity passes from particles to the grid and back.

use given::*;

/// What the `particles` give to one set of faces. Each particle has a mass of 1.
///
/// `blank` is a field of zeros on those faces, and `blank.stagger.axis()` is the component that they hold. Every
/// particle has four faces around it. A face that receives no mass has a velocity of zero. See "Particles to grid".
pub fn to_grid(particles: &[Particle], blank: &Field) -> Transfer {
    // TODO(to-grid): share each particle's mass and momentum among four faces, then find their velocities.
    todo!("to-grid")
}

/// A particle's new velocity: a blend that is all PIC when `flip` is 0, and all FLIP when it is 1.
///
/// `old_at(point)` is the grid's velocity as it came from the particles, and `new_at(point)` is the same after gravity
/// and pressure have acted. See "Grid to particles".
pub fn from_grid(particle: &Particle, old_at: VelocityAt, new_at: VelocityAt, flip: f64) -> Vector2<f64> {
    // TODO(from-grid): find the velocity that each method would give, and blend them.
    todo!("from-grid")
}
