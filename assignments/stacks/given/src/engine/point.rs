//! One point of contact, and its target.

use serde::{Deserialize, Serialize};

use super::MARGIN;
use crate::{Response, Rules, Vector3};

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Point {
    /// The moment, about the contact's centre, of a unit push at this point.
    pub lever: Vector3<f64>,
    /// The distance from that centre.
    pub radius: f64,
    /// The share of the effective mass that this point may use.
    pub mass: f64,
    /// The sum of the normal impulses so far.
    pub total: f64,
    pub target: f64,
    pub gap: f64,
    /// The velocity along the normal before this step.
    pub velocity: f64,
    /// The velocity of an approach that the last step cut short, or else zero. It is still owed its bounce.
    pub impact: f64,
}

impl Point {
    /// The velocity along the normal here, from that at the contact's `centre` and the bodies' relative `spin`.
    #[inline]
    pub fn velocity_from(&self, centre: f64, spin: &Vector3<f64>) -> f64 {
        centre + self.lever.dot(spin)
    }

    /// Sets the target for this step. A fast body is first brought to the surface, and bounces in the step after.
    /// Returns the change of velocity that an impact here calls for. Undoing an overlap is no impact.
    #[inline]
    pub fn aim(&mut self, rules: &Rules, response: &Response) -> f64 {
        let has_landed = self.impact < 0.0 && self.gap < MARGIN / 2.0;
        let (gap, velocity) =
            if has_landed { (self.gap.min(0.0), self.velocity.min(self.impact)) } else { (self.gap, self.velocity) };
        self.target = rules.target_velocity(gap, velocity, response);
        let will_land = gap > 0.0 && gap + velocity * response.dt < 0.0;
        self.impact = if will_land && velocity < -response.bounce_threshold { velocity } else { 0.0 };
        (if has_landed { self.target } else { self.target.min(0.0) }) - self.velocity
    }
}
