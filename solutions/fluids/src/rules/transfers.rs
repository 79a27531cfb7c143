//! Task 4: water, whose velocity passes from particles to the grid and back.

use given::*;

/// What the `particles` give to one set of faces. Each particle has a mass of 1.
///
/// `blank` is a field of zeros on those faces, and `blank.stagger.axis()` is the component that they hold. Every
/// particle has four faces around it. A face that receives no mass has a velocity of zero. See "Particles to grid".
pub fn to_grid(particles: &[Particle], blank: &Field) -> Transfer {
    // SOLUTION(to-grid): share each particle's mass and momentum among four faces, then find their velocities.
    let (mut mass, mut momentum, axis) = (blank.clone(), blank.clone(), blank.stagger.axis());
    for particle in particles {
        let place = particle.position / blank.dx - blank.stagger.offset();
        let (left, bottom) = (place.x as usize, place.y as usize);
        let (s, t) = (place.x - left as f64, place.y - bottom as f64);
        for (j, along_y) in [(bottom, 1.0 - t), (bottom + 1, t)] {
            for (i, along_x) in [(left, 1.0 - s), (left + 1, s)] {
                mass[(i, j)] += along_x * along_y;
                momentum[(i, j)] += along_x * along_y * particle.velocity[axis];
            }
        }
    }
    let velocity = blank.with_values(|i, j| if mass[(i, j)] > 0.0 { momentum[(i, j)] / mass[(i, j)] } else { 0.0 });
    Transfer { mass, velocity }
    // END SOLUTION
}

/// A particle's new velocity: a blend that is all PIC when `flip` is 0, and all FLIP when it is 1.
///
/// `old_at(point)` is the grid's velocity as it came from the particles, and `new_at(point)` is the same after gravity
/// and pressure have acted. See "Grid to particles".
pub fn from_grid(particle: &Particle, old_at: VelocityAt, new_at: VelocityAt, flip: f64) -> Vector2<f64> {
    // SOLUTION(from-grid): find the velocity that each method would give, and blend them.
    let by_pic = new_at(particle.position);
    let by_flip = particle.velocity + (by_pic - old_at(particle.position));
    (1.0 - flip) * by_pic + flip * by_flip
    // END SOLUTION
}
