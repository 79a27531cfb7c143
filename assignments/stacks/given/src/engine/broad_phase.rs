//! Finds the pairs of bodies that may touch.
//!
//! One sweep along x meets every body in a slab of the world, which in a big pile is far too many. So the world is cut
//! into long columns that lie along x, and each is swept by itself.

use super::{MARGIN, Solid};
use crate::{Aabb, Rules, Vector3};

/// Bounding boxes are this much too big, so that they last until their body has moved as far (m).
const SKIN: f64 = 0.01;
/// The width of a column, in bounding boxes of the mean size.
const COLUMN_WIDTH: f64 = 3.0;
const MAX_COLUMNS_ACROSS: usize = 64;

/// The pairs whose padded bounding boxes overlap, in order. Each has its lower index first.
pub fn near_pairs(rules: &Rules, solids: &mut [Solid]) -> Vec<[usize; 2]> {
    let boxes: Vec<_> = solids.iter_mut().map(|solid| padded_box(rules, solid)).collect();
    let movable = boxes.iter().zip(&*solids).filter(|(_, solid)| !solid.is_fixed()).map(|(bounds, _)| bounds);
    let Some(columns) = Columns::around(movable) else { return Vec::new() };
    let mut members = vec![Vec::new(); columns.count()];
    for (body, bounds) in boxes.iter().enumerate() {
        columns.under(bounds).for_each(|column| members[column].push(body));
    }

    let mut pairs = Vec::new();
    for column in members.iter().filter(|column| column.len() > 1) {
        let own: Vec<_> = column.iter().map(|&body| boxes[body]).collect();
        let intervals: Vec<_> = own.iter().map(Aabb::along_x).collect();
        for (i, j) in rules.sweep_and_prune(&intervals, &|i, j| own[i].overlaps(&own[j])) {
            if let (Some(&a), Some(&b)) = (column.get(i.min(j)), column.get(i.max(j)))
                && a != b
            {
                pairs.push(packed([a, b]));
            }
        }
    }
    // Two bodies may share several columns.
    pairs.sort_unstable();
    pairs.dedup();
    pairs.into_iter().map(|pair| [(pair >> 32) as usize, pair as u32 as usize]).collect()
}

/// Two indices as one number, which sorts several times faster.
fn packed([first, second]: [usize; 2]) -> u64 {
    (first as u64) << 32 | second as u64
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
}

impl Columns {
    fn around<'a>(mut boxes: impl Iterator<Item = &'a Aabb>) -> Option<Self> {
        let mut extent = *boxes.next()?;
        let (mut sizes, mut count) = (extent.high - extent.low, 1.0);
        for bounds in boxes {
            extent = Aabb { low: extent.low.inf(&bounds.low), high: extent.high.sup(&bounds.high) };
            sizes += bounds.high - bounds.low;
            count += 1.0;
        }
        let least = (extent.high - extent.low).yz().max() / MAX_COLUMNS_ACROSS as f64;
        Some(Self { extent, width: least.max(COLUMN_WIDTH * sizes.yz().mean() / count) })
    }

    /// The row and the place in it of the column that holds `point`, or of the nearest.
    fn holding(&self, point: Vector3<f64>) -> [usize; 2] {
        let offset = point.inf(&self.extent.high) - self.extent.low;
        [offset.y, offset.z].map(|distance| ((distance / self.width) as usize).min(MAX_COLUMNS_ACROSS - 1))
    }

    fn count(&self) -> usize {
        self.holding(self.extent.high).iter().map(|last| last + 1).product()
    }

    fn under(&self, bounds: &Aabb) -> impl Iterator<Item = usize> + use<> {
        let ([bottom, back], [top, front]) = (self.holding(bounds.low), self.holding(bounds.high));
        let in_a_row = self.holding(self.extent.high)[1] + 1;
        (bottom..=top).flat_map(move |row| (back..=front).map(move |place| row * in_a_row + place))
    }
}
