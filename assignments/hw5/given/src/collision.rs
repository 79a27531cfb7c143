//! One step above the floor y = 0: fly, look for vertices below it, bisect back to the contact, bounce, and go on.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::flight::{Flight, MAX_SUBSTEPS, MAX_TURN, too_fast};
use crate::mechanics::Mechanics;
use crate::{Load, State, Vector3, resting};

/// Tells whether any vertex is below the floor at a time into the step. Call it as `is_below(time)`.
pub type IsBelow<'a> = &'a dyn Fn(f64) -> bool;

/// Bounces crowd together without end as a body settles. After this many in one substep, [`resting`] takes over.
const MAX_EVENTS: usize = 8;
/// How many times a resting step is shortened before the body counts as too fast to follow.
const MAX_RETRIES: usize = 12;
/// How well the time of contact is found, as a share of the step.
const TIME_TOLERANCE: f64 = 1e-7;
/// A vertex this near the floor touches it, as a share of the body's radius.
const CONTACT_DISTANCE: f64 = 1e-5;
/// A contact that is slower than this, in radii a second, no longer approaches.
const RESTING_SPEED: f64 = 1e-7;
/// With no restitution each round of impulses leaves a smaller approach, but never none, so rounds are limited.
const MAX_ROUNDS: usize = 200;
/// The most contacts that one event may visit in all its rounds. A finely meshed face can land with thousands.
const MAX_VISITS: usize = 100_000;

/// A body above the floor, and what their contacts are like.
#[derive(Clone, Copy)]
pub(crate) struct Floor<'a> {
    pub flight: Flight<'a>,
    /// The body's vertices in its own coordinates.
    pub vertices: &'a [Vector3<f64>],
    /// The distance from its centre of mass to the farthest of them.
    pub radius: f64,
    pub restitution: f64,
    pub decay: f64,
    pub friction: f64,
}

/// What one step hands to the next.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub state: State,
    /// The number of collision events so far.
    pub bounces: u32,
    /// What the floor bore in the last step, as forces. While there is any, there are no bounces to look for.
    pub supports: Vec<Push>,
    /// How many substeps the last step took.
    pub substeps: u32,
}

/// An impulse or a force from the floor.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Push {
    pub point: Vector3<f64>,
    pub vector: Vector3<f64>,
}

pub(crate) fn restitution_after(bounces: u32, restitution: f64, decay: f64) -> f64 {
    (restitution - decay * f64::from(bounces)).max(0.0)
}

impl Floor<'_> {
    /// The step of `dt` from time `start`, with the impulses of its bounces. `load` is asked afresh for each substep.
    pub fn step(
        &self,
        before: &Progress,
        load: &dyn Fn(&State) -> Load,
        start: f64,
        dt: f64,
    ) -> Result<(Progress, Vec<Push>)> {
        let (mut progress, mut impulses, mut left) = (Progress { substeps: 0, ..before.clone() }, Vec::new(), dt);
        while left > 0.0 {
            ensure!(progress.substeps < MAX_SUBSTEPS, too_fast(self.flight.body, &progress.state));
            let flight = Flight { load: load(&progress.state), ..self.flight };
            let span = flight.substep(&progress.state, left);
            left -=
                span - Floor { flight, ..*self }.substep(&mut progress, &mut impulses, start + (dt - left), span)?;
            progress.substeps += 1;
        }
        Ok((progress, impulses))
    }

    /// Takes a substep of `dt`. It stops short if a contact sets the body spinning too fast, and returns the time left.
    fn substep(&self, progress: &mut Progress, impulses: &mut Vec<Push>, start: f64, dt: f64) -> Result<f64> {
        let Progress { state, bounces, supports, .. } = progress;
        let mut left = dt;
        let events = if supports.is_empty() { MAX_EVENTS } else { 0 };
        for _ in 0..events {
            let (now, from) = (start + dt - left, *state);
            // Rounding can leave a vertex a hair below the floor, and bisection needs a start that is clear.
            let level = from.lowest(self.vertices).min(0.0);
            let is_below = |state| !self.flight.rules.contacts(state, self.vertices, level).is_empty();
            let end = self.flight.advance(from, now, left)?;
            if !is_below(end) {
                *state = end;
                return Ok(0.0);
            }
            let is_below_at = |time| self.flight.advance(from, now, time).map_or(true, is_below);
            let time = self.flight.rules.bisection(&is_below_at, left, self.time_tolerance(&from, dt));
            ensure!(
                (0.0..=left).contains(&time),
                "the rule `bisection` returned the time {time}, which is outside its step of 0 to {left}"
            );
            *state = self.flight.advance(from, now, time)?;
            left -= time;
            let pushes = self.bounce(state, restitution_after(*bounces, self.restitution, self.decay));
            *bounces += u32::from(!pushes.is_empty());
            impulses.extend(pushes);
            if self.flight.turn(state, left) > MAX_TURN {
                return Ok(left);
            }
        }
        let mut span = left;
        for _ in 0..MAX_RETRIES {
            if let Some(rested) = resting::finish_step(self, *state, start + dt - left, span)? {
                (*state, *supports) = rested;
                return Ok(left - span);
            }
            span /= 4.0;
        }
        Err(too_fast(self.flight.body, state))
    }

    /// How well a contact must be timed. A small, fast body would otherwise stop too far above the floor to touch it.
    fn time_tolerance(&self, state: &State, dt: f64) -> f64 {
        let speed = state.momentum.norm() / self.flight.body.mass;
        (TIME_TOLERANCE * dt).min(0.1 * CONTACT_DISTANCE * self.radius / speed).max(1e-14 * dt)
    }

    /// Applies an impulse at each contact in turn until none still approaches, and returns the total at each.
    fn bounce(&self, state: &mut State, restitution: f64) -> Vec<Push> {
        let Flight { rules, body, .. } = self.flight;
        let mechanics = Mechanics::of(body, state);
        let points = rules.contacts(*state, self.vertices, CONTACT_DISTANCE * self.radius);
        let mut contacts: Vec<_> =
            points.iter().map(|&point| (mechanics.handle(point), Push { point, vector: Vector3::zeros() })).collect();
        for _ in 0..(MAX_VISITS / contacts.len().max(1)).clamp(1, MAX_ROUNDS) {
            let mut approached = false;
            for (handle, total) in &mut contacts {
                if handle.velocity(state).y < -RESTING_SPEED * self.radius {
                    approached = true;
                    let before = state.momentum;
                    *state = rules.impulse(*state, body, total.point, restitution);
                    let limit = self.friction * (state.momentum.y - before.y);
                    if limit > 0.0 {
                        let friction = rules.friction(*state, body, total.point, Vector3::zeros(), limit);
                        handle.push(state, friction);
                    }
                    total.vector += state.momentum - before;
                }
            }
            if !approached {
                break;
            }
        }
        contacts.into_iter().map(|(_, total)| total).filter(|total| total.vector != Vector3::zeros()).collect()
    }
}
