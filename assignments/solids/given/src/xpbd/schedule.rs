//! Sorts constraints into pieces that threads can sweep at once, with the result of one sweep in their first order.

use std::ops::Range;

use crate::Particle;

/// Something that moves a few particles.
pub trait Constraint: Copy + Send + Sync {
    /// The indices of those particles.
    fn particles(&self) -> &[usize];

    /// The same constraint, with its indices counted from `first`.
    fn renumbered(self, first: usize) -> Self;
}

/// Stages follow each other. Within a stage, each piece has a band of successive particles to itself.
pub struct Schedule<C> {
    pub stages: Vec<Stage<C>>,
}

pub struct Stage<C> {
    pub pieces: Vec<Piece<C>>,
}

pub struct Piece<C> {
    particles: Range<usize>,
    /// Their indices count from the first of `particles`. There is at least one.
    pub constraints: Vec<C>,
    runs: Vec<Range<usize>>,
}

impl<C: Constraint> Schedule<C> {
    /// Cuts the particles into bands of `band`, and takes the constraints that lie within one. Those that cross a cut
    /// wait for the next stage, which cuts halfway between, and so does any later constraint that shares a particle
    /// with one that waits. Each particle thus meets its constraints in the given order.
    ///
    /// # Panics
    /// If a constraint crosses a cut of both kinds.
    pub fn new(constraints: &[C], particles: usize, band: usize) -> Self {
        let (mut waiting, mut stages) = (constraints.to_vec(), Vec::new());
        let mut idle_stages = 0;
        for shift in [0, band / 2].into_iter().cycle() {
            if waiting.is_empty() {
                break;
            }
            let (mut bands, mut is_blocked) = (vec![Vec::new(); particles / band + 2], vec![false; particles]);
            waiting.retain(|constraint| {
                let indices = constraint.particles();
                let home = (indices[0] + shift) / band;
                let waits = indices.iter().any(|&index| is_blocked[index] || (index + shift) / band != home);
                if waits {
                    indices.iter().for_each(|&index| is_blocked[index] = true);
                } else {
                    bands[home].push(*constraint);
                }
                waits
            });
            let pieces = Vec::from_iter(bands.into_iter().filter_map(Piece::new));
            idle_stages = if pieces.is_empty() { idle_stages + 1 } else { 0 };
            assert!(idle_stages < 2, "a constraint reaches across more than half of a band");
            stages.push(Stage { pieces });
        }
        Self { stages }
    }
}

impl<C: Constraint> Piece<C> {
    fn new(mut constraints: Vec<C>) -> Option<Self> {
        let indices = || constraints.iter().flat_map(C::particles);
        let particles = *indices().min()?..indices().max()? + 1;
        // For each particle, one more than the number of the last constraint that had it.
        let mut used_until = vec![0; particles.len()];
        let (mut runs, mut start) = (Vec::new(), 0);
        for (number, constraint) in constraints.iter_mut().enumerate() {
            *constraint = constraint.renumbered(particles.start);
            if constraint.particles().iter().any(|&index| used_until[index] > start) {
                runs.push(start..number);
                start = number;
            }
            constraint.particles().iter().for_each(|&index| used_until[index] = number + 1);
        }
        runs.push(start..constraints.len());
        Some(Self { particles, constraints, runs })
    }

    /// Its constraints, in runs within which no two share a particle.
    pub fn runs(&self) -> impl Iterator<Item = &[C]> {
        self.runs.iter().map(|run| &self.constraints[run.clone()])
    }
}

impl<C> Stage<C> {
    /// Each piece, with the particles that its indices count among.
    pub fn share_out<'a>(
        &self,
        mut particles: &'a mut [Particle],
    ) -> impl Iterator<Item = (&Piece<C>, &'a mut [Particle])> {
        let mut taken = 0;
        self.pieces.iter().map(move |piece| {
            let (before, after) = std::mem::take(&mut particles).split_at_mut(piece.particles.end - taken);
            let skipped = piece.particles.start - taken;
            (particles, taken) = (after, piece.particles.end);
            (piece, &mut before[skipped..])
        })
    }
}

#[cfg(test)]
mod tests {
    use numerics::Random;

    use super::*;
    use crate::Vector3;

    #[test]
    fn the_stages_do_what_one_sweep_in_order_does() {
        let mut random = Random::new(1);
        let firsts = (0..900).map(|_| random.range(0.0..292.0) as usize);
        let rows =
            Vec::from_iter(firsts.enumerate().map(|(row, first)| [first + 1 + row % 3, first, first + 4 + row % 5]));
        let start =
            Vec::from_iter((0..300).map(|x| Particle { position: Vector3::x() * f64::from(x), inverse_mass: 1.0 }));
        // No two visits that share a particle could be swapped unnoticed.
        let sweep = |rows: &[[usize; 3]], particles: &mut [Particle]| {
            for &[a, b, c] in rows {
                let [x, y, z] = [a, b, c].map(|index| particles[index].position);
                (particles[a].position, particles[b].position) = (0.3 * y + 0.7 * z, 0.4 * z + 0.6 * x);
                particles[c].position = 0.2 * x + 0.8 * y;
            }
        };
        let mut expected = start.clone();
        sweep(&rows, &mut expected);
        for band in [16, 45, 300] {
            let (schedule, mut found) = (Schedule::new(&rows, 300, band), start.clone());
            for stage in &schedule.stages {
                for (piece, particles) in stage.share_out(&mut found) {
                    // The order within a run cannot matter.
                    piece.runs().for_each(|run| sweep(&Vec::from_iter(run.iter().rev().copied()), particles));
                }
            }
            assert_eq!(found, expected, "in bands of {band}");
        }
    }
}
