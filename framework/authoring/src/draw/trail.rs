//! The recent path of something that moves.

use std::collections::VecDeque;

use numerics::nalgebra::Vector3;
use serde::{Deserialize, Serialize};

use super::Point;

/// The most recent positions of something that moves. Keep it in the scene's state, so that it scrubs too.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Trail {
    points: VecDeque<Vector3<f64>>,
    length: usize,
}

impl Trail {
    /// A trail that remembers `length` points.
    pub fn new(length: usize) -> Self {
        Self { points: VecDeque::new(), length }
    }

    pub fn push(&mut self, point: impl Point) {
        self.points.push_back(point.xyz());
        if self.points.len() > self.length {
            self.points.pop_front();
        }
    }

    pub fn clear(&mut self) {
        self.points.clear();
    }

    /// The remembered points, oldest first.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Vector3<f64>> + Clone + '_ {
        self.points.iter().copied()
    }
}
