//! The cases that the checks of both constraints share.

use grading::prelude::*;

use super::shared::*;
use super::views::{self, Points};
use crate::{Particle, Projection};

/// How often a check visits a constraint to see that its multiplier is carried on. Two would not show a wrong sum.
const VISITS: usize = 3;

/// A constraint's particles, compliance and step. Its multiplier starts at zero.
#[derive(Serialize, Deserialize)]
pub struct Visit {
    pub particles: Vec<Particle>,
    pub compliance: f64,
    pub dt: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Moves {
    pub moves: Points,
}

impl Visit {
    /// Particles of unlike masses in a zigzag, each about `gap` from the last.
    pub fn random(random: &mut Random, count: usize, gap: f64, compliance: f64) -> Self {
        let (axes, origin) = (rotation(random), vector(random, 0.5..1.5));
        let each = |index: usize| {
            let place = Vector3::new(0.8 * index as f64, 0.6 * (index % 2) as f64, 0.0) + vector(random, 0.02..0.06);
            particle(origin + gap * axes * place, [0.5, 1.6, 2.5][index] * random.range(0.85..1.15))
        };
        let particles = (0..count).map(each).collect();
        Self { particles, compliance: compliance * random.range(0.8..1.2), dt: random.range(0.3..0.5) }
    }

    pub fn example(particles: &[([i32; 2], f64)], compliance: f64) -> Self {
        let particles = particles.iter().map(|&([x, y], inverse_mass)| particle(v(x, y, 0), inverse_mass)).collect();
        Self { particles, compliance, dt: 0.5 }
    }

    pub fn with_pins(mut self, pins: &[usize]) -> Self {
        pins.iter().for_each(|&pin| self.particles[pin].inverse_mass = 0.0);
        self
    }

    pub fn first<const N: usize>(&self) -> [Particle; N] {
        std::array::from_fn(|index| self.particles[index])
    }

    /// Visits the constraint several times, with the multiplier that the rule gave, whatever sign it keeps it in.
    ///
    /// Between visits the first particle is pushed a metre along y, as another constraint might push it.
    pub fn repeatedly<const N: usize>(&self, rule: impl Fn(&[Particle; N], f64) -> Projection<N>) -> Vec<Moves> {
        let (mut particles, mut lambda) = (self.first(), 0.0);
        let mut visit = || {
            let projection = rule(&particles, lambda);
            particles.iter_mut().zip(&projection.moves).for_each(|(particle, shift)| particle.position += shift);
            particles[0].position.y += 1.0;
            lambda = projection.lambda;
            Moves::from(projection)
        };
        (0..VISITS).map(|_| visit()).collect()
    }

    pub fn camera(&self) -> Camera {
        let points: Points = self.particles.iter().map(|particle| particle.position).collect();
        // The camera faces the plane of the particles. Two have many, and a straight row may have none.
        let facing = (points[1] - points[0]).cross(&points.get(2).map_or(Vector3::y(), |last| last - points[0]));
        let facing = facing.try_normalize(1e-9).unwrap_or(Vector3::z());
        views::around(points).seen_from(facing.x.atan2(facing.z).to_degrees(), facing.y.asin().to_degrees())
    }

    pub fn draw(&self, result: &Moves, canvas: &mut Canvas) -> Points {
        views::projected(canvas, &self.particles, &result.moves)
    }

    /// A constraint among particles alone can neither shift their centre of mass nor turn them about it.
    pub fn keeps_momentum(&self, rows: &[Moves], verdict: &mut Verdict) {
        let moves = &rows[0].moves;
        verdict.at_least("The longest move", moves.iter().map(|shift| shift.norm()).fold(0.0, f64::max), 1e-3);
        let (mut linear, mut angular) = (Vector3::zeros(), Vector3::zeros());
        for (particle, shift) in self.particles.iter().zip(moves) {
            linear += shift / particle.inverse_mass;
            angular += particle.position.cross(shift) / particle.inverse_mass;
        }
        let nothing = Tolerance::rounding(1e-3, 0.0);
        verdict.explained("Each move becomes a velocity, so this would change the momentum from within.", |verdict| {
            verdict.all_near("The sum of mass × move", linear.as_slice(), &[0.0; 3], nothing);
            verdict.all_near("The sum of position × (mass × move)", angular.as_slice(), &[0.0; 3], nothing);
        });
    }
}

impl<const N: usize> From<Projection<N>> for Moves {
    fn from(projection: Projection<N>) -> Self {
        Self { moves: projection.moves.into() }
    }
}
