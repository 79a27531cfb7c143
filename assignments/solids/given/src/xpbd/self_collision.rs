//! Keeps a cloth's particles apart, as balls that are too large to pass between each other.

use authoring::{Result, ensure};

use crate::{AreClose, Particle, Rules, Vector3};

/// A ball's diameter, in spacings of the cloth. At √½ it would slip through the middle of a square.
const DIAMETER: f64 = 0.95;
/// How far off pairs are looked for, in spacings. It is under 2, so that a flat cloth has few.
const REACH: f64 = 1.9;
/// The rate at which layers that touch stop sliding over each other (1/s).
const GRIP_RATE: f64 = 200.0;
/// No arrangement of balls has this many pairs for each.
const MAX_PAIRS_EACH: usize = 200;

/// The pairs that could touch. One search serves until some particle has crossed half of the room to spare.
pub struct SelfCollision<'a> {
    spacing: f64,
    are_neighbours: AreClose<'a>,
    pairs: Vec<[usize; 2]>,
    searched_at: Vec<Vector3<f64>>,
}

impl<'a> SelfCollision<'a> {
    /// `are_neighbours` names the pairs that the cloth's threads keep apart.
    pub fn new(spacing: f64, are_neighbours: AreClose<'a>) -> Self {
        Self { spacing, are_neighbours, pairs: Vec::new(), searched_at: Vec::new() }
    }

    pub fn search_if_stale(&mut self, rules: &Rules, particles: &[Particle]) -> Result<()> {
        let (reach, spare) = (REACH * self.spacing, (REACH - DIAMETER) * self.spacing / 2.0);
        let is_near = |(now, then): (&Particle, &Vector3<f64>)| (now.position - then).norm_squared() < spare * spare;
        if !self.searched_at.is_empty() && particles.iter().zip(&self.searched_at).all(is_near) {
            return Ok(());
        }
        let points: Vec<_> = particles.iter().map(|particle| particle.position).collect();
        let cells: Vec<_> = points.iter().map(|&point| rules.cell(point, reach)).collect();
        let are_close =
            |a: usize, b: usize| (points[a] - points[b]).norm_squared() < reach * reach && !(self.are_neighbours)(a, b);
        self.pairs = rules.close_pairs(&cells, &are_close);
        ensure!(
            self.pairs.len() <= MAX_PAIRS_EACH * points.len()
                && self.pairs.iter().flatten().all(|&end| end < points.len()),
            "the rule `close-pairs` gave an index that is out of range, or far too many pairs"
        );
        // Any right answer then moves the cloth alike, whatever order its table keeps.
        for pair in &mut self.pairs {
            pair.sort_unstable();
        }
        self.pairs.sort_unstable();
        self.searched_at = points;
        Ok(())
    }

    pub fn resolve(&self, rules: &Rules, particles: &mut [Particle], previous: &[Vector3<f64>], dt: f64) {
        let length = DIAMETER * self.spacing;
        for &[a, b] in &self.pairs {
            let apart = particles[a].position - particles[b].position;
            if apart.norm_squared() >= length * length {
                continue;
            }
            if particles[a].inverse_mass > 0.0 && particles[b].inverse_mass > 0.0 {
                let drag = (apart - (previous[a] - previous[b])) * (GRIP_RATE * dt).min(1.0) / 2.0;
                particles[a].position -= drag;
                particles[b].position += drag;
            }
            let [first, second] = rules.distance(&[particles[a], particles[b]], length, 0.0, 0.0, dt).moves;
            particles[a].position += first;
            particles[b].position += second;
        }
    }
}
