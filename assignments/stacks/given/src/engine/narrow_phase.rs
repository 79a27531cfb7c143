//! The narrow phase: the points of contact between each pair of near bodies, and their match with the last step's.

use super::batch::Batch;
use super::color::Color;
use super::manifold::Manifold;
use super::pairs::{Address, Pair};
use super::point::Point;
use super::touches::find_touches;
use super::{MARGIN, World, clipping};
use crate::{Rules, Touch, Vector3};

/// Points of contact are kept until their two bodies have moved this far between them (m).
const KEPT_FOR: f64 = 0.003;

impl World {
    /// Cuts the world into slabs again, and fills each batch with the manifolds of its pairs.
    pub(super) fn find_contacts(&mut self, rules: &Rules, dt: f64) {
        self.slabs.cut(&self.solids);
        let mut batches = std::mem::replace(&mut self.old_batches, std::mem::take(&mut self.batches));
        batches.resize(self.slabs.spans().len(), Batch::default());
        batches.iter_mut().zip(self.slabs.spans()).for_each(|(batch, span)| batch.span = span);

        let mut pairs = std::mem::take(&mut self.pairs);
        let dealt = parallel::map(&mut pairs, |list| {
            let mut hands: Vec<Vec<&mut Pair>> = batches.iter().map(|_| Vec::new()).collect();
            list.iter_mut().for_each(|pair| hands[self.slabs.batch_of(pair.bodies())].push(pair));
            hands
        });
        let mut shares: Vec<Vec<_>> = batches.iter().map(|_| Vec::new()).collect();
        for hands in dealt {
            shares
                .iter_mut()
                .zip(hands)
                .filter(|(_, hand)| !hand.is_empty())
                .for_each(|(share, hand)| share.push(hand));
        }
        parallel::for_each(batches.iter_mut().zip(shares).enumerate(), |(index, (batch, share))| {
            self.fill(batch, index as u8, share, rules, dt);
        });
        (self.pairs, self.batches) = (pairs, batches);
    }

    /// Gives each touching pair a manifold, and each manifold a colour that neither of its bodies has in this batch.
    fn fill(&self, batch: &mut Batch, index: u8, pairs: Vec<Vec<&mut Pair>>, rules: &Rules, dt: f64) {
        batch.colors.iter_mut().for_each(Color::clear);
        let (mut touches, mut colors_used) = (Vec::new(), vec![0u32; batch.span.len()]);
        let mut room = [Point::default(); clipping::MAX_POINTS];
        // In a loop of their own, these look-ups wait for memory together rather than in turn.
        let look_up = |Address { batch, color, place }| {
            self.old_batches[usize::from(batch)].colors[usize::from(color)].get(place as usize)
        };
        let mut olds = Vec::with_capacity(pairs.iter().map(Vec::len).sum());
        pairs.iter().for_each(|hand| olds.extend(hand.iter().map(|pair| pair.manifold.map(look_up))));
        for (pair, old) in pairs.into_iter().flatten().zip(olds) {
            let fresh;
            let found = if pair.is_stale(&self.solids) {
                fresh = self.test(pair, rules, dt, &mut touches, &mut room, old);
                fresh.as_ref().map(|manifold| (manifold, &room[manifold.points()]))
            } else {
                old
            };
            pair.manifold = found.map(|(manifold, points)| {
                let slots = manifold.bodies.map(|body| self.slabs.slot_of(body as usize, batch.span.start));
                // The last colour takes whatever fits no other.
                let color = (colors_used[slots[0]] | colors_used[slots[1]]).trailing_ones() as usize;
                for slot in slots.into_iter().filter(|&slot| slot > 0) {
                    colors_used[slot] |= 1u32.checked_shl(color as u32).unwrap_or(0);
                }
                if color == batch.colors.len() {
                    batch.colors.push(Color::default());
                }
                let place = batch.colors[color].push(manifold, points, slots) as u32;
                Address { batch: index, color: color as u8, place }
            });
        }
        batch.colors.retain(|color| !color.manifolds.is_empty());
    }

    /// Measures a pair anew. If it touches, this returns its manifold, whose points are in `room`.
    #[inline]
    fn test(
        &self,
        pair: &mut Pair,
        rules: &Rules,
        dt: f64,
        touches: &mut Vec<Touch>,
        room: &mut [Point],
        old: Option<(&Manifold, &[Point])>,
    ) -> Option<Manifold> {
        let [a, b] = pair.bodies().map(|index| &self.solids[index]);
        let bodies = pair.bodies().map(|index| &self.bodies[index]);
        // Either body may be stopped dead in this step, so neither gets credit for moving away.
        let margin = |normal: Vector3<f64>| {
            let closing = bodies[0].velocity.dot(&normal).max(0.0) - bodies[1].velocity.dot(&normal).min(0.0);
            MARGIN + closing * dt + a.swing + b.swing
        };
        touches.clear();
        let gap = find_touches(rules, a, b, (bodies[1].velocity - bodies[0].velocity) * dt, margin, touches);
        pair.expires = a.odometer + b.odometer + KEPT_FOR.max(gap - MARGIN);
        (!touches.is_empty()).then(|| {
            let points = &mut room[..touches.len()];
            let mut manifold = Manifold::new(rules, pair.bodies(), bodies, [a, b], touches, points);
            old.into_iter().for_each(|old| manifold.inherit(points, old));
            manifold
        })
    }
}
