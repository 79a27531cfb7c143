//! The scenes, in the handout's order.

mod beam;
mod drape;
mod jelly;
mod rope;

pub use beam::Beam;
pub use drape::Drape;
pub use jelly::Jelly;
pub use rope::Rope;

use crate::Vector3;

/// The index of the point that is nearest to `target`.
fn nearest(points: impl Iterator<Item = Vector3<f64>>, target: Vector3<f64>) -> Option<usize> {
    let distances = points.map(|point| (point - target).norm_squared());
    distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

/// The points in a ghost's numbers.
fn points_of(ghost: &[f64]) -> Vec<Vector3<f64>> {
    ghost.as_chunks::<3>().0.iter().map(|&point| point.into()).collect()
}
