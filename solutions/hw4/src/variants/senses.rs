//! What a boid sees, and what it can afford.

use authoring::Variant;
use given::*;

use crate::rules::steering::{cutoff, sees};

pub fn views() -> Vec<Variant<Rules>> {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("sees", name, nudge, install);
    vec![
        mistake("the whole angle on each side", "`view.angle` runs from one edge of the view to the other.", |r| {
            r.sees = Some(|boid, point, view| {
                let sight = point - boid.position;
                sight.norm() <= view.radius && sight.normalize().dot(&boid.velocity.normalize()) >= view.angle.cos()
            });
        }),
        mistake("no blind spot", "A point can be near enough and still be behind the boid.", |r| {
            r.sees = Some(|boid, point, view| (point - boid.position).norm() <= view.radius);
        }),
        mistake("looking backwards", "The line of sight runs from the boid to the point.", |r| {
            r.sees = Some(|boid, point, view| sees(Motion { velocity: -boid.velocity, ..boid }, point, view));
        }),
        mistake("a squared distance held to the radius", "Square both, or neither.", |r| {
            r.sees = Some(|boid, point, view| sees(boid, point, &View { radius: view.radius.sqrt(), ..*view }));
        }),
        mistake("a velocity taken for a unit vector", "A dot product is a cosine only between unit vectors.", |r| {
            r.sees = Some(|boid, point, view| {
                let sight = point - boid.position;
                sight.norm() <= view.radius && sight.normalize().dot(&boid.velocity) >= (view.angle / 2.0).cos()
            });
        }),
        Variant::correct("sees", "by the angle itself", |r| {
            r.sees = Some(|boid, point, view| {
                let sight = point - boid.position;
                2.0 * boid.velocity.angle(&sight) < view.angle && sight.norm_squared() < view.radius.powi(2)
            });
        }),
    ]
}

pub fn cutoffs() -> Vec<Variant<Rules>> {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("cutoff", name, nudge, install);
    vec![
        mistake("a limit on the sum", "Then a mild urge can cancel an urgent one. Serve them in order.", |r| {
            r.cutoff = Some(|requests, budget| requests.iter().sum::<Vector3<f64>>().cap_magnitude(budget));
        }),
        mistake("a whole budget for each request", "What one request spends is gone for the next.", |r| {
            r.cutoff = Some(|requests, budget| requests.iter().map(|request| request.cap_magnitude(budget)).sum());
        }),
        mistake("dropping the request that does not fit", "It still gets whatever is left.", |r| {
            r.cutoff = Some(|requests, mut budget| {
                let affordable = |request: &&Vector3<f64>| {
                    budget -= request.norm();
                    budget >= 0.0
                };
                requests.iter().take_while(affordable).sum()
            });
        }),
        mistake("the least urgent first", "The first request in the list has the highest priority.", |r| {
            r.cutoff = Some(|requests, budget| cutoff(&requests.iter().rev().copied().collect::<Vec<_>>(), budget));
        }),
        mistake("always spending everything", "The budget is a limit. A boid that wants less takes less.", |r| {
            r.cutoff = Some(|requests, budget| {
                let wanted: f64 = requests.iter().map(Vector3::norm).sum();
                cutoff(requests, budget) * (budget / wanted).max(1.0)
            });
        }),
        Variant::correct("cutoff", "as a fold", |r| {
            r.cutoff = Some(|requests, budget| {
                let grant = |(sum, left): (Vector3<f64>, f64), request: &Vector3<f64>| {
                    (sum + request.cap_magnitude(left), (left - request.norm()).max(0.0))
                };
                requests.iter().fold((Vector3::zeros(), budget), grant).0
            });
        }),
    ]
}
