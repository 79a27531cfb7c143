//! The contacts that one thread works through, and the order in which the batches take their turns.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::color::Color;
use super::manifold::Manifold;
use super::point::Point;
use crate::Body;

#[derive(Clone, Default, Serialize, Deserialize)]
// No two threads then write to the same line of the processor's cache.
#[repr(align(128))]
pub struct Batch {
    /// The slots of the bodies that its contacts may change.
    pub span: Range<usize>,
    pub colors: Vec<Color>,
    /// The colour and the place of each contact that is an impact in this step.
    #[serde(skip)]
    pub impacts: Vec<(usize, usize)>,
}

impl Batch {
    pub fn manifolds(&self) -> impl Iterator<Item = (&Manifold, &[Point])> {
        self.colors.iter().flat_map(|color| (0..color.manifolds.len()).map(|place| color.get(place)))
    }

    #[inline]
    pub fn for_each_active(&mut self, mut action: impl FnMut(&mut Manifold, &mut [Point])) {
        for color in &mut self.colors {
            color.for_each(|manifold, points| {
                if manifold.is_active {
                    action(manifold, points);
                }
            });
        }
    }

    #[inline]
    pub fn for_each_impact(&mut self, mut action: impl FnMut(&mut Manifold, &mut [Point])) {
        for &(color, place) in &self.impacts {
            let (manifold, points) = self.colors[color].get_mut(place);
            action(manifold, points);
        }
    }
}

/// Does `work` on each batch, with the `bodies` of its span: the even batches at once, then the odd, then the last.
pub fn in_turns(batches: &mut [Batch], bodies: &mut [Body], work: &(dyn Fn(&mut Batch, &mut [Body]) + Sync)) {
    let Some((last, others)) = batches.split_last_mut() else { return };
    for first in 0..others.len().min(2) {
        let mut rest = &mut bodies[others[first].span.start..];
        let pieces = others[first..].iter_mut().step_by(2).map(|batch| {
            let own = rest.split_off_mut(..batch.span.len()).expect("every other span follows the one before");
            (batch, own)
        });
        parallel::for_each(pieces, |(batch, own)| work(batch, own));
    }
    work(last, bodies);
}
