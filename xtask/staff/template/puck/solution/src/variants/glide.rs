//! Other versions of `glide`. `selfcheck` grades them all.

use authoring::Variant;
use given::{Puck, Rules};

use crate::rules::puck::glide;

pub fn variants() -> Vec<Variant<Rules>> {
    authoring::variants! { "glide", glide:
        ("explicit Euler", "The velocity changes during the step too.") => euler;
        ("drag's sign", "Does your puck slow down or speed up?") => |puck, drag, dt| glide(puck, -drag, dt);
        ("from the share that is lost") => from_loss;
    }
}

fn euler(puck: Puck, drag: f64, dt: f64) -> Puck {
    Puck { position: puck.position + dt * puck.velocity, velocity: (1.0 - drag * dt) * puck.velocity }
}

fn from_loss(puck: Puck, drag: f64, dt: f64) -> Puck {
    let lost = -(-drag * dt).exp_m1();
    Puck { position: puck.position + lost / drag * puck.velocity, velocity: (1.0 - lost) * puck.velocity }
}
