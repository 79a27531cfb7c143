//! The contacts that one thread works through, and the order in which the batches take their turns.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::color::Color;
use super::manifold::Manifold;
use super::point::Point;
use super::track::Track;
use crate::Body;

#[derive(Clone, Default, Serialize, Deserialize)]
// No two threads then write to the same line of the processor's cache.
#[repr(align(128))]
pub struct Batch {
    /// The slots of the bodies that its contacts may change.
    pub span: Range<usize>,
    pub colors: Vec<Color>,
    /// The deepest overlap at the end of the last step (m).
    pub depth: f64,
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

/// Does `work` on all the even batches at once, or on all the odd ones, as `turn` is even or odd. Each gets the
/// `bodies` and the `tracks` of its span.
pub fn take_turn(
    turn: usize,
    batches: &mut [Batch],
    (mut bodies, mut tracks): (&mut [Body], &mut [Track]),
    work: impl Fn(&mut Batch, &mut [Body], &mut [Track]) + Sync,
) {
    let pieces = batches.iter_mut().skip(turn % 2).step_by(2).map(|batch| {
        let own = bodies.split_off_mut(..batch.span.len()).zip(tracks.split_off_mut(..batch.span.len()));
        (batch, own.expect("every other span follows the one before"))
    });
    parallel::for_each(pieces, |(batch, (bodies, tracks))| work(batch, bodies, tracks));
}
