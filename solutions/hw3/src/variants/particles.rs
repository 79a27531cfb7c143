use given::*;

use super::{Variants, correct, mistake};
use crate::rules::particles::{drag, gravity, step};

const NO_GROUND: Ground = Ground { height: f64::MIN, restitution: 0.0, friction: 0.0 };

pub fn all() -> Variants {
    [forces(), steps()].into_iter().flatten().collect()
}

fn forces() -> Variants {
    vec![
        mistake("gravity", "an acceleration, not a force", "The step divides every force by the mass.", |r| {
            r.gravity = Some(|_, g| -g * Vector3::y());
        }),
        mistake("gravity", "gravity pointing up", "`g` is a magnitude, and y is up.", |r| {
            r.gravity = Some(|particle, g| -gravity(particle, g));
        }),
        correct("gravity", "from the y axis", |r| r.gravity = Some(|particle, g| -Vector3::y() * g * particle.mass)),
        mistake("drag", "linear drag", "Twice the speed gives four times the force.", |r| {
            r.drag = Some(|particle, wind, coefficient| coefficient * (wind - particle.velocity));
        }),
        mistake("drag", "the wind ignored", "What matters is the speed through the air.", |r| {
            r.drag = Some(|particle, _, coefficient| drag(particle, Vector3::zeros(), coefficient));
        }),
        mistake("drag", "each component squared", "Square the speed, which is the length of the whole vector.", |r| {
            r.drag = Some(|particle, wind, coefficient| {
                (wind - particle.velocity).map(|part| coefficient * part * part.abs())
            });
        }),
        correct("drag", "as a direction times a magnitude", |r| {
            r.drag = Some(|particle, wind, coefficient| {
                let breeze = wind - particle.velocity;
                breeze.try_normalize(0.0).unwrap_or_default() * (coefficient * breeze.norm_squared())
            });
        }),
    ]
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

fn steps() -> Variants {
    let wrong = |name, nudge, install| mistake("particle-step", name, nudge, install);
    vec![
        wrong("explicit Euler", "Which velocity should move the particle: the old one or the new?", |r| {
            r.particle_step = Some(|particle, forces, ground, dt| {
                let position = particle.position + dt * particle.velocity;
                bounced(Particle { position, ..step(particle, forces, NO_GROUND, dt) }, ground, false, stopping)
            });
        }),
        wrong("forces used as accelerations", "Newton's second law has a mass in it.", |r| {
            r.particle_step = Some(|particle, forces, ground, dt| {
                let total = forces.iter().map(|force| force(&particle)).sum::<Vector3<f64>>() * particle.mass;
                step(particle, &[&|_| total], ground, dt)
            });
        }),
        wrong(
            "a bounce while moving up",
            "A particle that is below the ground but leaving it must not be turned back.",
            |r| {
                r.particle_step = Some(|particle, forces, ground, dt| {
                    bounced(step(particle, forces, NO_GROUND, dt), ground, true, stopping)
                });
            },
        ),
        wrong("no friction", "A bounce also slows the sliding, in proportion to how hard it is.", |r| {
            r.particle_step =
                Some(|particle, forces, ground, dt| step(particle, forces, Ground { friction: 0.0, ..ground }, dt));
        }),
        wrong("friction that reverses the sliding", "Friction can stop a particle, but never send it back.", |r| {
            r.particle_step = Some(|particle, forces, ground, dt| {
                bounced(step(particle, forces, NO_GROUND, dt), ground, false, |speed, loss| speed - loss)
            });
        }),
        correct("particle-step", "one force at a time, with speeds", |r| {
            r.particle_step = Some(|particle, forces, ground, dt| {
                let velocity =
                    forces.iter().fold(particle.velocity, |sum, force| sum + force(&particle) * (dt / particle.mass));
                bounced(
                    Particle { position: particle.position + velocity * dt, velocity, ..particle },
                    ground,
                    false,
                    stopping,
                )
            });
        }),
    ]
}
