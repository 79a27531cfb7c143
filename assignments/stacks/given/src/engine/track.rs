//! What the solver does to one body: at the start of a step, between its substeps, and at its end.

use super::Settings;
use crate::{Body, Vector3};

/// A velocity and an angular velocity.
type Motion = [Vector3<f64>; 2];

#[derive(Clone, Copy, Default)]
pub struct Track {
    pub is_awake: bool,
    /// The motion with which this substep would end if nothing touched the body. After the step, its last motion.
    pub last: Motion,
    /// The mean over the step, as far as it has gone.
    mean: Motion,
}

impl Track {
    /// Begins the first substep.
    #[inline]
    pub fn begin(body: &mut Body, is_awake: bool, settings: &Settings) -> Self {
        let mut track = Self { is_awake, ..Self::default() };
        track.fall(body, settings);
        track
    }

    /// Ends a substep and begins the next. A warm start repeats what the contacts and joints did in the last.
    #[inline]
    pub fn carry_on(&mut self, body: &mut Body, is_warm: bool, settings: &Settings) {
        let reaction = [body.velocity - self.last[0], body.angular_velocity - self.last[1]];
        self.add_to_mean(body, settings);
        self.fall(body, settings);
        if is_warm {
            body.velocity += reaction[0];
            body.angular_velocity += reaction[1];
        }
    }

    /// Ends the last substep, and leaves the mean motion in `body`.
    #[inline]
    pub fn end(&mut self, body: &mut Body, settings: &Settings) {
        self.add_to_mean(body, settings);
        self.last = [body.velocity, body.angular_velocity];
        [body.velocity, body.angular_velocity] = self.mean;
    }

    /// Exchanges the body's motion with the one that it would have if nothing touched it.
    #[inline]
    pub fn swap(&mut self, body: &mut Body) {
        std::mem::swap(&mut body.velocity, &mut self.last[0]);
        std::mem::swap(&mut body.angular_velocity, &mut self.last[1]);
    }

    #[inline]
    fn fall(&mut self, body: &mut Body, settings: &Settings) {
        if self.is_awake {
            body.velocity += settings.gravity * settings.substep();
        }
        self.last = [body.velocity, body.angular_velocity];
    }

    #[inline]
    fn add_to_mean(&mut self, body: &Body, settings: &Settings) {
        let share = 1.0 / settings.substeps as f64;
        self.mean[0] += body.velocity * share;
        self.mean[1] += body.angular_velocity * share;
    }
}
