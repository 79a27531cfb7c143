//! How flakes move between collisions, by the student's gravity and one of the student's integrators.

use particles::Element;

use super::{MASS, MAX_FEW, Method, Params, copied};
use crate::{Motion, Rules};

/// Takes one step. The particle library's loop would give the same numbers, but it is made for any forces and for
/// elements that age, and takes much longer.
pub fn advance(flakes: &mut [Element], rules: &Rules, params: &Params) {
    let drag = params.drag * MASS;
    let crowd_weight = (params.count > MAX_FEW).then(|| rules.gravity(MASS, params.gravity));
    // Listing these first spares each call of the integrator a wait for its argument.
    let starts: Vec<_> = flakes
        .iter()
        .map(|Element { state, .. }| Motion { position: copied(&state.position), velocity: copied(&state.velocity) })
        .collect();
    for (Element { state, .. }, &start) in flakes.iter_mut().zip(&starts) {
        let weight = crowd_weight.unwrap_or_else(|| rules.gravity(MASS, params.gravity));
        let acceleration = |trial: Motion| (weight - trial.velocity * drag) * MASS.recip();
        let end = match params.method {
            Method::Euler => rules.euler(start, &acceleration, params.dt),
            Method::Midpoint => rules.midpoint(start, &acceleration, params.dt),
        };
        (state.position, state.velocity) = (copied(&end.position), copied(&end.velocity));
    }
}
