//! Extra credit: two ways to keep the detail that advection blurs away.

use given::*;

/// The acceleration (m/s²) by which vorticity confinement of strength `epsilon` (1/s) spins up cell (`i`, `j`).
///
/// `vorticity` is kept at the centres of cells, and this one has all four neighbours. Use central differences. Where the
/// gradient of |ω| is zero, so is the result. See "Vorticity confinement".
pub fn confinement(vorticity: &Field, i: usize, j: usize, epsilon: f64) -> Vector2<f64> {
    // TODO(confinement): find the way to the nearest vortex's middle, and push around it.
    todo!("confinement")
}

/// The field a step later, by MacCormack's scheme with its limiter.
///
/// `forwards(&field)` advects any field by one step, and `backwards(&field)` does so with time reversed. Clamp each
/// result to the range of the four `old` samples that `sample` would blend at `departures[(i, j)]`, which may be beyond
/// the grid. See "MacCormack advection".
pub fn maccormack(old: &Field, forwards: Carry, backwards: Carry, departures: &Field<Vector2<f64>>) -> Field {
    // TODO(maccormack): measure the error of a round trip, take half of it off, and limit the result.
    todo!("maccormack")
}
