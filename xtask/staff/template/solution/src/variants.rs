//! Known mistakes, and correct answers written another way. `selfcheck` grades them all.

use given::{Puck, Rules};
use scene::Variant;

use crate::rules::puck::glide;

pub fn all() -> Vec<Variant<Rules>> {
    vec![
        Variant::mistake("glide", "explicit Euler", "The velocity changes during the step too.", |rules| {
            rules.glide = Some(euler)
        }),
        Variant::mistake("glide", "drag's sign", "Does your puck slow down or speed up?", |rules| {
            rules.glide = Some(|puck, drag, dt| glide(puck, -drag, dt))
        }),
        Variant::correct("glide", "from the share that is lost", |rules| rules.glide = Some(from_loss)),
    ]
}

fn euler(puck: Puck, drag: f64, dt: f64) -> Puck {
    Puck { position: puck.position + dt * puck.velocity, velocity: (1.0 - drag * dt) * puck.velocity }
}

fn from_loss(puck: Puck, drag: f64, dt: f64) -> Puck {
    let lost = -(-drag * dt).exp_m1();
    Puck { position: puck.position + lost / drag * puck.velocity, velocity: (1.0 - lost) * puck.velocity }
}
