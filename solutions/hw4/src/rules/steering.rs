//! Tasks 5 to 9: what a boid sees, and what it does about it. See "The flock".
//!
//! A `Motion` is a `position` and a `velocity`. A boid's velocity is never zero, and no point that it is asked about is
//! at its own position. The scene multiplies each of the three urges by a gain, which makes it an acceleration.

use given::*;

/// Whether a boid sees `point`, which may be another boid or a point of an obstacle.
///
/// It looks along its velocity, as far as `view.radius`. `view.angle` is the whole width of its view, in radians, from
/// one edge to the other: at 2π it sees all round.
pub fn sees(boid: Motion, point: Vector3<f64>, view: &View) -> bool {
    // SOLUTION(sees): test the distance, and the angle from straight ahead.
    let sight = point - boid.position;
    let cos_off_course = sight.dot(&boid.velocity) / (sight.norm_squared() * boid.velocity.norm_squared()).sqrt();
    sight.norm_squared() <= view.radius * view.radius && cos_off_course >= (view.angle / 2.0).cos()
    // END SOLUTION
}

/// Collision avoidance: the sum of a push straight away from each of the `threats` that is nearer than `range`.
///
/// A push is zero at that range, 1 at half of it, 2 at a third, and so on: a linear function of 1 / distance.
pub fn avoidance(boid: Motion, threats: &[Vector3<f64>], range: f64) -> Vector3<f64> {
    // SOLUTION(avoidance): add up the pushes.
    let mut pushes = Vector3::zeros();
    for threat in threats {
        let away = boid.position - threat;
        if away.norm_squared() < range * range {
            pushes += (range / away.norm() - 1.0) * away.normalize();
        }
    }
    pushes
    // END SOLUTION
}

/// Velocity matching: the change that would give the boid its neighbours' mean velocity. Zero if it has none.
pub fn matching(boid: Motion, neighbours: &[Motion]) -> Vector3<f64> {
    // SOLUTION(matching): compare the neighbours' velocities with the boid's own.
    let differences: Vector3<f64> = neighbours.iter().map(|other| other.velocity - boid.velocity).sum();
    differences / neighbours.len().max(1) as f64
    // END SOLUTION
}

/// Flock centring: the move that would put the boid at its neighbours' mean position. Zero if it has none.
pub fn centring(boid: Motion, neighbours: &[Motion]) -> Vector3<f64> {
    // SOLUTION(centring): compare the neighbours' positions with the boid's own.
    let separations: Vector3<f64> = neighbours.iter().map(|other| other.position - boid.position).sum();
    separations / neighbours.len().max(1) as f64
    // END SOLUTION
}

/// The energy cutoff: the acceleration of a boid that can spend only `budget` m/s² on its `requests`.
///
/// They come most urgent first, and each costs its own length. The first that the boid cannot afford is shortened to
/// what is left, and the rest get nothing. A request, or the budget, may be zero.
pub fn cutoff(requests: &[Vector3<f64>], budget: f64) -> Vector3<f64> {
    // SOLUTION(cutoff): grant the requests in order, and keep count of what is left.
    let (mut granted, mut unspent) = (Vector3::zeros(), budget);
    for request in requests {
        if request.norm() > unspent {
            return granted + unspent * request.normalize();
        }
        granted += request;
        unspent -= request.norm();
    }
    granted
    // END SOLUTION
}
