//! Extra credit: two ways to keep the detail that advection blurs away.

use given::*;

/// The acceleration (m/s²) by which vorticity confinement of strength `epsilon` (1/s) spins up cell (`i`, `j`).
///
/// `vorticity` is kept at the centres of cells, and this one has all four neighbours. Use central differences. Where the
/// gradient of |ω| is zero, so is the result. See "Vorticity confinement".
pub fn confinement(vorticity: &Field, i: usize, j: usize, epsilon: f64) -> Vector2<f64> {
    // SOLUTION(confinement): find the way to the nearest vortex's middle, and push around it.
    let size = |i: usize, j: usize| vorticity[(i, j)].abs();
    let uphill = Vector2::new(size(i + 1, j) - size(i - 1, j), size(i, j + 1) - size(i, j - 1));
    let Some(inwards) = uphill.try_normalize(0.0) else { return Vector2::zeros() };
    epsilon * vorticity.dx * vorticity[(i, j)] * Vector2::new(inwards.y, -inwards.x)
    // END SOLUTION
}

/// The field a step later, by MacCormack's scheme with its limiter.
///
/// `forwards(&field)` advects any field by one step, and `backwards(&field)` does so with time reversed. Clamp each
/// result to the range of the four `old` samples that `sample` would blend at `departures[(i, j)]`, which may be beyond
/// the grid. See "MacCormack advection".
pub fn maccormack(old: &Field, forwards: Carry, backwards: Carry, departures: &Field<Vector2<f64>>) -> Field {
    // SOLUTION(maccormack): measure the error of a round trip, take half of it off, and limit the result.
    let there = forwards(old);
    let and_back = backwards(&there);
    old.with_values(|i, j| {
        let corrected = there[(i, j)] + 0.5 * (old[(i, j)] - and_back[(i, j)]);
        let source = departures[(i, j)] / old.dx - old.stagger.offset();
        let (a, b) = ((source.x as usize).min(old.columns - 2), (source.y as usize).min(old.rows - 2));
        let corners = old.square(a, b);
        let lowest = corners.into_iter().fold(f64::INFINITY, f64::min);
        corrected.clamp(lowest, corners.into_iter().fold(lowest, f64::max))
    })
    // END SOLUTION
}
