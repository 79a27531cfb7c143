//! The pairs of bodies that are near each other, and what is remembered about each.

use serde::{Deserialize, Serialize};

use super::{Solid, World, broad_phase};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Pair {
    /// The two indices, packed.
    key: u64,
    /// Where its manifold is, if the two are near enough to have one.
    pub manifold: Option<Address>,
    /// The sum of the two odometers at which the pair must be tested again.
    pub expires: f64,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Address {
    pub batch: u8,
    pub color: u8,
    pub place: u32,
}

impl World {
    /// Makes each list of pairs match its list in `near`. Once both are in order, one pass finds those known before.
    pub(super) fn keep_pairs(&mut self, near: Vec<Vec<u64>>) {
        self.pairs.resize(near.len(), Vec::new());
        parallel::for_each(self.pairs.iter_mut().zip(near), |(list, mut near)| {
            near.sort_unstable();
            near.dedup();
            let mut known = std::mem::take(list).into_iter().peekable();
            let mut pairs = Vec::with_capacity(near.len());
            for key in near {
                let bodies = broad_phase::unpacked(key);
                let is_jointed = self.joints.iter().any(|joint| joint.links(bodies));
                if is_jointed || bodies.iter().all(|&body| self.solids[body].is_fixed()) {
                    continue;
                }
                while known.next_if(|pair| pair.key < key).is_some() {}
                let same = known.next_if(|pair| pair.key == key);
                pairs.push(same.unwrap_or(Pair { key, manifold: None, expires: -1.0 }));
            }
            *list = pairs;
        });
    }

    /// Whether any pair has moved too far for what is known about it.
    pub(super) fn has_stale_pair(&self) -> bool {
        parallel::map(&self.pairs, |list| list.iter().any(|pair| pair.is_stale(&self.solids))).contains(&true)
    }
}

impl Pair {
    #[inline]
    pub fn bodies(&self) -> [usize; 2] {
        broad_phase::unpacked(self.key)
    }

    #[inline]
    pub fn is_stale(&self, solids: &[Solid]) -> bool {
        let [a, b] = self.bodies().map(|index| &solids[index]);
        a.odometer + b.odometer + a.stride + b.stride >= self.expires
    }
}
