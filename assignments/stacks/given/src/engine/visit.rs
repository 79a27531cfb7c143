//! What the solver does to one contact: at the start of a step, in each sweep, and at the end.

use super::manifold::Manifold;
use super::point::Point;
use super::solver::Sweep;
use super::track::Track;
use super::{apply_impulse, spin_between, twist_apart, two_of};
use crate::{Body, Contact, Impulse, Rules, Vector3};

/// The most creep that is wound back (m or radians).
const MAX_CREEP: f64 = 0.01;

impl Manifold {
    /// Begins again from `total`, which the points share as they did before, and gives it to the bodies.
    #[inline]
    pub fn restart(&mut self, points: &mut [Point], rules: &Rules, bodies: &mut [Body], total: Impulse) {
        let before: f64 = points.iter().map(|point| point.total).sum();
        if before == 0.0 || total.normal == 0.0 {
            return self.forget(points);
        }
        let scale = total.normal / before;
        (self.contact.total, self.twist) = (total, self.resisted(self.twist) * scale);
        let mut moment = self.twist;
        for point in points.iter_mut() {
            point.total *= scale;
            moment += point.lever * point.total;
        }
        let [a, b] = two_of(bodies, self.slots());
        apply_impulse(rules, a, b, &self.arms, self.contact.impulse());
        twist_apart(a, b, moment);
    }

    /// Keeps the totals out of the next substep's warm start, by counting them as part of the bodies' free motion.
    pub fn write_off(&mut self, points: &mut [Point], rules: &Rules, bodies: &mut [Body], tracks: &mut [Track]) {
        if self.contact.total.normal != 0.0 {
            self.slots().into_iter().for_each(|slot| tracks[slot].swap(&mut bodies[slot]));
            self.restart(points, rules, bodies, self.contact.total);
            self.slots().into_iter().for_each(|slot| tracks[slot].swap(&mut bodies[slot]));
        }
        self.forget(points);
    }

    pub fn forget(&mut self, points: &mut [Point]) {
        (self.contact.total, self.twist) = Default::default();
        points.iter_mut().for_each(|point| point.total = 0.0);
    }

    /// Improves the totals, and gives the bodies the change in them.
    #[inline]
    pub fn visit(&mut self, points: &mut [Point], rules: &Rules, bodies: &mut [Body], sweep: &Sweep) {
        let [a, b] = two_of(bodies, self.slots());
        let Contact { normal, total: before, .. } = self.contact;
        let (velocity, spin) = (rules.relative_velocity(a, b, &self.arms), spin_between(a, b));
        let approach = normal.dot(&velocity);

        let (mut pushed, mut grip, mut moment) = (0.0, 0.0, Vector3::zeros());
        for point in points.iter_mut() {
            let velocity = point.velocity_from(approach, &spin);
            let total = rules.normal_impulse(point.total * sweep.kept, velocity, point.target, point.mass);
            moment += point.lever * (total - point.total);
            (point.total, pushed, grip) = (total, pushed + total, grip + total * point.radius);
        }
        if pushed == 0.0 && before.normal == 0.0 {
            return;
        }
        let [slip, turn] = if sweep.is_warm {
            [velocity, spin]
        } else {
            let [slid, twisted] = self.creep.map(widened);
            [velocity + slid * sweep.rate, spin + twisted * sweep.rate]
        };
        self.contact.total.normal = pushed;
        self.contact.total.friction = rules.friction_impulse(&self.contact, slip, sweep.friction);

        if self.is_round || points.len() > 1 {
            let limit = if self.is_round { sweep.rolling * pushed } else { sweep.friction * grip };
            let mut twist = self.twist - self.resisted(turn) * self.twist_inertia;
            if twist.norm_squared() > limit * limit {
                twist *= limit / twist.norm();
            }
            twist_apart(a, b, moment + twist - self.twist);
            self.twist = twist;
        }
        let change = normal * (pushed - before.normal) + (self.contact.total.friction - before.friction);
        apply_impulse(rules, a, b, &self.arms, change);
    }

    /// Follows a step in which the bodies have the mean velocities in `travel`.
    #[inline]
    pub fn follow(&mut self, points: &mut [Point], rules: &Rules, travel: &[Body], dt: f64, sweep: &Sweep) {
        let ([a, b], Contact { normal, total, .. }) = (self.slots().map(|slot| &travel[slot]), self.contact);
        let (velocity, spin) = (rules.relative_velocity(a, b, &self.arms), spin_between(a, b));
        if sweep.is_warm || total.normal == 0.0 {
            self.creep = Default::default();
        } else if total.friction.norm() < 0.999 * sweep.friction * total.normal {
            let [slid, twisted] = self.creep.map(widened);
            let creep = [slid + velocity * dt, twisted + spin * dt];
            self.creep = creep.map(|far| far.cap_magnitude(MAX_CREEP).map(|part| part as f32));
        }
        let approach = normal.dot(&velocity);
        for point in points.iter_mut() {
            point.velocity = point.velocity_from(approach, &spin);
            point.gap += point.velocity * dt;
        }
    }

    /// The part of a turn that friction resists.
    #[inline]
    fn resisted(&self, turn: Vector3<f64>) -> Vector3<f64> {
        if self.is_round { turn } else { self.contact.normal * self.contact.normal.dot(&turn) }
    }
}

#[inline]
fn widened(short: Vector3<f32>) -> Vector3<f64> {
    Vector3::new(short.x.into(), short.y.into(), short.z.into())
}
