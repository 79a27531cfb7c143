//! What several files of variants need.

use given::*;

/// The name and nudge of a mistake that several rules can make.
pub const NO_CELL_SIZE: (&str, &str) =
    ("the cell size left out", "Indices count cells, but positions and slopes are in metres.");
pub const NO_OFFSET: (&str, &str) =
    ("the half-cell offset left out", "Sample (i, j) is not at the cell's corner. Where is it for this stagger?");
pub const NO_GUARD: (&str, &str) = ("dividing by a mass of zero", "What does a face hold when no particle is near it?");

/// The four samples around a point, each with its bilinear weight.
pub fn corners(field: &Field, point: Vector2<f64>) -> [((usize, usize), f64); 4] {
    let place = (point - field.position(0, 0)) / field.dx;
    let along = |place: f64, count: usize| {
        let place = place.clamp(0.0, (count - 1) as f64);
        let low = place.floor().min((count - 2) as f64);
        [(low as usize, low + 1.0 - place), (low as usize + 1, place - low)]
    };
    let (across, up) = (along(place.x, field.columns), along(place.y, field.rows));
    [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(a, b)| ((across[a].0, up[b].0), across[a].1 * up[b].1))
}

/// The same four, with each weight given to the opposite corner.
pub fn reversed_corners(field: &Field, point: Vector2<f64>) -> [((usize, usize), f64); 4] {
    let right = corners(field, point);
    std::array::from_fn(|index| (right[index].0, right[3 - index].1))
}
