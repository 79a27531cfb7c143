//! The mouse's pull on one point of a body.

use serde::{Deserialize, Serialize};

use super::{Settings, Solid, apply_impulse};
use crate::{Arms, Body, Rules, Vector3};

/// The share of the way to the target that the point would cover in a second.
const RATE: f64 = 10.0;
const MAX_SPEED: f64 = 8.0;
/// The force is at most the body's mass times this: enough to draw a block from under twenty others (m/s²).
const MAX_ACCELERATION: f64 = 300.0;
/// The rate at which a held body loses its spin (1/s).
const SPIN_DRAG: f64 = 8.0;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Pull {
    pub body: usize,
    /// The point that is held, in the body's own coordinates.
    pub anchor: Vector3<f64>,
    pub target: Vector3<f64>,
    pub(super) total: Vector3<f64>,
}

impl Pull {
    pub fn new(body: usize, anchor: Vector3<f64>, target: Vector3<f64>) -> Self {
        Self { body, anchor, target, total: Vector3::zeros() }
    }

    pub(super) fn steady(&self, bodies: &mut [Body], dt: f64) {
        bodies[self.body].angular_velocity /= 1.0 + SPIN_DRAG * dt;
    }

    pub(super) fn visit(&mut self, rules: &Rules, solid: &Solid, body: &mut Body, settings: &Settings) {
        let hand = &mut Body::default();
        if solid.is_fixed() {
            return;
        }
        let arms = Arms { a: Vector3::zeros(), b: solid.orientation * self.anchor };
        let wanted = (RATE * (self.target - solid.centre() - arms.b)).cap_magnitude(MAX_SPEED);
        let change = wanted - rules.relative_velocity(hand, body, &arms);
        // A seventh of a box's mass is the least that is felt anywhere on it, so this never overshoots.
        let mass = solid.inverse_mass.recip();
        let total = (self.total + change * (mass / 7.0)).cap_magnitude(mass * MAX_ACCELERATION * settings.substep());
        apply_impulse(rules, hand, body, &arms, total - self.total);
        self.total = total;
    }
}
