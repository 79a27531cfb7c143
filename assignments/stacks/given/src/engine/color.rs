//! A set of contacts that share no body which can move, so that the order of visiting them does not matter.

use serde::{Deserialize, Serialize};

use super::manifold::Manifold;
use super::point::Point;

/// The points are in one list, with no room to spare. A sweep of a big pile mostly waits for memory.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Color {
    pub manifolds: Vec<Manifold>,
    pub points: Vec<Point>,
}

impl Color {
    pub fn clear(&mut self) {
        self.manifolds.clear();
        self.points.clear();
    }

    /// Adds a manifold whose bodies are in these `slots`, and returns its place.
    #[inline]
    pub fn push(&mut self, manifold: &Manifold, points: &[Point], slots: [usize; 2]) -> usize {
        let (first, slots) = (self.points.len() as u32, slots.map(|slot| slot as u32));
        self.points.extend_from_slice(points);
        self.manifolds.push(Manifold { slots, first, ..*manifold });
        self.manifolds.len() - 1
    }

    #[inline]
    pub fn get(&self, place: usize) -> (&Manifold, &[Point]) {
        let manifold = &self.manifolds[place];
        (manifold, &self.points[manifold.points()])
    }

    #[inline]
    pub fn get_mut(&mut self, place: usize) -> (&mut Manifold, &mut [Point]) {
        let manifold = &mut self.manifolds[place];
        let points = &mut self.points[manifold.points()];
        (manifold, points)
    }

    #[inline]
    pub fn for_each(&mut self, mut action: impl FnMut(&mut Manifold, &mut [Point])) {
        for manifold in &mut self.manifolds {
            action(manifold, &mut self.points[manifold.points()]);
        }
    }
}
