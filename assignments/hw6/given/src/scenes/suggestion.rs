//! The longest stable step of a mesh, as the student's rule finds it.

use authoring::Command;
use authoring::params::Value;
use authoring::prelude::*;
use numerics::Random;

use crate::Rules;
use crate::elastic::{Body, Material};

/// Triangles visited in all. A large mesh gets fewer rounds, so that a slider does not hold up the window.
const WORK: usize = 4_000_000;
/// The limit is for a mesh at rest. Squeezed triangles are stiffer, so the suggestion leaves room.
const SAFETY: f64 = 0.5;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Suggestion {
    /// The longest stable step, 2 / ω_max.
    pub limit: f64,
    material: Material,
    mass: f64,
}

impl Suggestion {
    /// Asks the rule for the limit, or returns `None` while it is unwritten.
    pub fn new(rules: &Rules, body: &Body, material: Material, mass: f64) -> Option<Self> {
        let mut random = Random::new(1);
        let guess: Vec<_> = body.rest.iter().map(|_| random.vector(-1.0..1.0)).collect();
        let (stiffness, rounds) = (body.stiffness(material, &body.rest), (WORK / body.triangles.len()).clamp(60, 2000));
        let limit = authoring::attempt(|| rules.stable_step(&stiffness, &guess, mass, rounds))?;
        Some(Self { limit, material, mass })
    }

    pub fn is_for(&self, material: Material, mass: f64) -> bool {
        (self.material, self.mass) == (material, mass)
    }

    /// Shows the limit, and returns the command that sets `dt` if the user accepts the suggestion.
    pub fn panel(&self, dt: f64, panel: &mut Panel) -> Option<Command> {
        if dt < self.limit {
            panel.text(format!("Stable while dt is below {:.4}.", self.limit));
        } else {
            panel.colored_text(format!("Unstable: dt must be below {:.4}.", self.limit), Color::RED);
        }
        let suggested = format!("{:.1e}", SAFETY * self.limit).parse::<f64>().ok()?.clamp(1e-4, 2.0);
        panel.button(&format!("Use dt = {suggested}")).then(|| Command::Set("dt".into(), Value::Number(suggested)))
    }
}
