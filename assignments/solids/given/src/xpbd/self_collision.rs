//! Keeps a cloth's particles apart, as balls that are too large to pass between each other.

use authoring::{Result, ensure};

use crate::{Cell, Particle, Rules, Vector3};

/// A ball's diameter, in spacings of the cloth. At √½ it would slip through the middle of a square.
const DIAMETER: f64 = 0.95;
/// How far off pairs are looked for, in spacings. It is under 2, so that a flat cloth has few.
const REACH: f64 = 1.9;
/// The rate at which layers that touch stop sliding over each other (1/s).
const GRIP_RATE: f64 = 200.0;
/// No arrangement of balls has this many pairs for each.
const MAX_PAIRS_EACH: usize = 200;
/// A sweep visits the pairs that begin it within this many diameters, since its first visits may close a small gap.
const NEARLY_TOUCHING: f64 = 1.05;
/// The particles, and the pairs, that a thread looks over at a time.
const PIECE: usize = 1024;
/// A search is cut into slabs of at least this many particles.
const SLAB_PARTICLES: usize = 512;
/// Each slab repeats one layer of the next one's cells, so there are no more than this.
const MAX_SLABS: usize = 8;

/// The pairs that could touch. One search serves until some particle has crossed half of the room to spare.
pub struct SelfCollision<F> {
    spacing: f64,
    are_neighbours: F,
    pairs: Vec<[usize; 2]>,
    searched_at: Vec<Vector3<f64>>,
}

impl<F: Fn(usize, usize) -> bool + Sync> SelfCollision<F> {
    /// `are_neighbours` names the pairs that the cloth's threads keep apart.
    pub fn new(spacing: f64, are_neighbours: F) -> Self {
        Self { spacing, are_neighbours, pairs: Vec::new(), searched_at: Vec::new() }
    }

    pub fn search_if_stale(&mut self, rules: &Rules, points: &[Vector3<f64>]) -> Result<()> {
        if !self.is_stale(points) {
            return Ok(());
        }
        let reach = REACH * self.spacing;
        let cells = parallel::collect(points.len(), SLAB_PARTICLES, |index| rules.cell(points[index], reach));
        let (axis, cuts) = slabs(&cells);
        let found =
            parallel::map(cuts.windows(2), |cuts| self.search_slab(rules, points, &cells, axis, [cuts[0], cuts[1]]));
        self.pairs = found.into_iter().collect::<Result<Vec<_>>>()?.concat();
        // The slabs are sorted already, so this only merges them.
        self.pairs.sort();
        self.searched_at = points.to_vec();
        Ok(())
    }

    fn is_stale(&self, points: &[Vector3<f64>]) -> bool {
        let spare = (REACH - DIAMETER) * self.spacing / 2.0;
        let has_strayed = |(now, then): (&[Vector3<f64>], &[Vector3<f64>])| {
            now.iter().zip(then).any(|(now, then)| (now - then).norm_squared() >= spare * spare)
        };
        self.searched_at.is_empty()
            || parallel::map(points.chunks(PIECE).zip(self.searched_at.chunks(PIECE)), has_strayed).contains(&true)
    }

    /// The pairs whose lower cell along `axis` is from `low` up to, but without, `high`.
    fn search_slab(
        &self,
        rules: &Rules,
        points: &[Vector3<f64>],
        cells: &[Cell],
        axis: usize,
        [low, high]: [i64; 2],
    ) -> Result<Vec<[usize; 2]>> {
        let reach = REACH * self.spacing;
        let members = Vec::from_iter((0..cells.len()).filter(|&index| (low..=high).contains(&cells[index][axis])));
        let (cells, points): (Vec<_>, Vec<_>) = members.iter().map(|&index| (cells[index], points[index])).unzip();
        let are_close = |a: usize, b: usize| {
            (points[a] - points[b]).norm_squared() < reach * reach
                && cells[a][axis].min(cells[b][axis]) < high
                && !(self.are_neighbours)(members[a], members[b])
        };
        let mut pairs = rules.close_pairs(&cells, &are_close);
        ensure!(
            pairs.len() <= MAX_PAIRS_EACH * points.len() && pairs.iter().flatten().all(|&end| end < points.len()),
            "the rule `close-pairs` gave an index that is out of range, or far too many pairs"
        );
        // Any right answer then moves the cloth alike, whatever order its table keeps.
        for pair in &mut pairs {
            *pair = [members[pair[0].min(pair[1])], members[pair[0].max(pair[1])]];
        }
        pairs.sort_unstable();
        Ok(pairs)
    }

    pub fn resolve(&self, rules: &Rules, particles: &mut [Particle], previous: &[Vector3<f64>], dt: f64) {
        let length = DIAMETER * self.spacing;
        // Layers join particles of any two bands, so threads only pick out the few pairs that need a visit.
        let near = parallel::map(self.pairs.chunks(PIECE), |pairs| {
            let is_near = |&[a, b]: &[usize; 2]| {
                (particles[a].position - particles[b].position).norm_squared() < (NEARLY_TOUCHING * length).powi(2)
            };
            Vec::from_iter(pairs.iter().copied().filter(is_near))
        });
        for &[a, b] in near.iter().flatten() {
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

/// The axis along which the cells spread furthest, and the cuts across it that leave about as many in each slab.
fn slabs(cells: &[Cell]) -> (usize, Vec<i64>) {
    let along = |axis: usize| cells.iter().step_by(7).map(move |cell| cell[axis]);
    let spread = |&axis: &usize| Some(along(axis).max()?.abs_diff(along(axis).min()?));
    let axis = (0..3).max_by_key(spread).expect("there are three axes");
    let mut sample = Vec::from_iter(along(axis));
    sample.sort_unstable();
    let count = [MAX_SLABS, parallel::MIN_PIECES].into_iter().find(|count| count * SLAB_PARTICLES <= cells.len());
    let count = count.unwrap_or(1);
    let mut cuts = vec![i64::MIN];
    cuts.extend((1..count).map(|slab| sample[slab * sample.len() / count]).chain([i64::MAX]));
    cuts.dedup();
    (axis, cuts)
}

#[cfg(test)]
mod tests {
    use numerics::Random;

    use super::*;

    #[test]
    fn the_slabs_find_each_close_pair_once() {
        fn every_pair(count: usize, are_close: crate::AreClose) -> Vec<[usize; 2]> {
            (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b])).filter(|&[a, b]| are_close(a, b)).collect()
        }
        let rules = Rules {
            cell: Some(|point, size| point.map(|along| (along / size).floor() as i64).into()),
            close_pairs: Some(|cells, are_close| every_pair(cells.len(), are_close)),
            ..Rules::default()
        };
        let mut random = Random::new(1);
        // The last cloud is only two cells wide, so that some of its cuts coincide.
        for (count, half_width) in [(300, 5.0), (2100, 12.0), (4200, 16.0), (2100, 1.8)] {
            let points =
                Vec::from_iter((0..count).map(|_| Vector3::from_fn(|_, _| random.range(-half_width..half_width))));
            let are_neighbours = |a: usize, b: usize| !(a + b).is_multiple_of(3);
            let mut layers = SelfCollision::new(1.0, are_neighbours);
            layers.search_if_stale(&rules, &points).unwrap();
            let expected = every_pair(count, &|a, b| (points[a] - points[b]).norm() < REACH && !are_neighbours(a, b));
            assert!(expected.len() > count / 4 && layers.pairs == expected, "{count} points within {half_width}");
        }
    }
}
