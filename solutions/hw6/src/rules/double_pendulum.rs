//! Task 2: a second mass on a second spring.

use given::*;

/// Advances both bobs by one step of `dt` seconds.
///
/// `bobs[0]` hangs from the origin on `pendulum.upper`, and `bobs[1]` hangs from it on `pendulum.lower`. Each link has
/// its own `mass`, `stiffness` and `rest_length`. See "Double spring pendulum".
pub fn step(bobs: [Bob; 2], pendulum: &DoublePendulum, dt: f64) -> [Bob; 2] {
    // SOLUTION(double-pendulum): write the eight update rules, two positions and two momenta in the plane.
    let tension = |span: Vector2<f64>, link: Link| link.stiffness * (span.norm() - link.rest_length) * span.normalize();
    let upper = tension(bobs[0].position, pendulum.upper);
    let lower = tension(bobs[1].position - bobs[0].position, pendulum.lower);

    let advance = |bob: Bob, springs: Vector2<f64>, mass: f64| {
        let momentum = bob.momentum + dt * (springs - mass * pendulum.gravity * Vector2::y());
        Bob { position: bob.position + dt * momentum / mass, momentum }
    };
    [advance(bobs[0], lower - upper, pendulum.upper.mass), advance(bobs[1], -lower, pendulum.lower.mass)]
    // END SOLUTION
}
