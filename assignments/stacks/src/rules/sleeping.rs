//! Extra credit: leaving alone what has come to rest.

use given::*;

/// For each body, whether it sleeps in this step.
///
/// `links` are the pairs that touch or are jointed, in any order and either way round. An island is a set of bodies
/// that links join, never by way of a fixed body. It sleeps if each of its bodies has been still for at least `delay`.
/// A fixed body is in no island, and what you return for it is ignored. See "Sleeping".
pub fn asleep(bodies: &[Rest], links: &[(usize, usize)], delay: f64) -> Vec<bool> {
    // TODO(sleeping): find the islands, and keep awake each one that has a restless body.
    todo!("sleeping")
}
