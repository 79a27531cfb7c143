//! A round vessel, and flakes that hit each other. See "Extra credit".

use given::*;

/// Whether a ball of `radius`, centred at `position`, has gone into the glass of a hollow globe.
///
/// The globe has a `centre` and a `radius`, and everything outside it is solid. The result means what it does for a
/// wall.
pub fn globe_contact(position: Vector3<f64>, radius: f64, globe: &Globe) -> Option<Contact> {
    // SOLUTION(globe-contact): find how far the ball reaches from the globe's centre.
    let inward = globe.centre - position;
    let depth = inward.norm() + radius - globe.radius;
    if depth > 0.0 { Some(Contact { normal: inward.normalize(), depth }) } else { None }
    // END SOLUTION
}

/// The velocities of two smooth, touching flakes after they collide, in the order `[a, b]`.
///
/// Each has a `position`, a `velocity` and a `mass`. Flakes that are not approaching each other keep their velocities.
pub fn flake_collision(a: &Flake, b: &Flake, restitution: f64) -> [Vector3<f64>; 2] {
    // SOLUTION(flake-collision): give them equal and opposite impulses along the line between their centres.
    let line = b.position - a.position;
    let closing = (a.velocity - b.velocity).dot(&line).max(0.0) / line.norm_squared();
    let impulse_per_masses = (1.0 + restitution) * closing / (a.mass + b.mass) * line;
    [a.velocity - b.mass * impulse_per_masses, b.velocity + a.mass * impulse_per_masses]
    // END SOLUTION
}
