//! Nested dissection: cuts the particles in two, again and again, and eliminates the rows across each cut last.
//!
//! The two halves then never fill each other in, and the rows of a cut have columns of one pattern. A flat net of n
//! particles takes about 10 n^1.5 multiplications, and no order does better by more than a constant factor.

use super::SparseMatrix;

/// A part of at most this many particles is not cut.
const MAX_UNCUT: usize = 16;
/// The distance to a particle that no search has come to.
const UNREACHED: isize = isize::MAX;

/// The stage at which each row is eliminated. A cut comes straight after the two halves that it parts.
pub fn stages(j: &SparseMatrix, rows_by_particle: &[Vec<usize>]) -> Vec<usize> {
    let mut particles_by_row = vec![Vec::new(); j.rows()];
    for block in j.blocks() {
        particles_by_row[block.row].push(block.particle);
    }
    let mut dissection = Dissection {
        rows_by_particle,
        particles_by_row,
        places: vec![None; rows_by_particle.len()],
        stages: vec![0; j.rows()],
        last_stage: 0,
    };
    dissection.dissect(&Vec::from_iter(0..rows_by_particle.len()));
    dissection.stages
}

struct Dissection<'a> {
    rows_by_particle: &'a [Vec<usize>],
    particles_by_row: Vec<Vec<usize>>,
    /// Each particle's place in the part whose graph is being made.
    places: Vec<Option<usize>>,
    /// Each row's stage, or 0 while it has none.
    stages: Vec<usize>,
    last_stage: usize,
}

impl Dissection<'_> {
    fn dissect(&mut self, part: &[usize]) {
        if part.len() > MAX_UNCUT {
            let is_first = self.graph(part).bisect();
            for side in [true, false] {
                let half: Vec<_> = (0..part.len()).filter(|&at| is_first[at] == side).map(|at| part[at]).collect();
                self.dissect(&half);
            }
        }
        self.last_stage += 1;
        self.enter(part);
        for &row in part.iter().flat_map(|&particle| &self.rows_by_particle[particle]) {
            if self.stages[row] == 0 && self.particles_by_row[row].iter().all(|&tied| self.places[tied].is_some()) {
                self.stages[row] = self.last_stage;
            }
        }
        self.leave(part);
    }

    fn graph(&mut self, part: &[usize]) -> Graph {
        self.enter(part);
        let mut graph = Graph { starts: vec![0], neighbours: Vec::new() };
        for &particle in part {
            for &row in &self.rows_by_particle[particle] {
                graph.neighbours.extend(self.particles_by_row[row].iter().filter_map(|&tied| self.places[tied]));
            }
            graph.starts.push(graph.neighbours.len());
        }
        self.leave(part);
        graph
    }

    fn enter(&mut self, part: &[usize]) {
        for (place, &particle) in part.iter().enumerate() {
            self.places[particle] = Some(place);
        }
    }

    fn leave(&mut self, part: &[usize]) {
        for &particle in part {
            self.places[particle] = None;
        }
    }
}

/// The particles of one part, joined wherever they share a row.
struct Graph {
    /// Where each particle's neighbours begin, and where the last one's end.
    starts: Vec<usize>,
    neighbours: Vec<usize>,
}

impl Graph {
    fn len(&self) -> usize {
        self.starts.len() - 1
    }

    fn around(&self, particle: usize) -> &[usize] {
        &self.neighbours[self.starts[particle]..self.starts[particle + 1]]
    }

    /// Says of each particle whether it is in the first of two halves that few rows join.
    ///
    /// The particles that are nearer to one corner than to another lie on one side of a fairly straight line, whichever
    /// way the net is turned or crumpled. Each pair of four corners is tried.
    fn bisect(&self) -> Vec<bool> {
        if let Some(is_first) = self.split_between_components() {
            return is_first;
        }
        let corners = self.distances_from_corners();
        let pairs = (0..corners.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let halves = pairs
            .map(|(a, b)| split_at_median(&corners[a].iter().zip(&corners[b]).map(|(a, b)| a - b).collect::<Vec<_>>()));
        halves.min_by_key(|is_first| self.cut(is_first)).unwrap_or_default()
    }

    /// Parts the graph as evenly as can be done with no cut at all. `None` if it is connected.
    fn split_between_components(&self) -> Option<Vec<bool>> {
        let (mut distances, mut found, mut ends) = (vec![UNREACHED; self.len()], Vec::new(), Vec::new());
        for source in 0..self.len() {
            if distances[source] == UNREACHED {
                ends.extend((source > 0).then_some(found.len()));
                found.extend(self.search(source, &mut distances));
            }
        }
        let end = ends.into_iter().min_by_key(|end| end.abs_diff(self.len() / 2))?;
        Some(mark(found[..end].iter().copied(), self.len()))
    }

    /// The two ends of a longest path, and the two ends of the line that is halfway between them.
    fn distances_from_corners(&self) -> [Vec<isize>; 4] {
        let from_farthest = |distances: &[isize], is_allowed: &dyn Fn(usize) -> bool| {
            let allowed = (0..self.len()).filter(|&particle| is_allowed(particle));
            self.distances(allowed.max_by_key(|&particle| distances[particle]).unwrap_or(0))
        };
        let first = from_farthest(&self.distances(0), &|_| true);
        let second = from_farthest(&first, &|_| true);
        let is_halfway = |particle: usize| (first[particle] - second[particle]).abs() <= 1;
        let third = from_farthest(&from_farthest(&first, &is_halfway), &is_halfway);
        let fourth = from_farthest(&third, &|_| true);
        [first, second, third, fourth]
    }

    /// The fewest rows that lead to each particle from `source`.
    fn distances(&self, source: usize) -> Vec<isize> {
        let mut distances = vec![UNREACHED; self.len()];
        self.search(source, &mut distances);
        distances
    }

    /// Fills in the `distances` of the particles that can be reached from `source`, and returns those particles.
    fn search(&self, source: usize, distances: &mut [isize]) -> Vec<usize> {
        distances[source] = 0;
        let (mut queue, mut done) = (vec![source], 0);
        while let Some(&particle) = queue.get(done) {
            for &next in self.around(particle) {
                if distances[next] == UNREACHED {
                    distances[next] = distances[particle] + 1;
                    queue.push(next);
                }
            }
            done += 1;
        }
        queue
    }

    /// How many joins there are between the two halves.
    fn cut(&self, is_first: &[bool]) -> usize {
        let first = (0..self.len()).filter(|&particle| is_first[particle]);
        first.flat_map(|particle| self.around(particle)).filter(|&&other| !is_first[other]).count()
    }
}

/// Marks about half of the `keys`, the least. Equal keys stay together, for a clean cut, unless that is too lopsided.
fn split_at_median(keys: &[isize]) -> Vec<bool> {
    let mut sorted: Vec<_> = keys.iter().copied().zip(0..).collect();
    sorted.sort_unstable();
    let half = keys.len() / 2;
    let median = sorted[half].0;
    let ends = [sorted.partition_point(|&(key, _)| key < median), sorted.partition_point(|&(key, _)| key <= median)];
    let clean = ends.into_iter().filter(|end| end.abs_diff(half) <= half / 2).min_by_key(|end| end.abs_diff(half));
    mark(sorted[..clean.unwrap_or(half)].iter().map(|&(_, index)| index), keys.len())
}

/// Says of each index below `count` whether it is one of the `chosen`.
fn mark(chosen: impl Iterator<Item = usize>, count: usize) -> Vec<bool> {
    let mut is_chosen = vec![false; count];
    for index in chosen {
        is_chosen[index] = true;
    }
    is_chosen
}
