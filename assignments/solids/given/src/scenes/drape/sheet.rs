//! A rectangle of cloth: its grid, its constraints and its triangles.

use super::layout::{Layout, WIDTH};
use crate::xpbd::{Link, Obstacle, Schedule};
use crate::{Particle, Vector3};

/// The mass of a square metre (kg).
pub const AREAL_DENSITY: f64 = 0.2;
/// The rows that a thread takes at a time.
const BAND_ROWS: usize = 8;
/// A cloth of fewer particles is one band, which keeps it on one thread. A second would gain it a tenth, for a core.
const MIN_PARTICLES_TO_CUT: usize = 2500;

/// Particles are numbered row by row, and constraints come in runs within which no two share a particle.
///
/// Sweeping each thread from end to end would stretch it less, but single sweeps of that kind can set it ringing.
pub struct Sheet {
    pub columns: usize,
    pub rows: usize,
    /// The distance between neighbours (m).
    pub spacing: f64,
    /// The links along the rows and the columns.
    pub threads: Vec<Link>,
    /// One link across each square. They ring the middle, as a cloth that hangs from there gathers in.
    pub diagonals: Vec<Link>,
    pub triangles: Vec<[usize; 3]>,
    /// The particles that a thread takes at a time.
    pub band: usize,
    pub thread_schedule: Schedule<Link>,
    pub diagonal_schedule: Schedule<Link>,
    pub bend_schedule: Schedule<[usize; 3]>,
}

impl Sheet {
    pub fn new(layout: Layout, columns: usize) -> Self {
        let (rows, spacing) =
            (1 + (layout.aspect() * (columns - 1) as f64).round() as usize, WIDTH / (columns - 1) as f64);
        // The first particle of each stretch of `count` along a row or a column, with the step to the next.
        let stretches = |count: usize| {
            let mut found = Vec::new();
            for run in 0..count {
                for row in 0..rows {
                    found.extend((run..=columns - count).step_by(count).map(|column| (row * columns + column, 1)));
                }
            }
            for row in (0..count).flat_map(|run| (run..=rows - count).step_by(count)) {
                found.extend((0..columns).map(|column| (row * columns + column, columns)));
            }
            found.into_iter()
        };
        let threads: Vec<_> =
            stretches(2).map(|(first, step)| Link { ends: [first, first + step], length: spacing }).collect();
        let bends: Vec<_> = stretches(3).map(|(first, step)| [first, first + step, first + 2 * step]).collect();

        let (mut diagonals, mut triangles) = (Vec::new(), Vec::new());
        for [first_row, first_column] in [[0, 0], [0, 1], [1, 0], [1, 1]] {
            for row in (first_row..rows - 1).step_by(2) {
                for column in (first_column..columns - 1).step_by(2) {
                    let corner = row * columns + column;
                    let mut square = [corner, corner + columns, corner + columns + 1, corner + 1];
                    square.rotate_left(usize::from((2 * row + 1 < rows) == (2 * column + 1 < columns)));
                    let [a, b, c, d] = square;
                    diagonals.push(Link { ends: [a, c], length: std::f64::consts::SQRT_2 * spacing });
                    triangles.extend([[a, b, c], [a, c, d]]);
                }
            }
        }
        let count = rows * columns;
        let band = if count < MIN_PARTICLES_TO_CUT { count } else { BAND_ROWS * columns };
        let [thread_schedule, diagonal_schedule] =
            [&threads, &diagonals].map(|links| Schedule::new(links, count, band));
        let bend_schedule = Schedule::new(&bends, count, band);
        Self {
            columns,
            rows,
            spacing,
            threads,
            diagonals,
            triangles,
            band,
            thread_schedule,
            diagonal_schedule,
            bend_schedule,
        }
    }

    /// A particle's column and row.
    pub fn place(&self, particle: usize) -> [usize; 2] {
        [particle % self.columns, particle / self.columns]
    }

    /// Whether two particles are the same, or next to each other along a thread.
    #[inline]
    pub fn are_neighbours(&self, a: usize, b: usize) -> bool {
        let apart = a.abs_diff(b);
        apart == 0 || apart == self.columns || apart == 1 && !a.max(b).is_multiple_of(self.columns)
    }

    pub fn inverse_mass(&self) -> f64 {
        1.0 / (AREAL_DENSITY * self.spacing * self.spacing)
    }

    /// The distance between two particles when the cloth lies flat (m).
    pub fn flat_distance(&self, a: usize, b: usize) -> f64 {
        let (a, b) = (self.place(a), self.place(b));
        self.spacing * ((a[0].abs_diff(b[0]).pow(2) + a[1].abs_diff(b[1]).pow(2)) as f64).sqrt()
    }

    /// No point of a triangle is further than this from its nearest corner, with room for some stretch (m).
    pub fn reach(&self) -> f64 {
        0.75 * self.spacing
    }

    /// Links from each free particle to its nearest pin, and to the nearest of the highest, which bear the weight.
    ///
    /// Cloth can get no further from a pin than it is when flat. Cloth that is stretched further already keeps that
    /// length, since a tether would snap it back within one substep.
    pub fn tethers(&self, particles: &[Particle]) -> Vec<Link> {
        let (pins, free): (Vec<_>, Vec<_>) =
            (0..particles.len()).partition(|&index| particles[index].inverse_mass == 0.0);
        let top = pins.iter().map(|&pin| particles[pin].position.y).fold(f64::MIN, f64::max);
        let highest: Vec<_> = pins.iter().copied().filter(|&pin| particles[pin].position.y == top).collect();
        let shortest = |particle: usize, pins: &[usize]| {
            let links =
                pins.iter().map(|&pin| Link { ends: [particle, pin], length: self.flat_distance(particle, pin) });
            let link = links.min_by(|a, b| a.length.total_cmp(&b.length))?;
            let present = (particles[particle].position - particles[link.ends[1]].position).norm();
            Some(Link { length: link.length.max(present), ..link })
        };
        let mut tethers: Vec<_> = free.iter().filter_map(|&particle| shortest(particle, &pins)).collect();
        if highest.len() < pins.len() {
            tethers.extend(free.iter().filter_map(|&particle| shortest(particle, &highest)));
        }
        tethers
    }

    /// The unit normal at a particle.
    pub fn normal(&self, particles: &[Particle], index: usize) -> Vector3<f64> {
        let [column, row] = self.place(index);
        let at = |column: usize, row: usize| {
            particles[row.min(self.rows - 1) * self.columns + column.min(self.columns - 1)].position
        };
        let across = at(column + 1, row) - at(column.saturating_sub(1), row);
        let down = at(column, row + 1) - at(column, row.saturating_sub(1));
        down.cross(&across).try_normalize(0.0).unwrap_or_default()
    }

    /// How many triangles have a point inside an obstacle. Fifteen points of each are tried, if it is near one.
    pub fn penetrations(&self, particles: &[Particle], obstacles: &[Obstacle]) -> usize {
        let gap =
            |point: Vector3<f64>| obstacles.iter().map(|obstacle| obstacle.distance(point).0).fold(f64::MAX, f64::min);
        let gaps = parallel::collect(particles.len(), self.band, |index| gap(particles[index].position));
        let penetrates = |triangle: &&[usize; 3]| {
            let [a, b, c] = triangle.map(|corner| particles[corner].position);
            let longest = (a - b).norm_squared().max((b - c).norm_squared()).max((c - a).norm_squared());
            // No point of any triangle is further from the nearest corner than its longest side over √3.
            let is_clear = triangle.iter().all(|&corner| gaps[corner] > 0.0 && 3.0 * gaps[corner].powi(2) > longest);
            let is_pierced = |obstacle: &Obstacle| {
                let point = |i: u8, j: u8| a + f64::from(i) / 4.0 * (b - a) + f64::from(j) / 4.0 * (c - a);
                // Nor is any further from one corner than the longest side.
                let gap = obstacle.distance(a).0;
                (gap <= 0.0 || gap * gap <= longest) && (0..5).any(|i| (0..5 - i).any(|j| obstacle.holds(point(i, j))))
            };
            !is_clear && obstacles.iter().any(is_pierced)
        };
        parallel::map(self.triangles.chunks(2 * self.band), |piece| piece.iter().filter(penetrates).count())
            .iter()
            .sum()
    }
}
