//! Extra credit: the double pendulum in space.

use given::*;

/// Task 2 again, with positions and momenta in three dimensions. y is still up. See "A pendulum in space".
pub fn step(bobs: [Bob3d; 2], pendulum: &DoublePendulum, dt: f64) -> [Bob3d; 2] {
    // TODO(double-pendulum-3d): write the twelve update rules.
    todo!("double-pendulum-3d")
}
