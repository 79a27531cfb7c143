//! Extra credit: a spatial hash, which finds where the cloth touches itself. See "Self-collision".

use given::*;

/// The cell that holds a point, in a grid of cubes of side `size`. Cell [0, 0, 0] runs from 0 up to `size` on each axis.
pub fn cell(point: Vector3<f64>, size: f64) -> Cell {
    // TODO(cell): count whole cubes along each axis. Coordinates may be negative.
    todo!("cell")
}

/// Every pair of different points that `are_close`, once each, in any order. Point i lies in `cells[i]`.
///
/// Close points are in the same cell, or in cells that touch at a face, an edge or a corner. With about one point to a
/// cell, you may call `are_close` 120 times for each point.
pub fn close_pairs(cells: &[Cell], are_close: AreClose) -> Vec<[usize; 2]> {
    // TODO(close-pairs): file the points by cell in a hash table, and try only those in the cells around each.
    todo!("close-pairs")
}
