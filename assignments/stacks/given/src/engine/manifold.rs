//! The contact between two bodies. Up to four points push along one normal, and friction acts at their centre.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::clipping::MAX_POINTS;
use super::point::Point;
use super::{Solid, spin_between};
use crate::{Arms, Body, Contact, Impulse, Rules, Shape, Touch, Vector3};

/// No point uses more than this share of its effective mass. Friction acts in the same visit, and with a warm start
/// even a slight overshoot would leave a wedged box buzzing.
const MAX_SHARE: f64 = 0.75;
/// A point makes no allowance for one whose gap is greater by this much, which will land later if at all (m).
const LATER: f64 = 0.03;

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
// It then fills exactly three lines of the processor's cache, which is also why some of its numbers are short.
#[repr(align(64))]
pub struct Manifold {
    pub bodies: [u32; 2],
    /// Where the solver keeps the two, counted from the start of the batch's span.
    pub slots: [u32; 2],
    /// Whether either body is awake.
    pub is_active: bool,
    /// The arms to the centre of the points.
    pub arms: Arms,
    pub contact: Contact,
    /// Whether either body is a ball.
    pub is_round: bool,
    /// Friction also resists twisting about the normal, and any turning of a ball. These are its inertia and its total.
    pub twist_inertia: f64,
    pub twist: Vector3<f64>,
    /// How far the contact has slid and twisted while it should have stuck. With no warm start, the sweeps never quite
    /// find the friction that is needed, and only winding this back stops a slow collapse.
    pub creep: [Vector3<f32>; 2],
    /// Where its points begin in its colour's list, and how many they are.
    pub first: u32,
    pub count: u8,
}

impl Manifold {
    /// Makes a manifold, and one of its `points` for each of one to four `touches`, which all have the same normal.
    pub fn new(
        rules: &Rules,
        bodies: [usize; 2],
        [a, b]: [&Body; 2],
        solids: [&Solid; 2],
        touches: &[Touch],
        points: &mut [Point],
    ) -> Self {
        let centres = solids.map(Solid::centre);
        let arms_to = |point: Vector3<f64>| Arms { a: point - centres[0], b: point - centres[1] };
        let yielding = |point, direction| rules.effective_mass(a, b, &arms_to(point), direction).recip();
        let (normal, count) = (touches[0].normal, touches.len());
        let centre = touches.iter().map(|touch| touch.point).sum::<Vector3<f64>>() / count as f64;
        let arms = arms_to(centre);
        let approach = normal.dot(&rules.relative_velocity(a, b, &arms));

        // The points all push at once, so each allows for how much the others move it, and together they do not
        // overshoot. How much one point moves another follows from how much the place halfway between them yields.
        let (mut own, mut shared) = ([0.0; MAX_POINTS], [0.0; MAX_POINTS]);
        for (i, touch) in touches.iter().enumerate() {
            own[i] = yielding(touch.point, normal);
            for (j, other) in touches[..i].iter().enumerate() {
                let coupling = 2.0 * yielding((touch.point + other.point) / 2.0, normal) - (own[i] + own[j]) / 2.0;
                shared[i] += if other.gap < touch.gap + LATER { coupling.abs() } else { 0.0 };
                shared[j] += if touch.gap < other.gap + LATER { coupling.abs() } else { 0.0 };
            }
        }
        for (i, (point, touch)) in points.iter_mut().zip(touches).enumerate() {
            let (lever, mass) =
                ((touch.point - centre).cross(&normal), 1.0 / (own[i] + shared[i]).max(own[i] / MAX_SHARE));
            *point = Point { lever, radius: lever.norm(), mass, gap: touch.gap, ..Point::default() };
            point.velocity = point.velocity_from(approach, &spin_between(a, b));
        }

        // This is less than the effective mass along any tangent, so friction never overshoots either.
        let tangent_mass = 1.0 / tangents(normal).map(|tangent| yielding(centre, tangent)).iter().sum::<f64>();
        let contact = Contact { normal, tangent_mass, total: Impulse::default() };
        let is_round = solids.iter().any(|solid| matches!(solid.shape, Shape::Sphere(_)));
        let turning = a.inverse_inertia + b.inverse_inertia;
        let twist_inertia = if is_round { 1.0 / turning.trace() } else { 0.5 / normal.dot(&(turning * normal)) };
        let (twist, creep) = Default::default();
        let (bodies, slots, count) = (bodies.map(|body| body as u32), [0; 2], count as u8);
        Self { bodies, slots, is_active: true, arms, contact, is_round, twist_inertia, twist, creep, first: 0, count }
    }

    #[inline]
    pub fn slots(&self) -> [usize; 2] {
        self.slots.map(|slot| slot as usize)
    }

    #[inline]
    pub fn points(&self) -> Range<usize> {
        self.first as usize..self.first as usize + usize::from(self.count)
    }

    /// Where a point is, from the second body's centre of mass.
    pub fn arm_to(&self, point: &Point) -> Vector3<f64> {
        self.arms.b + self.contact.normal.cross(&point.lever)
    }

    /// Takes over what the last step knew. Each old point hands its push to the nearest new one.
    pub fn inherit(&mut self, points: &mut [Point], (old, old_points): (&Self, &[Point])) {
        // The old impulse waits whole in `friction`, until warm starting splits it along the new normal.
        (self.contact.total.friction, self.twist, self.creep) = (old.contact.impulse(), old.twist, old.creep);
        for from in old_points {
            let place = old.arm_to(from);
            let distances = points.iter_mut().map(|point| ((self.arm_to(point) - place).norm_squared(), point));
            if let Some((_, to)) = distances.min_by(|a, b| a.0.total_cmp(&b.0)) {
                (to.total, to.impact) = (to.total + from.total, to.impact.min(from.impact));
            }
        }
    }
}

/// Two unit vectors at right angles to the unit vector `n` and to each other, with no square root.
fn tangents(n: Vector3<f64>) -> [Vector3<f64>; 2] {
    let sign = n.z.signum();
    let scale = -1.0 / (sign + n.z);
    let shear = n.x * n.y * scale;
    [
        Vector3::new(1.0 + sign * n.x * n.x * scale, sign * shear, -sign * n.x),
        Vector3::new(shear, sign + n.y * n.y * scale, -n.y),
    ]
}
