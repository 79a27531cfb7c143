//! The student's rules find contacts and change velocities. This file moves flakes out of what they have hit.

use super::crowd::Crowd;
use super::sieve::{self, sift};
use super::slab::{Pair, distance_squared};
use super::{MASS, MAX_FEW, PIECE, Params, RADIUS, Vessel, copied};
use crate::{Contact, Flake, Motion, Rules, Surface, Vector3};

const DIAMETER: f64 = 2.0 * RADIUS;
/// Flakes this near are listed as a pair, since one may yet be pushed into the other during the step (m).
pub const NEAR: f64 = 1.05 * DIAMETER;
/// Flakes that are still closer than this after they have bounced are parted again (m).
const DEEP: f64 = 0.94 * DIAMETER;
/// How many times that is done at most. Each time may push some into their other neighbours.
const RELAXATIONS: usize = 3;
/// A corner can put two flakes closer than this, where there is no line between them (m).
const ONE_SPOT: f64 = 1e-9;

/// What flakes hit in one step.
pub struct Collisions<'a, V> {
    rules: &'a Rules,
    params: &'a Params,
    vessel: V,
    centre: Vector3<f64>,
    velocity: Vector3<f64>,
    /// A flake is not tested against a side unless it is further than this from the centre, towards that side.
    clear: f64,
}

impl<'a, V: Vessel> Collisions<'a, V> {
    /// For a step in which the vessel moves from one centre to another.
    pub fn new(rules: &'a Rules, params: &'a Params, [from, centre]: [Vector3<f64>; 2], size: f64) -> Self {
        let clear = if params.count > MAX_FEW { size - 1.5 * RADIUS } else { f64::NEG_INFINITY };
        let (vessel, velocity) = (V::new(centre, size), (centre - from) / params.dt);
        Self { rules, params, vessel, centre, velocity, clear }
    }

    /// Bounces a flake off the vessel.
    #[inline(always)]
    pub fn with_vessel(&self, position: &mut Vector3<f64>, velocity: &mut Vector3<f64>) {
        self.push_inside(position, |contact| {
            let Params { gravity, restitution, friction, .. } = *self.params;
            let share = arrival_speed_ratio(*velocity - self.velocity, contact, gravity);
            let surface = Surface { velocity: self.velocity, restitution: restitution * share, friction };
            *velocity = copied(&self.rules.wall_response(copied(velocity), copied(&contact.normal), &surface));
        });
    }

    /// Moves a flake out of each side that it has gone into, and tells `hit` of each.
    #[inline(always)]
    fn push_inside(&self, position: &mut Vector3<f64>, mut hit: impl FnMut(&Contact)) {
        let offset = *position - self.centre;
        for side in sift(self.vessel.sides(), |side| V::reach_towards(side, offset) > self.clear) {
            if let Some(contact) = self.vessel.contact(self.rules, side, copied(position), RADIUS) {
                hit(&contact);
                *position += contact.normal * contact.depth;
            }
        }
    }

    /// Bounces flakes off each other, and then off the vessel, so that a neighbour cannot push one out of it.
    pub fn within(crowd: &mut Crowd, new: impl Fn() -> Self + Sync) {
        let is_written = authoring::attempt(|| crowd.for_pairs(|flakes, pairs| new().bounce(flakes, pairs))).is_some();
        parallel::for_each(crowd.motions.chunks_mut(PIECE), |flakes| {
            let this = new();
            flakes.iter_mut().for_each(|flake| this.with_vessel(&mut flake.position, &mut flake.velocity));
        });
        for _ in 0..RELAXATIONS {
            if !is_written || !crowd.for_pairs(|flakes, pairs| new().relax(flakes, pairs)).contains(&true) {
                break;
            }
        }
    }

    fn bounce(&self, flakes: &mut [Motion], pairs: &[Pair]) {
        // A batch takes pairs that lie far apart in the list. Few share a flake, so the processor overlaps their work.
        let stride = pairs.len().div_ceil(sieve::WIDTH);
        for batch in (0..stride).map(|first| &pairs[first..]) {
            let pair = |place: usize| batch[place.wrapping_mul(stride)];
            let touches = |place| distance_squared(flakes, pair(place)) < DIAMETER * DIAMETER;
            for place in sift(batch.len().div_ceil(stride), touches) {
                // An earlier pair may have moved them apart.
                let Some((a, b, distance)) = closer_than(DIAMETER, flakes, pair(place)) else { continue };
                if distance > ONE_SPOT {
                    let after = self.rules.flake_collision(&flake(a), &flake(b), self.params.restitution);
                    (a.velocity, b.velocity) = (copied(&after[0]), copied(&after[1]));
                }
                part(a, b, distance);
            }
        }
    }

    /// Parts the flakes that others have pushed deep into each other, and returns whether there were any.
    /// It changes no velocity, and leaves each flake inside the vessel.
    fn relax(&self, flakes: &mut [Motion], pairs: &[Pair]) -> bool {
        let mut any = false;
        for &pair in pairs {
            let Some((a, b, distance)) = closer_than(DEEP, flakes, pair) else { continue };
            part(a, b, distance);
            self.push_inside(&mut a.position, |_| {});
            self.push_inside(&mut b.position, |_| {});
            any = true;
        }
        any
    }
}

#[inline(always)]
fn flake(motion: &Motion) -> Flake {
    Flake { position: copied(&motion.position), velocity: copied(&motion.velocity), mass: MASS }
}

/// The two flakes of a pair and their distance, if that is under `limit`.
#[inline(always)]
fn closer_than(limit: f64, flakes: &mut [Motion], pair: Pair) -> Option<(&mut Motion, &mut Motion, f64)> {
    let squared = distance_squared(flakes, pair);
    if squared >= limit * limit {
        return None;
    }
    let [a, b] = flakes.get_disjoint_mut([pair[0] as usize, pair[1] as usize]).ok()?;
    Some((a, b, squared.sqrt()))
}

/// Moves two flakes until they just touch. Their masses are equal, so their centre of mass and their potential energy
/// stay as they were.
#[inline]
fn part(a: &mut Motion, b: &mut Motion, distance: f64) {
    let shift = if distance > ONE_SPOT {
        (b.position - a.position) * (RADIUS / distance - 0.5)
    } else {
        Vector3::new(0.48, 0.64, 0.6) * RADIUS
    };
    a.position -= shift;
    b.position += shift;
}

/// The speed at which a flake reached the surface, as a share of the speed at which it is now sinking in.
///
/// Gravity has gone on working since it arrived. A bounce that gave that back too would add energy at every hit, and
/// no flake would ever lie still.
#[inline]
fn arrival_speed_ratio(relative: Vector3<f64>, contact: &Contact, gravity: f64) -> f64 {
    let squared = relative.dot(&contact.normal).powi(2);
    let gained = 2.0 * gravity * contact.depth * contact.normal.y;
    if squared > 1e-18 { (1.0 - gained / squared).max(0.0).sqrt() } else { 0.0 }
}
