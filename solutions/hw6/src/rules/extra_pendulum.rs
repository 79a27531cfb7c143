//! Extra credit: the double pendulum in space.

use given::*;

/// Task 2 again, with positions and momenta in three dimensions. y is still up. See "A pendulum in space".
pub fn step(bobs: [Bob3d; 2], pendulum: &DoublePendulum, dt: f64) -> [Bob3d; 2] {
    // SOLUTION(double-pendulum-3d): write the twelve update rules.
    let tension = |span: Vector3<f64>, link: Link| link.stiffness * (span.norm() - link.rest_length) * span.normalize();
    let upper = tension(bobs[0].position, pendulum.upper);
    let lower = tension(bobs[1].position - bobs[0].position, pendulum.lower);

    let advance = |bob: Bob3d, springs: Vector3<f64>, mass: f64| {
        let momentum = bob.momentum + dt * (springs - mass * pendulum.gravity * Vector3::y());
        Bob3d { position: bob.position + dt * momentum / mass, momentum }
    };
    [advance(bobs[0], lower - upper, pendulum.upper.mass), advance(bobs[1], -lower, pendulum.lower.mass)]
    // END SOLUTION
}
