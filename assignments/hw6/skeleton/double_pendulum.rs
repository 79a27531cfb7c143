//! Task 2: a second mass on a second spring.

use given::*;

/// Advances both bobs by one step of `dt` seconds.
///
/// `bobs[0]` hangs from the origin on `pendulum.upper`, and `bobs[1]` hangs from it on `pendulum.lower`. Each link has
/// its own `mass`, `stiffness` and `rest_length`. See "Double spring pendulum".
pub fn step(bobs: [Bob; 2], pendulum: &DoublePendulum, dt: f64) -> [Bob; 2] {
    // TODO(double-pendulum): write the eight update rules, two positions and two momenta in the plane.
    todo!("double-pendulum")
}
