//! Where the particles begin, and how they trade velocity with the grid and move.

use authoring::prelude::*;

use super::{Settings, Transfers, Water};
use crate::advection::drift;
use crate::obstacle::Obstacle;
use crate::{Field, Particle, Rules, Velocity};

/// Where the cells are less full than this, a particle is spray. It flies freely, since the grid cannot resolve it.
const SPRAY_FILL: f64 = 0.35;

/// The fractional parts of this number's multiples are spread as evenly as any can be.
pub const GOLDEN_SHARE: f64 = 0.618_033_988_749_895;

/// How many particles a thread moves at a time.
const PIECE: usize = 128;

/// How long foam lasts (s).
const FOAM_TIME: f64 = 0.6;
/// The acceleration at which water begins to foam (m/s²).
const JOLT: f64 = 45.0;

/// Particles at rest, about four to a cell, from the left wall to `width` and from the floor to `height_at(x)`.
///
/// Each row slides sideways by up to `stagger` of the spacing. Straight columns would open into gaps when stretched.
pub fn seed(width: f64, height_at: impl Fn(f64) -> f64, stagger: f64, dx: f64) -> Vec<Particle> {
    let columns = (2.0 * width / dx).round() as usize;
    let spacing = width / columns as f64;
    let x_of = |column: usize| (column as f64 + 0.5) * spacing;
    // The deepest column gets a whole number of particles, so level water has the same number in each.
    let deepest = (0..columns).map(|column| height_at(x_of(column))).fold(0.0, f64::max);
    let rise = deepest / (deepest / spacing).round().max(1.0);
    let (mut particles, mut owed) = (Vec::new(), 0.0);
    for x in (0..columns).map(x_of) {
        let height = height_at(x);
        owed += height / rise;
        let count = owed.round();
        owed -= count;
        for row in 0..count as usize {
            let slide = stagger * spacing * (2.0 * (row as f64 * GOLDEN_SHARE).fract() - 1.0);
            let position = Vector2::new(x + slide, (row as f64 + 0.5) * height / count).add_scalar(dx);
            particles.push(Particle::new(position, Vector2::zeros()));
        }
    }
    particles
}

/// The particles' velocity on the faces of a `blank` field. APIC gives way to the plain transfer until it is written.
pub fn to_grid(rules: &Rules, particles: &[Particle], blank: &Field, transfers: Transfers) -> Result<Field> {
    let affine = (transfers == Transfers::Apic).then(|| authoring::attempt(|| rules.apic_to_grid(particles, blank)));
    match affine.flatten() {
        Some(transfer) => blank.same_shape(transfer.velocity, "apic-to-grid"),
        None => blank.same_shape(rules.to_grid(particles, blank).velocity, "to-grid"),
    }
}

/// How far each particle is moved by the shifts `on_grid`, if there are any.
pub fn shifts(rules: &Rules, particles: &[Particle], on_grid: Option<&Velocity>) -> Vec<Vector2<f64>> {
    let shift_of = |particle: &Particle| on_grid.map_or(Vector2::zeros(), |shifts| shifts.at(rules, particle.position));
    particles.iter().map(shift_of).collect()
}

impl Water {
    /// Gives each particle its new velocity from the `old` and `new` grids, and moves it by the flow and the `shifts`.
    pub(super) fn move_particles(
        &mut self,
        rules: &Rules,
        settings: &Settings,
        [old, new]: [&Velocity; 2],
        shifts: &[Vector2<f64>],
        dt: f64,
    ) {
        let is_apic = settings.transfers == Transfers::Apic;
        if is_apic {
            authoring::attempt(|| {
                parallel::for_each(self.particles.chunks_mut(PIECE), |piece| {
                    piece
                        .iter_mut()
                        .for_each(|particle| particle.affine = rules.apic_from_grid(new, particle.position));
                });
            });
        }
        let flip = if is_apic { 0.0 } else { settings.flip };
        let foaming_speed = 0.7 * self.size().y.sqrt();
        let gap = 0.01 * self.dx();
        let walls = [Vector2::repeat(self.dx() + gap), self.size().add_scalar(self.dx() - gap)];
        let advance = |((particle, foam), shift): ((&mut Particle, &mut f32), &Vector2<f64>)| {
            if rules.sample(&self.fill.shares, particle.position) >= SPRAY_FILL {
                let before = particle.velocity;
                particle.velocity = rules.from_grid(particle, &|at| old.at(rules, at), &|at| new.at(rules, at), flip);
                particle.position = drift(rules, new, particle.position, dt) + shift;
                // Water foams where it is jolted by several times its weight.
                let jolt = ((particle.velocity - before).norm() - JOLT * dt).max(0.0) / foaming_speed;
                *foam = (*foam + (jolt - dt / FOAM_TIME) as f32).clamp(0.0, 1.0);
            } else {
                particle.velocity += settings.acceleration * dt;
                particle.position += particle.velocity * dt;
                *foam += (1.0 - *foam) * (dt / (dt + 0.1 * FOAM_TIME)) as f32;
            }
            keep_within(particle, walls);
            self.obstacle.iter().for_each(|obstacle| keep_out_of(particle, obstacle, gap));
        };
        let pieces = self.particles.chunks_mut(PIECE).zip(self.foam.chunks_mut(PIECE)).zip(shifts.chunks(PIECE));
        parallel::for_each(pieces, |((particles, foam), shifts)| {
            particles.iter_mut().zip(foam).zip(shifts).for_each(advance)
        });
    }
}

#[inline]
fn keep_within(particle: &mut Particle, [low, high]: [Vector2<f64>; 2]) {
    for axis in 0..2 {
        let (place, speed) = (&mut particle.position[axis], &mut particle.velocity[axis]);
        if *place < low[axis] {
            (*place, *speed) = (low[axis], speed.max(0.0));
        } else if *place > high[axis] {
            (*place, *speed) = (high[axis], speed.min(0.0));
        }
    }
}

/// The obstacle keeps clear of the walls, so this never moves a particle into one.
#[inline]
fn keep_out_of(particle: &mut Particle, obstacle: &Obstacle, gap: f64) {
    let (outwards, reach) = (particle.position - obstacle.centre, obstacle.radius + gap);
    if outwards.norm_squared() < reach * reach {
        let normal = outwards.try_normalize(0.0).unwrap_or(Vector2::y());
        particle.position = obstacle.centre + reach * normal;
        particle.velocity -= (particle.velocity - obstacle.velocity).dot(&normal).min(0.0) * normal;
    }
}
