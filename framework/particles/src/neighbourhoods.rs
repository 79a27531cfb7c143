//! Every element's neighbours, for a crowd in which each has dozens.

use std::ops::Range;

use numerics::nalgebra::Vector3;

use crate::{Element, Motion};

/// A cell's key holds its x, y and z in this many bits each, with x lowest.
const KEY_BITS: usize = 21;
/// Coarse coordinates count this many units to a radius. They wrap around, which leaves short differences right.
const UNITS: i32 = 1 << 13;
/// Squares of coarse differences keep their upper halves. This bounds the sum of three within a radius, with rounding.
const COARSE_LIMIT: i16 = ((UNITS * UNITS) >> 16) as i16 + 1;
/// Candidates are tested in blocks of this many, with one bit of a word for each.
const BLOCK: usize = u64::BITS as usize;

/// The motions of some elements, sorted cell by cell so that all their neighbours can be listed quickly.
///
/// The elements of a cell share one list of candidates, which is tested eight at a time in 16-bit numbers. That pays
/// when a cell holds several elements. For fewer, or for single searches, use a [`Grid`](crate::Grid).
///
/// ```
/// use numerics::nalgebra::Vector3;
/// use noether_particles::{Element, Neighbourhoods};
///
/// let elements = [5.0, 0.0, 0.8].map(|x| Element::new(x * Vector3::x(), Vector3::zeros(), ()));
/// let crowd = Neighbourhoods::new(&elements, 1.0);
/// let mut counts = Vec::new();
/// crowd.for_each(0..3, |_, near| counts.push(near.len()));
/// assert_eq!([0, 1, 2].map(|index| counts[crowd.place_of(index)]), [1, 2, 2]);
/// ```
#[derive(Debug, Clone)]
pub struct Neighbourhoods {
    /// The place of each element in the sorted lists below.
    places: Vec<u32>,
    motions: Vec<Motion>,
    coarse: [Vec<i16>; 3],
    /// The cells that hold something, in order of their keys, and then an empty one with the greatest key.
    cells: Vec<Cell>,
}

#[derive(Debug, Clone, Copy)]
struct Cell {
    key: u64,
    /// The place of its first element.
    start: usize,
}

/// The elements in a cell and in those around it.
#[derive(Default)]
struct Candidates {
    /// For each of the nine rows along x, where its cells begin in the list of cells. These only ever move forward.
    rows: [usize; 9],
    places: Vec<u32>,
    /// Their coordinates, padded to whole blocks.
    coarse: [Vec<i16>; 3],
}

impl Neighbourhoods {
    pub fn new<X>(elements: &[Element<X>], radius: f64) -> Self {
        let positions = elements.iter().map(|element| element.state.position);
        let low = positions.clone().fold(Vector3::repeat(f64::MAX), |low, point| low.zip_map(&point, f64::min));
        // The keys' range must cover the origin, however far an element has strayed.
        let low = low.map(|along| along.max(-radius * f64::from(1 << (KEY_BITS - 1))));
        let mut sorted: Vec<(u64, u32)> = positions.map(|point| cell_key(point - low, radius)).zip(0..).collect();
        sorted.sort_unstable_by_key(|&(key, index)| u128::from(key) << u32::BITS | u128::from(index));
        let mut places = vec![0; elements.len()];
        for (place, &(_, index)) in sorted.iter().enumerate() {
            places[index as usize] = place as u32;
        }
        let motions: Vec<_> = sorted.iter().map(|&(_, index)| elements[index as usize].motion()).collect();
        let scale = f64::from(UNITS) / radius;
        let coarse =
            [0, 1, 2].map(|axis| motions.iter().map(|motion| (motion.position[axis] * scale) as i64 as i16).collect());
        let firsts = (0..sorted.len()).filter(|&place| place == 0 || sorted[place].0 != sorted[place - 1].0);
        let end = Cell { key: u64::MAX, start: sorted.len() };
        let cells = firsts.map(|start| Cell { key: sorted[start].0, start }).chain([end]).collect();
        Self { places, motions, coarse, cells }
    }

    /// The elements' motions, by place.
    #[inline]
    pub fn motions(&self) -> &[Motion] {
        &self.motions
    }

    /// The place of the element that had this index.
    #[inline]
    pub fn place_of(&self, index: usize) -> usize {
        self.places[index] as usize
    }

    /// Visits each of `places` in turn, with the places of the elements within the radius of it. Those are in ascending
    /// order and include its own, and may include a few that are further: by under 0.3%, if the crowd is within a
    /// million radii of the origin. Threads can each take a range.
    pub fn for_each(&self, places: Range<usize>, mut visit: impl FnMut(usize, &[usize])) {
        let first = self.cells.partition_point(|cell| cell.start <= places.start) - 1;
        let (mut candidates, mut near) = (Candidates::default(), Vec::new());
        for pair in self.cells[first..].windows(2).take_while(|pair| pair[0].start < places.end) {
            self.gather(pair[0].key, &mut candidates);
            near.resize(near.len().max(candidates.places.len()), 0);
            for place in pair[0].start.max(places.start)..pair[1].start.min(places.end) {
                let count = self.select(place, &candidates, &mut near);
                visit(place, &near[..count]);
            }
        }
    }

    fn gather(&self, centre: u64, candidates: &mut Candidates) {
        let is_first = candidates.places.is_empty();
        // The three cells of a row along x have consecutive keys, so their elements are one run.
        let runs: [Range<usize>; 9] = std::array::from_fn(|row| {
            let lowest = centre - key([1, 1, 1]) + key([0, row as u64 % 3, row as u64 / 3]);
            let first = &mut candidates.rows[row];
            if is_first {
                *first = self.cells.partition_point(|cell| cell.key < lowest);
            }
            while self.cells[*first].key < lowest {
                *first += 1;
            }
            let count = self.cells[*first..].iter().take(3).filter(|cell| cell.key <= lowest + 2).count();
            self.cells[*first].start..self.cells[*first + count].start
        });
        candidates.places.clear();
        for run in &runs {
            candidates.places.extend(run.start as u32..run.end as u32);
        }
        for (gathered, all) in candidates.coarse.iter_mut().zip(&self.coarse) {
            gathered.clear();
            for run in &runs {
                gathered.extend_from_slice(&all[run.clone()]);
            }
            gathered.resize(gathered.len().next_multiple_of(BLOCK), 0);
        }
    }

    /// Writes the neighbours of one element at the start of `near`, and returns how many they are.
    fn select(&self, place: usize, candidates: &Candidates, near: &mut [usize]) -> usize {
        let coarse_centre = self.coarse.each_ref().map(|along| along[place]);
        let [xs, ys, zs] = candidates.coarse.each_ref().map(|along| along.as_chunks::<BLOCK>().0);
        let mut count = 0;
        for (block, others) in candidates.places.chunks(BLOCK).enumerate() {
            let unpadded = u64::MAX >> (BLOCK - others.len());
            let mut bits = roughly_within(coarse_centre, [&xs[block], &ys[block], &zs[block]]) & unpadded;
            while bits != 0 {
                near[count] = others[bits.trailing_zeros() as usize] as usize;
                count += 1;
                bits &= bits - 1;
            }
        }
        count
    }
}

/// The key of the cell at an `offset` from the lowest corner. Cells beyond the keys' range merge with the outermost.
#[inline]
fn cell_key(offset: Vector3<f64>, radius: f64) -> u64 {
    let along = |axis: usize| ((offset[axis] / radius + 1.0) as u32).clamp(1, (1 << KEY_BITS) - 2).into();
    key([along(0), along(1), along(2)])
}

#[inline]
fn key([x, y, z]: [u64; 3]) -> u64 {
    (z << KEY_BITS | y) << KEY_BITS | x
}

/// Sets the bit of each point that is within a radius of the centre, and of a few more.
#[inline]
fn roughly_within([x, y, z]: [i16; 3], [xs, ys, zs]: [&[i16; BLOCK]; 3]) -> u64 {
    let square = |a: i16, b: i16| {
        let difference = i32::from(a.wrapping_sub(b));
        (difference.wrapping_mul(difference) >> 16) as i16
    };
    let mut flags = [0u8; BLOCK];
    for (index, flag) in flags.iter_mut().enumerate() {
        let sum = square(xs[index], x).wrapping_add(square(ys[index], y)).wrapping_add(square(zs[index], z));
        *flag = u8::from(sum <= COARSE_LIMIT);
    }
    // The product moves the low bit of each of eight bytes into the top byte.
    let packed = |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |bits, bytes| bits << 8 | packed(bytes))
}
