//! How flakes move between collisions, by the student's gravity and one of the student's integrators.

use particles::Element;

use super::{MASS, Method, Params, copied};
use crate::{Motion, Rules};

/// Takes one step. The particle library's loop would give the same numbers, but it is made for any forces and for
/// elements that age, and takes three times as long.
pub fn advance(flakes: &mut [Element], rules: &Rules, params: &Params) {
    // All flakes have the same mass, so one answer serves them all.
    let (weight, drag) = (rules.gravity(MASS, params.gravity), params.drag * MASS);
    let acceleration = |trial: Motion| (weight - trial.velocity * drag) * MASS.recip();
    // Listing these first spares each call of the rule a wait for its argument.
    let starts: Vec<_> = flakes
        .iter()
        .map(|Element { state, .. }| Motion { position: copied(&state.position), velocity: copied(&state.velocity) })
        .collect();
    for (Element { state, .. }, &start) in flakes.iter_mut().zip(&starts) {
        let end = match params.method {
            Method::Euler => rules.euler(start, &acceleration, params.dt),
            Method::Midpoint => rules.midpoint(start, &acceleration, params.dt),
        };
        (state.position, state.velocity) = (copied(&end.position), copied(&end.velocity));
    }
}
