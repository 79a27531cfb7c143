use authoring::{Variant, variants};
use given::*;

use crate::rules::{elastic, extra_implicit};

pub fn variants() -> Vec<Variant<Rules>> {
    variants! { "implicit", implicit:
        ("the explicit step of task 3", "This L_d has U at the midpoint, which is not known yet.") =>
            |v, mass, potential, dt| elastic::step(v, mass, &|q| potential.forces(q), dt);
        ("backward Euler", "That is stable because it loses energy. Where does this L_d evaluate U?") =>
            |v, mass, potential, dt| {
                let twice = extra_implicit::step(v, mass, potential, 2.0 * dt);
                let halfway = |from: &[Vector2<f64>], to: &[Vector2<f64>]| {
                    from.iter().zip(to).map(|(from, to)| from.lerp(to, 0.5)).collect()
                };
                Vertices {
                    positions: halfway(&v.positions, &twice.positions),
                    momenta: halfway(&v.momenta, &twice.momenta),
                }
            };
        ("one Newton step only", "The forces are not linear. Repeat until the step is tiny.") =>
            |v, mass, potential, dt| newton(v, mass, potential, dt, 1, false);
        ("no line search", "A whole Newton step can overshoot for ever. Does yours lower Φ?") =>
            |v, mass, potential, dt| newton(v, mass, potential, dt, 50, false);
        ("a whole step of coasting to the midpoint", "The midpoint is only half of a step away.") =>
            |v, mass, potential, dt| {
                let doubled =
                    Vertices { momenta: v.momenta.iter().map(|momentum| 2.0 * momentum).collect(), ..v.clone() };
                with_momenta_added(extra_implicit::step(&doubled, mass, potential, dt), v)
            };
        ("the mean momentum returned", "The move over the step gives the mean of the old momentum and the new.") =>
            |v, mass, potential, dt| {
                let mut next = with_momenta_added(extra_implicit::step(v, mass, potential, dt), v);
                next.momenta.iter_mut().for_each(|momentum| *momentum /= 2.0);
                next
            };
        ("in the mean velocity, searching on the residual") =>
            |v, mass, potential, dt| newton(v, mass, potential, dt, 200, true);
    }
}

fn with_momenta_added(mut next: Vertices, old: &Vertices) -> Vertices {
    next.momenta.iter_mut().zip(&old.momenta).for_each(|(new, old)| *new += old);
    next
}

/// Solves the first DEL equation for the mean velocity, and takes the momentum from the force.
fn newton(now: &Vertices, mass: f64, potential: &dyn Potential, dt: f64, rounds: usize, search: bool) -> Vertices {
    let each = |value: &dyn Fn(usize) -> Vector2<f64>| (0..now.positions.len()).map(value).collect::<Vec<_>>();
    let after = |time: f64, velocities: &[Vector2<f64>]| each(&|i| now.positions[i] + time * velocities[i]);
    let residual = |velocities: &[Vector2<f64>]| {
        let forces = potential.forces(&after(dt / 2.0, velocities));
        each(&|i| now.momenta[i] + dt / 2.0 * forces[i] - mass * velocities[i])
    };
    let size = |velocities: &[Vector2<f64>]| residual(velocities).iter().map(Vector2::norm_squared).sum::<f64>();
    let (mut velocities, scale) = (each(&|_| Vector2::zeros()), 4.0 / (dt * dt));
    for _ in 0..rounds {
        if size(&velocities) < 1e-18 {
            break;
        }
        let change = potential.solve(&after(dt / 2.0, &velocities), scale * mass, &residual(&velocities));
        let tried = |share: f64| each(&|i| velocities[i] + share * scale * change[i]);
        let mut shares = (0..60).map(|cuts| 0.7f64.powi(cuts));
        velocities = tried(shares.find(|&share| !search || size(&tried(share)) < size(&velocities)).unwrap_or(0.0));
    }
    let forces = potential.forces(&after(dt / 2.0, &velocities));
    Vertices { positions: after(dt, &velocities), momenta: each(&|i| now.momenta[i] + dt * forces[i]) }
}
