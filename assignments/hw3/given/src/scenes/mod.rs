//! The scenes, one a file.

mod animator;
mod cloth;
mod curves;
mod free_form;
mod gimbal;
mod net;
mod patch;
mod subdivision;

pub use animator::Animator;
pub use cloth::Cloth;
pub use curves::Curves;
pub use free_form::FreeForm;
pub use gimbal::Gimbal;
use numerics::nalgebra::Vector3;
pub use patch::Patch;
pub use subdivision::Subdivision;

/// Two triangles for each cell of a square grid, whose vertices are numbered row by row.
fn grid_triangles(side: usize) -> Vec<[usize; 3]> {
    let corners = (0..side * (side - 1)).filter(|corner| corner % side < side - 1);
    corners.flat_map(|at| [[at, at + side, at + side + 1], [at, at + side + 1, at + 1]]).collect()
}

fn to_ghost(points: impl IntoIterator<Item = Vector3<f64>>) -> Vec<f64> {
    points.into_iter().flat_map(<[f64; 3]>::from).collect()
}

fn from_ghost(ghost: &[f64]) -> Vec<Vector3<f64>> {
    ghost.chunks_exact(3).map(Vector3::from_column_slice).collect()
}
