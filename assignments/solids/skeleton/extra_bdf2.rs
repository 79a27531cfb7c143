//! Extra credit: an implicit step of second order.

use given::*;

/// The backward Euler step that gives the same result as a step of BDF2 from `now`.
///
/// `before` is the state one step earlier. Both have the same masses and the same `dt`. See "BDF2".
pub fn bdf2(before: &Step, now: &Step) -> Step {
    // TODO(bdf2): arrange BDF2 as backward Euler from a blend of the two states, with another length of step.
    todo!("bdf2")
}
