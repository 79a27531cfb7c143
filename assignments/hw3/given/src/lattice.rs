//! The control points of a free-form deformation.

use numerics::nalgebra::Vector3;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Lattice {
    /// How many points there are along x, y and z: two or more each.
    pub counts: [usize; 3],
    /// The control points, in the order of [`indices`](Self::indices).
    pub points: Vec<Vector3<f64>>,
}

impl Lattice {
    /// Each point is where `position` takes its place in the unit cube.
    pub fn new(counts: [usize; 3], mut position: impl FnMut(Vector3<f64>) -> Vector3<f64>) -> Self {
        let place = |index: [usize; 3]| Vector3::from_fn(|axis, _| index[axis] as f64 / (counts[axis] - 1) as f64);
        let points = Self { counts, points: Vec::new() }.indices().map(|index| position(place(index))).collect();
        Self { counts, points }
    }

    pub fn point(&self, [i, j, k]: [usize; 3]) -> Vector3<f64> {
        self.points[(i * self.counts[1] + j) * self.counts[2] + k]
    }

    /// Every index `[i, j, k]`, with k changing fastest.
    pub fn indices(&self) -> impl Iterator<Item = [usize; 3]> + use<> {
        let [along_x, along_y, along_z] = self.counts;
        (0..along_x).flat_map(move |i| (0..along_y).flat_map(move |j| (0..along_z).map(move |k| [i, j, k])))
    }
}
