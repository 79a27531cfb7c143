use authoring::Variant;
use given::nalgebra::{DMatrix, Matrix2};
use given::*;

use super::dynamics::{EULER, EULER_NUDGE};
use crate::rules::{extra_floor, extra_guard, extra_pendulum, extra_stability};

pub fn all() -> Vec<Variant<Rules>> {
    [pendulum(), floor(), damping(), guard(), stability()].into_iter().flatten().collect()
}

fn pendulum() -> Vec<Variant<Rules>> {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("double-pendulum-3d", name, nudge, install);
    vec![
        mistake(EULER, EULER_NUDGE, |r| {
            r.double_pendulum_3d = Some(|bobs, pendulum, dt| {
                let next = extra_pendulum::step(bobs, pendulum, dt);
                [(0, pendulum.upper.mass), (1, pendulum.lower.mass)]
                    .map(|(i, mass)| Bob3d { position: bobs[i].position + dt * bobs[i].momentum / mass, ..next[i] })
            });
        }),
        mistake("gravity along z", "The new axis is level. Which one is up?", |r| {
            r.double_pendulum_3d = Some(|bobs, pendulum, dt| {
                let swap = |bob: Bob3d| Bob3d { position: bob.position.xzy(), momentum: bob.momentum.xzy() };
                extra_pendulum::step(bobs.map(swap), pendulum, dt).map(swap)
            });
        }),
        Variant::correct("double-pendulum-3d", "a spring at a time", |r| {
            r.double_pendulum_3d = Some(|mut bobs, pendulum, dt| {
                let links = [pendulum.upper, pendulum.lower];
                let spans = [bobs[0].position, bobs[1].position - bobs[0].position];
                let kicks = [0, 1]
                    .map(|i| spans[i] * (dt * links[i].stiffness * (1.0 - links[i].rest_length / spans[i].norm())));
                bobs[0].momentum += kicks[1];
                for (i, bob) in bobs.iter_mut().enumerate() {
                    bob.momentum -= kicks[i] + Vector3::new(0.0, dt * links[i].mass * pendulum.gravity, 0.0);
                    bob.position += bob.momentum * (dt / links[i].mass);
                }
                bobs
            });
        }),
    ]
}

fn floor() -> Vec<Variant<Rules>> {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("floor", name, nudge, install);
    vec![
        mistake("the vertex lifted with its momentum unchanged", "Whatever moved it was an impulse.", |r| {
            r.floor =
                Some(|vertex, m, mu, dt| Bob { momentum: vertex.momentum, ..extra_floor::contact(vertex, m, mu, dt) });
        }),
        mistake("friction that always stops the vertex", "Coulomb's law puts a limit on it.", |r| {
            r.floor = Some(|vertex, m, mu, dt| extra_floor::contact(vertex, m, 1e9 * mu, dt));
        }),
        mistake("friction always at its limit", "Friction can stop a vertex, but never sends it back.", |r| {
            r.floor = Some(|vertex, mass, friction, dt| {
                let fast = Vector2::new(100.0 * vertex.momentum.x, 0.0);
                let next = extra_floor::contact(Bob { momentum: vertex.momentum + fast, ..vertex }, mass, friction, dt);
                Bob { momentum: next.momentum - fast, ..next }
            });
        }),
        Variant::correct("floor", "by cases, in velocities", |r| {
            r.floor = Some(|Bob { position, momentum }, mass, friction, dt| {
                if position.y >= 0.0 {
                    return Bob { position, momentum };
                }
                let (velocity, rise) = (momentum / mass, -position.y / dt);
                let slowing = velocity.x.signum() * velocity.x.abs().min(friction * rise);
                let momentum = mass * Vector2::new(velocity.x - slowing, velocity.y + rise);
                Bob { position: Vector2::new(position.x - dt * slowing, 0.0), momentum }
            });
        }),
    ]
}

fn damping() -> Vec<Variant<Rules>> {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("damping", name, nudge, install);
    fn towards(vertices: &Vertices, keep: f64, rigid: impl Fn(Vector2<f64>) -> Vector2<f64>) -> Vertices {
        let blend = |(position, momentum): (&Vector2<f64>, &Vector2<f64>)| rigid(*position).lerp(momentum, keep);
        Vertices { momenta: vertices.positions.iter().zip(&vertices.momenta).map(blend).collect(), ..vertices.clone() }
    }
    vec![
        mistake("every momentum scaled down", "That is air drag, and would slow the fall too.", |r| {
            r.damping = Some(|vertices, keep| towards(vertices, keep, |_| Vector2::zeros()));
        }),
        mistake("the turn damped too", "A rigid motion is a drift and a turn.", |r| {
            r.damping =
                Some(|v, keep| towards(v, keep, |_| v.momenta.iter().sum::<Vector2<f64>>() / v.momenta.len() as f64));
        }),
        mistake("`keep` taken as the share to remove", "With `keep` = 1 nothing should change.", |r| {
            r.damping = Some(|vertices, keep| extra_floor::damp(vertices, 1.0 - keep));
        }),
        Variant::correct("damping", "by least squares", |r| {
            r.damping = Some(|vertices, keep| {
                let modes = |q: Vector2<f64>| nalgebra::Matrix2x3::new(1.0, 0.0, -q.y, 0.0, 1.0, q.x);
                let normal: nalgebra::Matrix3<f64> =
                    vertices.positions.iter().map(|&q| modes(q).tr_mul(&modes(q))).sum();
                let totals = vertices.positions.iter().zip(&vertices.momenta).map(|(&q, p)| modes(q).tr_mul(p));
                let fit = normal.try_inverse().unwrap_or_default() * totals.sum::<Vector3<f64>>();
                towards(vertices, keep, |q| modes(q) * fit)
            });
        }),
    ]
}

fn guard() -> Vec<Variant<Rules>> {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("drag-guard", name, nudge, install);
    fn twice_area(corner: Vector2<f64>, face: &Face) -> f64 {
        Matrix2::from_columns(&[face.a - corner, face.b - corner]).determinant()
    }
    vec![
        mistake("the half left out of the area", "A cross product gives the parallelogram.", |r| {
            r.drag_guard = Some(|from, to, faces| {
                let halved = faces.iter().map(|face| Face { least_area: face.least_area / 2.0, ..*face });
                let squeezed = faces.iter().filter(|face| twice_area(from, face) < 2.0 * face.least_area);
                extra_guard::limit(from, to, &halved.chain(squeezed.copied()).collect::<Vec<_>>())
            });
        }),
        mistake("a drag refused whole", "The vertex should go as far as it may.", |r| {
            r.drag_guard =
                Some(
                    |from, to, faces| {
                        if faces.iter().all(|face| twice_area(to, face) >= 2.0 * face.least_area) { to } else { from }
                    },
                );
        }),
        mistake("a squeezed face that holds the vertex fast", "Moving so that it grows is allowed.", |r| {
            r.drag_guard = Some(|from, to, faces| {
                let is_stuck = faces.iter().any(|face| twice_area(from, face) < 2.0 * face.least_area);
                if is_stuck { from } else { extra_guard::limit(from, to, faces) }
            });
        }),
        Variant::correct("drag-guard", "by bisection", |r| {
            r.drag_guard = Some(|from, to, faces| {
                let fits = |at| faces.iter().all(|f| twice_area(at, f) >= twice_area(from, f).min(2.0 * f.least_area));
                let halve = |(good, bad): (Vector2<f64>, Vector2<f64>), _| {
                    let middle = (good + bad) / 2.0;
                    if fits(middle) { (middle, bad) } else { (good, middle) }
                };
                (0..70).fold((from, to), halve).0
            });
        }),
    ]
}

fn stability() -> Vec<Variant<Rules>> {
    let mistake = |name, nudge, install| Variant::<Rules>::mistake("stable-step", name, nudge, install);
    vec![
        mistake("the mass left out", "Heavier vertices swing more slowly.", |r| {
            r.stable_step = Some(|k, guess, _, rounds| extra_stability::longest_step(k, guess, 1.0, rounds));
        }),
        mistake("the square root left out", "The eigenvalue over the mass is ω², not ω.", |r| {
            r.stable_step =
                Some(|k, guess, m, rounds| extra_stability::longest_step(k, guess, m, rounds).powi(2) / 2.0);
        }),
        mistake("one round only", "The guess is a mixture of all the modes. Keep multiplying.", |r| {
            r.stable_step = Some(|k, guess, mass, _| extra_stability::longest_step(k, guess, mass, 1));
        }),
        Variant::correct("stable-step", "from the whole matrix", |r| {
            r.stable_step = Some(|stiffness, guess, mass, _| {
                let size = 2 * guess.len();
                let unit = |at: usize| (0..guess.len()).map(|i| Vector2::ith(at % 2, f64::from(i == at / 2))).collect();
                let columns = (0..size).map(unit).flat_map(|unit: Vec<_>| stiffness(&unit)).flat_map(<[f64; 2]>::from);
                (4.0 * mass / DMatrix::from_iterator(size, size, columns).symmetric_eigenvalues().max()).sqrt()
            });
        }),
    ]
}
