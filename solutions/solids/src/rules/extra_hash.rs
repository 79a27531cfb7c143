//! Extra credit: a spatial hash, which finds where the cloth touches itself. See "Self-collision".

use given::*;

/// The cell that holds a point, in a grid of cubes of side `size`. Cell [0, 0, 0] runs from 0 up to `size` on each axis.
pub fn cell(point: Vector3<f64>, size: f64) -> Cell {
    // SOLUTION(cell): count whole cubes along each axis. Coordinates may be negative.
    [point.x, point.y, point.z].map(|along| (along / size).floor() as i64)
    // END SOLUTION
}

/// Every pair of different points that `are_close`, once each, in any order. Point i lies in `cells[i]`.
///
/// Close points are in the same cell, or in cells that touch at a face, an edge or a corner. With about one point to a
/// cell, you may call `are_close` 120 times for each point.
pub fn close_pairs(cells: &[Cell], are_close: AreClose) -> Vec<[usize; 2]> {
    // SOLUTION(close-pairs): file the points by cell in a hash table, and try only those in the cells around each.
    let mut table = std::collections::HashMap::<Cell, Vec<usize>>::new();
    for (point, &home) in cells.iter().enumerate() {
        table.entry(home).or_default().push(point);
    }
    let mut found = Vec::new();
    for (&[x, y, z], residents) in &table {
        let around =
            (x - 1..=x + 1).flat_map(|i| (y - 1..=y + 1).flat_map(move |j| (z - 1..=z + 1).map(move |k| [i, j, k])));
        for &other in around.filter_map(|beside| table.get(&beside)).flatten() {
            found
                .extend(residents.iter().filter(|&&own| own < other && are_close(own, other)).map(|&own| [own, other]));
        }
    }
    found.sort_unstable();
    found
    // END SOLUTION
}
