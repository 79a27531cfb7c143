//! What a cloth lands on, and which particles touch it.

use crate::{Particle, Plane, Rules, Vector3};

/// The least gap between the cloth and an obstacle (m).
const THICKNESS: f64 = 0.004;

#[derive(Debug, Clone, Copy)]
pub enum Obstacle {
    Floor,
    Ball { centre: Vector3<f64>, radius: f64 },
    Box { centre: Vector3<f64>, size: Vector3<f64> },
}

impl Obstacle {
    /// How far outside the obstacle a point is, which is negative within it, and the direction that leads out.
    #[inline(always)]
    pub fn distance(&self, point: Vector3<f64>) -> (f64, Vector3<f64>) {
        match *self {
            Self::Floor => (point.y, Vector3::new(0.0, 1.0, 0.0)),
            Self::Ball { centre, radius } => {
                let length = (point - centre).norm();
                (length - radius, if length > 0.0 { (point - centre) * length.recip() } else { Vector3::y() })
            }
            Self::Box { centre, size } => {
                let (offset, half) = (point - centre, size / 2.0);
                let beyond = offset.zip_map(&half, |along, half| along - along.max(-half).min(half));
                let length = beyond.norm();
                if length > 0.0 {
                    return (length, beyond * length.recip());
                }
                let (axis, depth) = (half - offset.abs()).argmin();
                (-depth, Vector3::ith(axis, offset[axis].signum()))
            }
        }
    }

    /// Whether a point is within the obstacle. This is quicker than its distance.
    #[inline]
    pub fn holds(&self, point: Vector3<f64>) -> bool {
        match *self {
            Self::Floor => point.y < 0.0,
            Self::Ball { centre, radius } => (point - centre).norm_squared() < radius * radius,
            Self::Box { centre, size } => (0..3).all(|axis| (point[axis] - centre[axis]).abs() < size[axis] / 2.0),
        }
    }

    /// How far off the particles must stay for the triangles between them to be clear too.
    ///
    /// No point of a triangle is further than `reach` from the nearest of its corners.
    pub fn margin(&self, reach: f64) -> f64 {
        match *self {
            Self::Floor => THICKNESS,
            Self::Ball { radius, .. } => THICKNESS + (radius * radius + reach * reach).sqrt() - radius,
            Self::Box { .. } => reach.max(THICKNESS),
        }
    }
}

/// Finds the contacts within one step. A particle is not looked at again until it could have reached something.
pub struct Contacts {
    /// Each obstacle, with its margin.
    obstacles: Vec<(Obstacle, f64)>,
    friction: f64,
    clearances: Vec<Clearance>,
}

/// The contacts of some successive particles.
pub struct ContactBand<'a> {
    obstacles: &'a [(Obstacle, f64)],
    friction: f64,
    clearances: &'a mut [Clearance],
}

/// What was around one particle when it was last looked at.
#[derive(Clone, Copy)]
struct Clearance {
    centre: Vector3<f64>,
    nearest: usize,
    /// The squares of the distances from `centre` to the nearest obstacle, and to the next.
    free_squared: [f64; 2],
}

impl Contacts {
    pub fn new(obstacles: &[Obstacle], reach: f64, friction: f64, particles: usize) -> Self {
        let unknown = Clearance { centre: Vector3::zeros(), nearest: 0, free_squared: [0.0; 2] };
        let obstacles = obstacles.iter().map(|obstacle| (*obstacle, obstacle.margin(reach))).collect();
        Self { obstacles, friction, clearances: vec![unknown; particles] }
    }

    /// The contacts of particles that meet nothing.
    pub fn none(particles: usize) -> Self {
        Self::new(&[], 0.0, 0.0, particles)
    }

    /// Cuts the particles into bands of `size`.
    pub fn bands(&mut self, size: usize) -> impl Iterator<Item = ContactBand<'_>> {
        let (obstacles, friction) = (&self.obstacles[..], self.friction);
        self.clearances.chunks_mut(size).map(move |clearances| ContactBand { obstacles, friction, clearances })
    }
}

impl ContactBand<'_> {
    pub fn resolve(&mut self, rules: &Rules, particles: &mut [Particle], previous: &[Vector3<f64>]) {
        if self.obstacles.is_empty() {
            return;
        }
        for ((particle, previous), clearance) in particles.iter_mut().zip(previous).zip(&mut *self.clearances) {
            let moved = (particle.position - clearance.centre).norm_squared();
            if moved < clearance.free_squared[0] || particle.inverse_mass == 0.0 {
                continue;
            }
            let centre = particle.position;
            // Returns the gap that there was.
            let mut meet = |(obstacle, margin): &(Obstacle, f64)| {
                let (distance, normal) = obstacle.distance(particle.position);
                if distance < *margin {
                    let surface = Plane { point: particle.position + (margin - distance) * normal, normal };
                    particle.position = rules.contact(*previous, particle.position, &surface, self.friction);
                }
                (distance - margin).max(0.0)
            };
            if moved < clearance.free_squared[1] {
                meet(&self.obstacles[clearance.nearest]);
                continue;
            }
            let (mut nearest, mut gaps) = (0, [f64::INFINITY; 2]);
            for (index, obstacle) in self.obstacles.iter().enumerate() {
                let gap = meet(obstacle);
                if gap < gaps[0] {
                    (nearest, gaps) = (index, [gap, gaps[0]]);
                } else {
                    gaps[1] = gaps[1].min(gap);
                }
            }
            *clearance = Clearance { centre, nearest, free_squared: gaps.map(|gap| gap * gap) };
        }
    }
}
