//! Finds the pairs of bodies that may touch.
//!
//! One sweep along x meets every body in a slab of the world, which in a big pile is far too many. So the world is cut
//! into long columns that lie along x, and each is swept by itself.

use super::{LARGE, MARGIN, PIECE, Solid};
use crate::{Aabb, Rules, Vector3};

/// Bounding boxes are this much too big, so that they last until their body has moved as far (m).
const SKIN: f64 = 0.01;
/// The width of a column, in bounding boxes of the mean size.
const COLUMN_WIDTH: f64 = 3.0;
const MAX_COLUMNS_ACROSS: u8 = 64;

/// The packed pairs whose padded bounding boxes overlap, in no order. List k has those whose lower index is in piece k.
pub fn near_pairs(rules: &Rules, solids: &mut [Solid]) -> Vec<Vec<u64>> {
    let pad = |solids: &mut [Solid]| solids.iter_mut().map(|solid| padded_box(rules, solid)).collect::<Vec<_>>();
    let boxes = parallel::map(solids.chunks_mut(PIECE), pad).concat();
    let movable = boxes.iter().zip(&*solids).filter(|(_, solid)| !solid.is_fixed()).map(|(bounds, _)| bounds);
    let Some(columns) = Columns::around(movable) else { return Vec::new() };
    let mut members = vec![Vec::new(); columns.count()];
    let corners = parallel::collect(boxes.len(), PIECE, |body| columns.corners(&boxes[body]));
    for (body, &corners) in corners.iter().enumerate() {
        columns.between(corners).for_each(|column| members[column].push(body));
    }

    let sweep = |column: usize, pairs: &mut Vec<u64>| {
        let bodies = &members[column];
        let own: Vec<_> = bodies.iter().map(|&body| boxes[body]).collect();
        let intervals: Vec<_> = own.iter().map(Aabb::along_x).collect();
        for (i, j) in rules.sweep_and_prune(&intervals, &|i, j| own[i].overlaps(&own[j])) {
            // Two bodies may share several columns, and only the first of those reports them.
            if let (Some(&a), Some(&b)) = (bodies.get(i.min(j)), bodies.get(i.max(j)))
                && a != b
                && columns.first_shared(corners[a], corners[b]) == column
            {
                pairs.push(packed([a, b]));
            }
        }
    };
    let size = if boxes.len() < LARGE { members.len() } else { 1 };
    let found = parallel::map(parallel::ranges(members.len(), size), |piece| {
        let mut pairs = Vec::new();
        piece.filter(|&column| members[column].len() > 1).for_each(|column| sweep(column, &mut pairs));
        pairs
    });
    let mut lists = vec![Vec::new(); boxes.len().div_ceil(PIECE)];
    found.iter().flatten().for_each(|&pair| lists[unpacked(pair)[0] / PIECE].push(pair));
    lists
}

/// Two indices as one number, which sorts several times faster.
fn packed([first, second]: [usize; 2]) -> u64 {
    (first as u64) << 32 | second as u64
}

#[inline]
pub fn unpacked(pair: u64) -> [usize; 2] {
    [(pair >> 32) as usize, pair as u32 as usize]
}

fn padded_box(rules: &Rules, solid: &mut Solid) -> Aabb {
    let (tight, room) = (rules.bounding_box(&solid.shape), solid.stride + SKIN);
    solid.bounds_expire = solid.odometer + room;
    Aabb { low: tight.low.add_scalar(-room - MARGIN / 2.0), high: tight.high.add_scalar(room + MARGIN / 2.0) }
}

/// A grid over y and z.
struct Columns {
    extent: Aabb,
    width: f64,
    in_a_row: usize,
}

/// The row and the place in it of the first column that a box lies in, and of the last.
type Corners = [[u8; 2]; 2];

impl Columns {
    fn around<'a>(mut boxes: impl Iterator<Item = &'a Aabb>) -> Option<Self> {
        let mut extent = *boxes.next()?;
        let (mut sizes, mut count) = (extent.high - extent.low, 1.0);
        for bounds in boxes {
            extent = Aabb { low: extent.low.inf(&bounds.low), high: extent.high.sup(&bounds.high) };
            sizes += bounds.high - bounds.low;
            count += 1.0;
        }
        let least = (extent.high - extent.low).yz().max() / f64::from(MAX_COLUMNS_ACROSS);
        let columns = Self { extent, width: least.max(COLUMN_WIDTH * sizes.yz().mean() / count), in_a_row: 0 };
        Some(Self { in_a_row: usize::from(columns.holding(extent.high)[1]) + 1, ..columns })
    }

    /// The row and the place in it of the column that holds `point`, or of the nearest.
    fn holding(&self, point: Vector3<f64>) -> [u8; 2] {
        let offset = point.inf(&self.extent.high) - self.extent.low;
        [offset.y, offset.z].map(|distance| ((distance / self.width) as u8).min(MAX_COLUMNS_ACROSS - 1))
    }

    fn index(&self, [row, place]: [u8; 2]) -> usize {
        usize::from(row) * self.in_a_row + usize::from(place)
    }

    fn count(&self) -> usize {
        self.index(self.holding(self.extent.high)) + 1
    }

    fn corners(&self, bounds: &Aabb) -> Corners {
        [self.holding(bounds.low), self.holding(bounds.high)]
    }

    fn between(&self, [[bottom, back], [top, front]]: Corners) -> impl Iterator<Item = usize> {
        (bottom..top + 1).flat_map(move |row| (back..front + 1).map(move |place| self.index([row, place])))
    }

    fn first_shared(&self, [a, _]: Corners, [b, _]: Corners) -> usize {
        self.index([a[0].max(b[0]), a[1].max(b[1])])
    }
}
