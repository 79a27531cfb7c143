//! Extra credit: more kinds of constraint. See "Extra credit" for each one's C.
//!
//! `Row::new(c, [j_a, j_b], [j_dot_a, j_dot_b])` takes one block of J and of J̇ for each particle, in the order of the
//! function's arguments.

use given::*;

/// Keeps two particles `length` apart, in three dimensions. They are never at the same point.
pub fn rod(a: Particle, b: Particle, length: f64) -> Row {
    // TODO(rod): return C with its blocks for `a` and `b`.
    todo!("rod")
}

/// Keeps a bead on the line in the xy plane through `point`, at `angle` radians anticlockwise from the x axis.
///
/// C is the bead's distance from the line, positive to the left of it. Like the circle, it says nothing about z.
pub fn slider(bead: Particle, point: Vector3<f64>, angle: f64) -> Row {
    // TODO(slider): return C with its one block.
    todo!("slider")
}

/// Holds a particle at `point`. The rows are for x, y and z.
pub fn pin(particle: Particle, point: Vector3<f64>) -> [Row; 3] {
    // TODO(pin): return three rows, each with one block.
    todo!("pin")
}

/// Holds a particle a `share` of the way from `a` (at 0) to `b` (at 1). The rows are for x, y and z.
pub fn rivet(particle: Particle, a: Particle, b: Particle, share: f64) -> [Row; 3] {
    // TODO(rivet): return three rows, each with blocks for `particle`, `a` and `b`.
    todo!("rivet")
}
