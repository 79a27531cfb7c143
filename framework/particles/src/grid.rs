//! A uniform grid for finding neighbours.

use std::ops::Range;

use numerics::nalgebra::Vector3;

/// How many points a short run of cells holds at most.
const RUN: usize = 8;

/// Finds the points within a radius of each other, in time proportional to their number at a given density.
///
/// Points are sorted into cells one radius wide. The cells wrap around when there would be too many, so a stray point
/// far away costs nothing.
///
/// ```
/// use numerics::nalgebra::Vector3;
/// use noether_particles::Grid;
///
/// let grid = Grid::new([0.0, 0.8, 5.0].map(|x| Vector3::new(x, 0.0, 0.0)), 1.0);
/// let mut pairs = Vec::new();
/// grid.for_each_pair(|a, b| pairs.push([a.min(b), a.max(b)]));
/// assert_eq!(pairs, [[0, 1]]);
///
/// let mut near = Vec::new();
/// grid.near(Vector3::new(4.5, 0.0, 0.0), &mut near);
/// assert_eq!(near, [2]);
/// ```
#[derive(Debug, Clone)]
pub struct Grid {
    radius: f64,
    low: Vector3<f64>,
    /// The number of cells along each axis. It is at least three, so that a cell's neighbours are all different.
    counts: [usize; 3],
    /// Cell i holds `points[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    points: Vec<[f64; 3]>,
    /// Where each of `points` came in the order given.
    indices: Vec<u32>,
}

impl Grid {
    pub fn new(points: impl IntoIterator<Item = Vector3<f64>>, radius: f64) -> Self {
        let given: Vec<_> = points.into_iter().collect();
        let (mut low, mut high) = (Vector3::repeat(f64::MAX), Vector3::repeat(f64::MIN));
        for point in &given {
            (low, high) = (low.zip_map(point, f64::min), high.zip_map(point, f64::max));
        }
        // With a spare cell on each side, points wrap around only if the counts are cut.
        let mut counts = [0, 1, 2].map(|axis| (((high[axis] - low[axis]) / radius) as usize).min(1 << 20) + 3);
        while counts.iter().product::<usize>() > 8 * given.len() + 216 {
            let longest = (0..3).max_by_key(|&axis| counts[axis]).unwrap_or(0);
            counts[longest] = counts[longest].div_ceil(2);
        }
        let (points, indices) = (vec![[0.0; 3]; given.len()], vec![0; given.len()]);
        let starts = vec![0; counts.iter().product::<usize>() + 1];
        let mut grid = Self { radius, low, counts, starts, points, indices };

        // A counting sort: count each cell, sum to find where it ends, and fill it backwards.
        let cells: Vec<_> = given.iter().map(|&point| grid.index(grid.cell(point.into()))).collect();
        for &cell in cells.iter() {
            grid.starts[cell] += 1;
        }
        let mut total = 0u32;
        for start in &mut grid.starts {
            total = total.wrapping_add(*start);
            *start = total;
        }
        for (index, &cell) in cells.iter().enumerate().rev() {
            grid.starts[cell] -= 1;
            let slot = grid.starts[cell] as usize;
            (grid.points[slot], grid.indices[slot]) = (given[index].into(), index as u32);
        }
        grid
    }

    /// Every index once, cell by cell. Work done in this order finds its neighbours in the processor's cache.
    pub fn order(&self) -> impl ExactSizeIterator<Item = usize> + '_ {
        self.indices.iter().map(|&index| index as usize)
    }

    /// Replaces `found` with the indices of the points within the radius of `centre`, including any at `centre`.
    pub fn near(&self, centre: Vector3<f64>, found: &mut Vec<usize>) {
        self.near_in_order(centre, found);
        for place in found.iter_mut() {
            *place = self.indices[*place] as usize;
        }
    }

    /// Searches as [`near`](Self::near) does, but gives each point's place in [`order`](Self::order). Data that has
    /// been copied into that order is then read in a few short runs.
    pub fn near_in_order(&self, centre: Vector3<f64>, found: &mut Vec<usize>) {
        let (centre, mut kept) = (centre.into(), 0);
        let [x, y, z] = self.cell(centre);
        for z in self.around(z, 2) {
            for y in self.around(y, 1) {
                for slots in self.row(x, y, z) {
                    if found.len() < kept + slots.len() {
                        found.resize(kept + slots.len() + 64, 0);
                    }
                    // Writing every candidate and keeping some avoids a branch that cannot be predicted.
                    let list = found.as_mut_slice();
                    for (point, slot) in self.points[slots.clone()].iter().zip(slots) {
                        list[kept] = slot;
                        kept = kept.wrapping_add(usize::from(self.within(point, &centre)));
                    }
                }
            }
        }
        found.truncate(kept);
    }

    /// Visits each pair of points within the radius of each other, once.
    pub fn for_each_pair(&self, mut visit: impl FnMut(usize, usize)) {
        let mut candidates = vec![0; self.points.len() + RUN];
        for (slot, point) in self.points.iter().enumerate() {
            let count = self.candidates(slot, &mut candidates);
            let mut kept = 0;
            for index in 0..count {
                let other = candidates[index];
                candidates[kept] = other;
                kept += usize::from(self.within(point, &self.points[other as usize]));
            }
            for &other in &candidates[..kept] {
                visit(self.indices[slot] as usize, self.indices[other as usize] as usize);
            }
        }
    }

    /// Lists the slots in half of the surrounding cells, and returns how many. The other half find this one in turn.
    #[inline]
    fn candidates(&self, slot: usize, list: &mut [u32]) -> usize {
        let mut count = 0;
        // Most runs are short, and writing a fixed number of slots is quicker than a loop of unpredictable length.
        let mut add = |slots: Range<usize>| {
            let run: [u32; RUN] = std::array::from_fn(|offset| (slots.start as u32).wrapping_add(offset as u32));
            list[count..count + RUN].copy_from_slice(&run);
            for offset in RUN..slots.len() {
                list[count + offset] = (slots.start + offset) as u32;
            }
            count += slots.end - slots.start;
        };
        let [x, y, z] = self.cell(self.points[slot]);
        let ([_, _, right], [below, _, above], [_, _, beyond]) =
            (self.around(x, 0), self.around(y, 1), self.around(z, 2));
        let (here, next) = (self.index([x, y, z]), self.index([right, y, z]));
        add(slot + 1..self.slots(here, here).end);
        add(self.slots(next, next));
        for (y, z) in [(above, z), (below, beyond), (y, beyond), (above, beyond)] {
            let [run, wrapped] = self.row(x, y, z);
            add(run);
            if !wrapped.is_empty() {
                add(wrapped);
            }
        }
        count
    }

    #[inline]
    fn within(&self, a: &[f64; 3], b: &[f64; 3]) -> bool {
        let (x, y, z) = (a[0] - b[0], a[1] - b[1], a[2] - b[2]);
        x * x + y * y + z * z <= self.radius * self.radius
    }

    #[inline]
    fn cell(&self, point: [f64; 3]) -> [usize; 3] {
        let along = |axis: usize| {
            let cell = ((point[axis] - self.low[axis]) / self.radius + 1.0) as u32 as usize;
            if cell < self.counts[axis] { cell } else { cell % self.counts[axis] }
        };
        [along(0), along(1), along(2)]
    }

    #[inline]
    fn index(&self, [x, y, z]: [usize; 3]) -> usize {
        (z * self.counts[1] + y) * self.counts[0] + x
    }

    #[inline]
    fn around(&self, cell: usize, axis: usize) -> [usize; 3] {
        let last = self.counts[axis] - 1;
        [if cell == 0 { last } else { cell - 1 }, cell, if cell == last { 0 } else { cell + 1 }]
    }

    #[inline]
    fn slots(&self, first_cell: usize, last_cell: usize) -> Range<usize> {
        self.starts[first_cell] as usize..self.starts[last_cell + 1] as usize
    }

    /// The points of three cells along x. They are one run, unless the row wraps around.
    #[inline]
    fn row(&self, x: usize, y: usize, z: usize) -> [Range<usize>; 2] {
        let first = self.index([0, y, z]);
        let last = first + self.counts[0] - 1;
        match first + x {
            cell if cell == first => [self.slots(first, first + 1), self.slots(last, last)],
            cell if cell == last => [self.slots(last - 1, last), self.slots(first, first)],
            cell => [self.slots(cell - 1, cell + 1), 0..0],
        }
    }
}
