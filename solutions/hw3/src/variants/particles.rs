use authoring::{Variant, variants};
use given::*;

use crate::rules::particles::{drag, gravity, step};

const NO_GROUND: Ground = Ground { height: f64::MIN, restitution: 0.0, friction: 0.0 };

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "gravity", gravity:
        ("an acceleration, not a force", "The step divides every force by the mass.") => |_, g| -g * Vector3::y();
        ("gravity pointing up", "`g` is a magnitude, and y is up.") => |particle, g| -gravity(particle, g);
        ("from the y axis") => |particle, g| -Vector3::y() * g * particle.mass;
    };
    all.extend(variants! { "drag", drag:
        ("linear drag", "Twice the speed gives four times the force.") =>
            |particle, wind, coefficient| coefficient * (wind - particle.velocity);
        ("the wind ignored", "What matters is the speed through the air.") =>
            |particle, _, coefficient| drag(particle, Vector3::zeros(), coefficient);
        ("each component squared", "Square the speed, which is the length of the whole vector.") =>
            |particle, wind, coefficient| {
                (wind - particle.velocity).map(|part| coefficient * part * part.abs())
            };
        ("as a direction times a magnitude") => |particle, wind, coefficient| {
            let breeze = wind - particle.velocity;
            breeze.try_normalize(0.0).unwrap_or_default() * (coefficient * breeze.norm_squared())
        };
        ("dividing by a speed of zero", "A particle that drifts with the wind has no direction through the air.") =>
            |particle, wind, coefficient| {
                let breeze = wind - particle.velocity;
                breeze.normalize() * (coefficient * breeze.norm_squared())
            };
    });
    all.extend(variants! { "particle-step", particle_step:
        ("explicit Euler", "Which velocity should move the particle: the old one or the new?") =>
            |particle, forces, ground, dt| {
                let position = particle.position + dt * particle.velocity;
                bounced(Particle { position, ..step(particle, forces, NO_GROUND, dt) }, ground, false, stopping)
            };
        ("forces used as accelerations", "Newton's second law has a mass in it.") => |particle, forces, ground, dt| {
            let total = forces.iter().map(|force| force(&particle)).sum::<Vector3<f64>>() * particle.mass;
            step(particle, &[&|_| total], ground, dt)
        };
        ("a bounce while moving up", "A particle that is below the ground but leaving it must not be turned back.") =>
            |particle, forces, ground, dt| {
                bounced(step(particle, forces, NO_GROUND, dt), ground, true, stopping)
            };
        ("no friction", "A bounce also slows the sliding, in proportion to how hard it is.") =>
            |particle, forces, ground, dt| step(particle, forces, Ground { friction: 0.0, ..ground }, dt);
        ("friction that reverses the sliding", "Friction can stop a particle, but never send it back.") =>
            |particle, forces, ground, dt| {
                bounced(step(particle, forces, NO_GROUND, dt), ground, false, |speed, loss| speed - loss)
            };
        ("one force at a time, with speeds") => |particle, forces, ground, dt| {
            let velocity =
                forces.iter().fold(particle.velocity, |sum, force| sum + force(&particle) * (dt / particle.mass));
            bounced(
                Particle { position: particle.position + velocity * dt, velocity, ..particle },
                ground,
                false,
                stopping,
            )
        };
        ("dividing by a sliding speed of zero", "A particle that falls straight down has no direction of sliding.") =>
            |particle, forces, ground, dt| {
                let (mut next, sliding) = (step(particle, forces, ground, dt), step(particle, forces, NO_GROUND, dt).velocity.xz());
                if next.position.y == ground.height {
                    next.velocity.x = next.velocity.xz().norm() * sliding.normalize().x;
                }
                next
            };
        ("the particle left below the ground", "A bounce also puts it back on the ground.") => |particle, forces, ground, dt| {
            Particle { position: step(particle, forces, NO_GROUND, dt).position, ..step(particle, forces, ground, dt) }
        };
        ("friction as a fixed share of the speed", "What friction takes depends on how hard the bounce is.") =>
            |particle, forces, ground, dt| {
                let mut next = step(particle, forces, Ground { friction: 0.0, ..ground }, dt);
                let kept = if next.position.y == ground.height { 1.0 - ground.friction } else { 1.0 };
                next.velocity.component_mul_assign(&Vector3::new(kept, 1.0, kept));
                next
            };
        ("friction from the landing speed alone", "The bounce both stops the fall and throws the particle back.") =>
            |particle, forces, ground, dt| {
                step(particle, forces, Ground { friction: ground.friction / (1.0 + ground.restitution), ..ground }, dt)
            };
        ("friction from the rebound alone", "The bounce adds more upward speed than the particle leaves with.") =>
            |particle, forces, ground, dt| {
                let friction = ground.friction * ground.restitution / (1.0 + ground.restitution);
                step(particle, forces, Ground { friction, ..ground }, dt)
            };
        ("the ground tested before the move", "It is where the step ends that may be below the ground.") =>
            |particle, forces, ground, dt| {
                let height = if particle.position.y < ground.height { ground.height } else { f64::MIN };
                crate::rules::particles::step(particle, forces, Ground { height, ..ground }, dt)
            };
    });
    all
}

/// `slowed(speed, loss)` gives the sliding speed after friction.
fn bounced(mut particle: Particle, ground: Ground, even_if_rising: bool, slowed: fn(f64, f64) -> f64) -> Particle {
    let before = particle.velocity;
    if particle.position.y < ground.height && (before.y < 0.0 || even_if_rising) {
        let (speed, up) = (before.x.hypot(before.z), -ground.restitution * before.y);
        let kept = if speed > 0.0 { slowed(speed, ground.friction * (up - before.y)) / speed } else { 0.0 };
        particle.velocity = Vector3::new(kept * before.x, up, kept * before.z);
    }
    particle.position.y = particle.position.y.max(ground.height);
    particle
}

fn stopping(speed: f64, loss: f64) -> f64 {
    (speed - loss).max(0.0)
}
