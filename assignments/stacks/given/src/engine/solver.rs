//! The loop of substeps and sweeps: sequential impulses.

use super::color::Color;
use super::manifold::Manifold;
use super::point::Point;
use super::{Joint, Settings, Solid, World};
use crate::{Body, Impulse, Response, Rules, Vector3};

/// The share of an overlap, or of a joint's error, that one step undoes.
const CORRECTION: f64 = 0.2;
/// How much of its push a contact forgets in a step. That makes it a very stiff spring, and a tall stack would sway
/// ever further if this were not greater than `CORRECTION`.
const FORGETTING: f64 = 0.3;
const BOUNCE_THRESHOLD: f64 = 1.0;
const MAX_PUSH: f64 = 2.0;
/// A contact that must change its velocity by more than this is an impact, rather than a steady load (m/s).
const IMPACT: f64 = 0.5;
/// An impact is visited this many times before the first sweep, so that a fast body stops before it has sunk in.
const IMPACT_VISITS: usize = 3;
/// Until `warm-start` is written, a scene that asks for it gets this many times the sweeps instead.
const COLD_SWEEPS: usize = 10;

/// What every visit of one step has in common.
pub struct Sweep {
    pub friction: f64,
    pub rolling: f64,
    /// The share of a total that counts at the next visit.
    pub kept: f64,
    /// How quickly errors of position are undone (1/s).
    pub rate: f64,
    pub is_warm: bool,
}

impl World {
    /// Finds the velocities at the end of the step, and returns their means over it.
    pub(super) fn solve(&mut self, rules: &Rules, settings: &Settings) -> Vec<Body> {
        let Settings { friction, rolling, dt, substeps, .. } = *settings;
        let is_written = || authoring::attempt(|| rules.warm_start(Vector3::y(), 1.0, Vector3::y(), 0.5)).is_some();
        let is_warm = settings.warm_start && is_written();
        let sweeps = settings.sweeps * if settings.warm_start && !is_warm { COLD_SWEEPS } else { 1 };
        let kept = 1.0 - FORGETTING / (substeps * sweeps) as f64;
        let sweep = Sweep { friction, rolling, kept, rate: CORRECTION / dt, is_warm };

        // What the contacts and joints did to each body in the last substep. Repeating that warm starts the next.
        let mut reactions = vec![[Vector3::zeros(); 2]; self.bodies.len()];
        let mut travel = vec![Body::default(); self.bodies.len()];
        let falls: Vec<_> = self.solids.iter().map(|solid| f64::from(solid.is_awake()) * settings.substep()).collect();
        let mut impacts = Vec::new();
        for substep in 0..substeps {
            for ((body, &fall), reaction) in self.bodies.iter_mut().zip(&falls).zip(&mut reactions) {
                let free = [body.velocity + settings.gravity * fall, body.angular_velocity];
                [body.velocity, body.angular_velocity] =
                    if is_warm { [free[0] + reaction[0], free[1] + reaction[1]] } else { free };
                *reaction = free;
            }
            if substep == 0 {
                impacts = self.begin(rules, settings, is_warm);
                for &(color, place) in (0..IMPACT_VISITS).flat_map(|_| &impacts) {
                    let (manifold, points) = self.colors[color].get_mut(place);
                    manifold.visit(points, rules, &mut self.bodies, &Sweep { kept: 1.0, ..sweep });
                }
            } else if is_warm {
                // An impact happens once. Repeating it would add a bounce that nobody asked for.
                for &(color, place) in &impacts {
                    let (manifold, points) = self.colors[color].get_mut(place);
                    manifold.undo(points, rules, &mut self.bodies);
                }
            } else {
                self.forget_totals();
            }
            (0..sweeps).for_each(|_| self.sweep(rules, settings, &sweep));
            for ((body, mean), reaction) in self.bodies.iter().zip(&mut travel).zip(&mut reactions) {
                *reaction = [body.velocity - reaction[0], body.angular_velocity - reaction[1]];
                mean.velocity += body.velocity * (1.0 / substeps as f64);
                mean.angular_velocity += body.angular_velocity * (1.0 / substeps as f64);
            }
        }
        for_each_active(&mut self.colors, |manifold, points| manifold.follow(points, rules, &travel, dt, &sweep));
        travel
    }

    /// Sets each contact's targets, and gives the bodies its first guess. Returns each impact's colour and place.
    fn begin(&mut self, rules: &Rules, settings: &Settings, is_warm: bool) -> Vec<(usize, usize)> {
        let Settings { dt, restitution, friction, .. } = *settings;
        let response = Response {
            dt,
            restitution,
            bounce_threshold: BOUNCE_THRESHOLD,
            correction: CORRECTION,
            max_push: MAX_PUSH,
        };
        let step_ratio = self.last_settings.map_or(1.0, |last| settings.substep() / last.substep());
        if let Some(pull) = &mut self.pull {
            pull.total = Vector3::zeros();
        }
        for joint in &mut self.joints {
            joint.restart(rules, &self.solids, &mut self.bodies, if is_warm { step_ratio } else { 0.0 });
        }
        let is_awake: Vec<_> = self.solids.iter().map(Solid::is_awake).collect();
        let mut impacts = Vec::new();
        for (index, color) in self.colors.iter_mut().enumerate() {
            for place in 0..color.manifolds.len() {
                let (manifold, points) = color.get_mut(place);
                manifold.is_active = manifold.bodies.iter().any(|&body| is_awake[body]);
                if !manifold.is_active {
                    continue;
                }
                if points.iter_mut().map(|point| point.aim(rules, &response)).fold(0.0, f64::max) > IMPACT {
                    impacts.push((index, place));
                }
                let (old, normal) = (manifold.contact.impulse(), manifold.contact.normal);
                let guess =
                    if is_warm { rules.warm_start(old, step_ratio, normal, friction) } else { Impulse::default() };
                manifold.restart(points, rules, &mut self.bodies, guess);
            }
        }
        impacts
    }

    /// Visits everything once. Contacts come last, so that they have the last word.
    fn sweep(&mut self, rules: &Rules, settings: &Settings, sweep: &Sweep) {
        if let Some(pull) = &mut self.pull {
            pull.visit(rules, &self.solids, &mut self.bodies, settings);
        }
        for joint in &mut self.joints {
            joint.visit(rules, &self.solids, &mut self.bodies, sweep);
        }
        for_each_active(&mut self.colors, |manifold, points| manifold.visit(points, rules, &mut self.bodies, sweep));
    }

    fn forget_totals(&mut self) {
        if let Some(pull) = &mut self.pull {
            pull.total = Vector3::zeros();
        }
        self.joints.iter_mut().for_each(Joint::forget);
        for_each_active(&mut self.colors, Manifold::forget);
    }
}

#[inline]
fn for_each_active(colors: &mut [Color], mut action: impl FnMut(&mut Manifold, &mut [Point])) {
    for color in colors {
        color.for_each(|manifold, points| {
            if manifold.is_active {
                action(manifold, points);
            }
        });
    }
}
