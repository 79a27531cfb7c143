//! What a boid sees, and what it can afford.

use authoring::{Variant, variants};
use given::*;

use crate::rules::steering::{cutoff, sees};

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "sees", sees:
        ("the whole angle on each side", "`view.angle` runs from one edge of the view to the other.") =>
            |boid, point, view| {
                let sight = point - boid.position;
                sight.norm() <= view.radius && sight.normalize().dot(&boid.velocity.normalize()) >= view.angle.cos()
            };
        ("no blind spot", "A point can be near enough and still be behind the boid.") =>
            |boid, point, view| (point - boid.position).norm() <= view.radius;
        ("looking backwards", "The line of sight runs from the boid to the point.") =>
            |boid, point, view| sees(Motion { velocity: -boid.velocity, ..boid }, point, view);
        ("a squared distance held to the radius", "Square both, or neither.") =>
            |boid, point, view| sees(boid, point, &View { radius: view.radius.sqrt(), ..*view });
        ("a dot product taken for a cosine", "A dot product is a cosine only between unit vectors.") =>
            |boid, point, view| {
                let sight = point - boid.position;
                sight.norm() <= view.radius && sight.normalize().dot(&boid.velocity) >= (view.angle / 2.0).cos()
            };
        ("by the angle itself") => |boid, point, view| {
            let sight = point - boid.position;
            2.0 * boid.velocity.angle(&sight) < view.angle && sight.norm_squared() < view.radius.powi(2)
        };
        ("the whole angle as the limit", "`view.angle` runs from one edge of the view to the other.") =>
            |boid, point, view| {
                let sight = point - boid.position;
                sight.norm() <= view.radius && sight.angle(&boid.velocity) <= view.angle
            };
        ("no limit to the distance", "A point straight ahead can still be too far away.") =>
            |boid, point, view| sees(boid, point, &View { radius: f64::INFINITY, ..*view });
        ("the cosine compared the wrong way", "A smaller angle has a larger cosine.") => |boid, point, view| {
            let sight = point - boid.position;
            sight.norm() <= view.radius && sight.angle(&boid.velocity) > view.angle / 2.0
        };
        ("a cosine compared with an angle", "Compare two angles, or two cosines.") =>
            |boid, point, view| {
                within(boid, point, view, |sight, nose| sight.normalize().dot(&nose) >= view.angle / 2.0)
            };
        ("a line of sight that is not of unit length",
            "A dot product is a cosine only if both vectors have length 1.") =>
            |boid, point, view| within(boid, point, view, |sight, nose| sight.dot(&nose) >= (view.angle / 2.0).cos());
        ("the distance compared the wrong way", "A boid sees what is nearer than `view.radius`.") =>
            |boid, point, view| {
                let is_far = point.metric_distance(&boid.position) > view.radius;
                is_far && sees(boid, point, &View { radius: f64::INFINITY, ..*view })
            };
    };
    all.extend(variants! { "cutoff", cutoff:
        ("a limit on the sum", "Then a mild urge can cancel an urgent one. Serve them in order.") =>
            |requests, budget| requests.iter().sum::<Vector3<f64>>().cap_magnitude(budget);
        ("a whole budget for each request", "What one request spends is gone for the next.") =>
            |requests, budget| requests.iter().map(|request| request.cap_magnitude(budget)).sum();
        ("dropping the request that does not fit", "It still gets whatever is left.") => |requests, mut budget| {
            let affordable = |request: &&Vector3<f64>| {
                budget -= request.norm();
                budget >= 0.0
            };
            requests.iter().take_while(affordable).sum()
        };
        ("the least urgent first", "The first request in the list has the highest priority.") =>
            |requests, budget| cutoff(&requests.iter().rev().copied().collect::<Vec<_>>(), budget);
        ("always spending everything", "The budget is a limit. A boid that wants less takes less.") =>
            |requests, budget| {
                let wanted: f64 = requests.iter().map(Vector3::norm).sum();
                cutoff(requests, budget) * (budget / wanted).max(1.0)
            };
        ("as a fold") => |requests, budget| {
            let grant = |(sum, left): (Vector3<f64>, f64), request: &Vector3<f64>| {
                (sum + request.cap_magnitude(left), (left - request.norm()).max(0.0))
            };
            requests.iter().fold((Vector3::zeros(), budget), grant).0
        };
        ("the length of the sum taken as what is spent", "Requests that cancel still cost their full lengths.") =>
            |requests, budget| {
                let mut granted: Vector3<f64> = Vector3::zeros();
                for request in requests {
                    granted += request.cap_magnitude((budget - granted.norm()).max(0.0));
                }
                granted
            };
        ("the request that does not fit granted whole", "It must be shortened to what is left.") => |requests, mut budget| {
            let has_some_left = |request: &&Vector3<f64>| {
                let had_some = budget > 0.0;
                budget -= request.norm();
                had_some
            };
            requests.iter().take_while(has_some_left).sum()
        };
        ("dividing by a length of zero", "An empty request has no direction.") =>
            |requests, budget| cutoff(requests, budget) * requests.iter().map(|request| request.normalize().norm()).product::<f64>();
        ("what was left is spent again", "A request that is shortened uses up the budget, so the rest get nothing.") =>
            |requests, budget| {
                spending(requests, budget, |left, request| left - request.norm() * f64::from(request.norm() <= left))
            };
        ("the earlier requests lost", "The request that is shortened is added to those that were granted.") =>
            |requests, budget| {
                let fits = |count: &usize| requests[..*count].iter().map(Vector3::norm).sum::<f64>() <= budget;
                let whole = (1..=requests.len()).take_while(fits).count();
                cutoff(requests, budget) - cutoff(&requests[..whole], budget) * f64::from(whole < requests.len())
            };
        ("a request paid for before it is shortened", "It is shortened to what was left before it.") =>
            |requests, budget| {
                let mut left = budget;
                let Some(last) = requests.iter().find(|request| {
                    left -= request.norm();
                    left < 0.0
                }) else {
                    return cutoff(requests, budget);
                };
                cutoff(requests, budget) - last
            };
    });
    all
}

/// Whether the point is near enough, and passes a `test` of the line of sight and the unit vector ahead.
fn within(boid: Motion, point: Vector3<f64>, view: &View, test: impl Fn(Vector3<f64>, Vector3<f64>) -> bool) -> bool {
    let sight = point - boid.position;
    sight.norm() <= view.radius && test(sight, boid.velocity.normalize())
}

/// Grants each request in turn, as far as what is left allows. `left_after(left, request)` is what remains then.
fn spending(requests: &[Vector3<f64>], budget: f64, left_after: fn(f64, &Vector3<f64>) -> f64) -> Vector3<f64> {
    let grant = |(sum, left): (Vector3<f64>, f64), request: &Vector3<f64>| {
        (sum + request.cap_magnitude(left), left_after(left, request).max(0.0))
    };
    requests.iter().fold((Vector3::zeros(), budget), grant).0
}
