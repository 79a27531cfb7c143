//! Extended position-based dynamics. `dt` is the length of one substep.

use given::*;

/// Where a particle would end the step if it had no constraints, by symplectic Euler. A pinned one stays where it is.
///
/// See "6. Predict, and find the velocity".
pub fn predict(particle: Particle, velocity: Vector3<f64>, acceleration: Vector3<f64>, dt: f64) -> Vector3<f64> {
    // SOLUTION(predict): change the velocity first, and move with the new one.
    if particle.inverse_mass == 0.0 {
        particle.position
    } else {
        particle.position + dt * (velocity + dt * acceleration)
    }
    // END SOLUTION
}

/// The velocity of a particle that began the step at `previous` and, after every constraint, ends it at `position`.
pub fn velocity(previous: Vector3<f64>, position: Vector3<f64>, dt: f64) -> Vector3<f64> {
    // SOLUTION(velocity): the velocity is whatever explains the move.
    let travelled = position - previous;
    travelled / dt
    // END SOLUTION
}

/// Visits the constraint C = |x₀ − x₁| − `rest_length` once. `compliance` is in m/N, and may be 0.
///
/// `lambda` is the multiplier so far in this step; it is negative when the link pulls. Nothing moves if both ends
/// are pinned, or if they are in the same place. See "7. The distance constraint".
pub fn distance(ends: &[Particle; 2], rest_length: f64, compliance: f64, lambda: f64, dt: f64) -> Projection<2> {
    // SOLUTION(distance): find the change in the multiplier, and move each end along its gradient.
    let [w0, w1] = [ends[0].inverse_mass, ends[1].inverse_mass];
    let apart = ends[0].position - ends[1].position;
    let length = apart.norm();
    if length == 0.0 || w0 + w1 == 0.0 {
        return Projection { moves: [Vector3::zeros(); 2], lambda };
    }
    let softness = compliance / (dt * dt);
    // This is the change in the multiplier for each metre of `apart`, which saves a division.
    let share = (rest_length - length - softness * lambda) / ((w0 + w1 + softness) * length);
    Projection { moves: [w0 * share * apart, -w1 * share * apart], lambda: lambda + share * length }
    // END SOLUTION
}

/// Visits the constraint C = |x₀ − 2 x₁ + x₂| on three particles in a row once. The rest is as for `distance`.
///
/// Nothing moves if all three are pinned, or if C is exactly 0. See "8. Bending".
pub fn bending(row: &[Particle; 3], compliance: f64, lambda: f64, dt: f64) -> Projection<3> {
    // SOLUTION(bending): find the three gradients of C, and use them as you did for the distance.
    let [w0, w1, w2] = [row[0].inverse_mass, row[1].inverse_mass, row[2].inverse_mass];
    let bow = row[0].position - 2.0 * row[1].position + row[2].position;
    let (size, mobility) = (bow.norm(), w0 + 4.0 * w1 + w2);
    if size == 0.0 || mobility == 0.0 {
        return Projection { moves: [Vector3::zeros(); 3], lambda };
    }
    let softness = compliance / (dt * dt);
    let change = -(size + softness * lambda) / (mobility + softness);
    let push = change / size * bow;
    Projection { moves: [w0 * push, -2.0 * w1 * push, w2 * push], lambda: lambda + change }
    // END SOLUTION
}

/// Corrects the `position` of a particle that began the step at `previous`, for a `surface` that does not move.
///
/// One that is not behind the surface is left alone. `friction` is Coulomb's coefficient, for sticking and sliding
/// alike. See "9. Contact and friction".
pub fn contact(previous: Vector3<f64>, position: Vector3<f64>, surface: &Plane, friction: f64) -> Vector3<f64> {
    // SOLUTION(contact): push the particle out along the normal, and take back as much of its slip as friction can.
    let depth = (surface.point - position).dot(&surface.normal).max(0.0);
    let travelled = position - previous;
    let slip = travelled - travelled.dot(&surface.normal) * surface.normal;
    position + depth * surface.normal - slip.cap_magnitude(friction * depth)
    // END SOLUTION
}
