use authoring::{Variant, variants};
use given::nalgebra::{DMatrix, Matrix2};
use given::*;

use super::dynamics::{EULER, EULER_NUDGE};
use crate::rules::{extra_floor, extra_guard, extra_pendulum, extra_stability};

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "double-pendulum-3d", double_pendulum_3d:
        (EULER, EULER_NUDGE) => |bobs, pendulum, dt| {
            let next = extra_pendulum::step(bobs, pendulum, dt);
            [(0, pendulum.upper.mass), (1, pendulum.lower.mass)]
                .map(|(i, mass)| Bob3d { position: bobs[i].position + dt * bobs[i].momentum / mass, ..next[i] })
        };
        ("gravity along z", "The new axis is level. Which one is up?") => |bobs, pendulum, dt| {
            let swap = |bob: Bob3d| Bob3d { position: bob.position.xzy(), momentum: bob.momentum.xzy() };
            extra_pendulum::step(bobs.map(swap), pendulum, dt).map(swap)
        };
        ("a spring at a time") => |mut bobs, pendulum, dt| {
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
        };
    };
    all.extend(variants! { "floor", floor:
        ("the vertex lifted with its momentum unchanged", "Whatever moved it was an impulse.") =>
            |vertex, m, mu, dt| Bob { momentum: vertex.momentum, ..extra_floor::contact(vertex, m, mu, dt) };
        ("friction that always stops the vertex", "Coulomb's law puts a limit on it.") =>
            |vertex, m, mu, dt| extra_floor::contact(vertex, m, 1e9 * mu, dt);
        ("friction always at its limit", "Friction can stop a vertex, but never sends it back.") =>
            |vertex, mass, friction, dt| {
                let fast = Vector2::new(100.0 * vertex.momentum.x, 0.0);
                let next = extra_floor::contact(Bob { momentum: vertex.momentum + fast, ..vertex }, mass, friction, dt);
                Bob { momentum: next.momentum - fast, ..next }
            };
        ("by cases, in velocities") => |Bob { position, momentum }, mass, friction, dt| {
            if position.y >= 0.0 {
                return Bob { position, momentum };
            }
            let (velocity, rise) = (momentum / mass, -position.y / dt);
            let slowing = velocity.x.signum() * velocity.x.abs().min(friction * rise);
            let momentum = mass * Vector2::new(velocity.x - slowing, velocity.y + rise);
            Bob { position: Vector2::new(position.x - dt * slowing, 0.0), momentum }
        };
        ("the impulse found from the momentum", "It is the depth that says how much the step must be corrected.") =>
            |vertex, mass, friction, dt| {
                let depth = if vertex.position.y < 0.0 { -dt * vertex.momentum.y / mass } else { 0.0 };
                let shift = Vector2::new(0.0, vertex.position.y + depth);
                let next =
                    extra_floor::contact(Bob { position: vertex.position - shift, ..vertex }, mass, friction, dt);
                Bob { position: next.position + shift, ..next }
            };
    });
    all.extend(variants! { "damping", damping:
        ("every momentum scaled down", "That is air drag, and would slow the fall too.") =>
            |vertices, keep| towards(vertices, keep, |_| Vector2::zeros());
        ("the turn damped too", "A rigid motion is a drift and a turn.") =>
            |v, keep| towards(v, keep, |_| v.momenta.iter().sum::<Vector2<f64>>() / v.momenta.len() as f64);
        ("`keep` taken as the share to remove", "With `keep` = 1 nothing should change.") =>
            |vertices, keep| extra_floor::damp(vertices, 1.0 - keep);
        ("by least squares") => |vertices, keep| {
            let modes = |q: Vector2<f64>| nalgebra::Matrix2x3::new(1.0, 0.0, -q.y, 0.0, 1.0, q.x);
            let normal: nalgebra::Matrix3<f64> =
                vertices.positions.iter().map(|&q| modes(q).tr_mul(&modes(q))).sum();
            let totals = vertices.positions.iter().zip(&vertices.momenta).map(|(&q, p)| modes(q).tr_mul(p));
            let fit = normal.try_inverse().unwrap_or_default() * totals.sum::<Vector3<f64>>();
            towards(vertices, keep, |q| modes(q) * fit)
        };
        ("the turn measured about the origin", "Each arm runs from the centre of mass.") =>
            |vertices, keep| with_arms(vertices, keep, Vector2::zeros(), |arm| arm.norm_squared());
        ("a moment of inertia with its distances not squared", "Check the units of your rate of turn.") =>
            |v, keep| {
                with_arms(v, keep, v.positions.iter().sum::<Vector2<f64>>() / v.positions.len() as f64, |arm| {
                    arm.norm()
                })
            };
        ("the total momentum taken for each vertex's", "Every vertex has its share of the whole.") =>
            |v, keep| {
                let extra =
                    (1.0 - keep) * (1.0 - 1.0 / v.momenta.len() as f64) * v.momenta.iter().sum::<Vector2<f64>>();
                let mut damped = extra_floor::damp(v, keep);
                damped.momenta.iter_mut().for_each(|momentum| *momentum += extra);
                damped
            };
        ("the drift damped too", "The rigid motion is a drift and a turn.") =>
            |v, keep| {
                let lost = (1.0 - keep) * v.momenta.iter().sum::<Vector2<f64>>() / v.momenta.len() as f64;
                Vertices {
                    momenta: extra_floor::damp(v, keep).momenta.iter().map(|own| own - lost).collect(),
                    ..v.clone()
                }
            };
    });
    all.extend(variants! { "drag-guard", drag_guard:
        ("the half left out of the area", "A cross product gives the parallelogram.") => |from, to, faces| {
            let halved = faces.iter().map(|face| Face { least_area: face.least_area / 2.0, ..*face });
            let squeezed = faces.iter().filter(|face| twice_area(from, face) < 2.0 * face.least_area);
            extra_guard::limit(from, to, &halved.chain(squeezed.copied()).collect::<Vec<_>>())
        };
        ("a drag refused whole", "The vertex should go as far as it may.") => |from, to, faces| {
            if faces.iter().all(|face| twice_area(to, face) >= 2.0 * face.least_area) { to } else { from }
        };
        ("a squeezed face that holds the vertex fast", "Moving so that it grows is allowed.") => |from, to, faces| {
            let is_stuck = faces.iter().any(|face| twice_area(from, face) < 2.0 * face.least_area);
            if is_stuck { from } else { extra_guard::limit(from, to, faces) }
        };
        ("by bisection") => |from, to, faces| {
            let fits = |at| faces.iter().all(|f| twice_area(at, f) >= twice_area(from, f).min(2.0 * f.least_area));
            let halve = |(good, bad): (Vector2<f64>, Vector2<f64>), _| {
                let middle = (good + bad) / 2.0;
                if fits(middle) { (middle, bad) } else { (good, middle) }
            };
            (0..70).fold((from, to), halve).0
        };
        ("a share of the way that can be negative",
            "A face that is too small already may stop the vertex, but not push it back.") =>
            |from, to, faces| {
                let lost = |face: &Face| twice_area(from, face) - twice_area(to, face);
                let shares = faces.iter().filter(|face| lost(face) > 0.0);
                from.lerp(
                    &to,
                    shares
                        .map(|face| (twice_area(from, face) - 2.0 * face.least_area) / lost(face))
                        .fold(1.0, f64::min),
                )
            };
    });
    all.extend(variants! { "stable-step", stable_step:
        ("the mass left out", "Heavier vertices swing more slowly.") =>
            |k, guess, _, rounds| extra_stability::longest_step(k, guess, 1.0, rounds);
        ("the square root left out", "The eigenvalue over the mass is ω², not ω.") =>
            |k, guess, m, rounds| extra_stability::longest_step(k, guess, m, rounds).powi(2) / 2.0;
        ("one round only", "The guess is a mixture of all the modes. Keep multiplying.") =>
            |k, guess, mass, _| extra_stability::longest_step(k, guess, mass, 1);
        ("from the whole matrix") => |stiffness, guess, mass, _| {
            let size = 2 * guess.len();
            let unit = |at: usize| (0..guess.len()).map(|i| Vector2::ith(at % 2, f64::from(i == at / 2))).collect();
            let columns = (0..size).map(unit).flat_map(|unit: Vec<_>| stiffness(&unit)).flat_map(<[f64; 2]>::from);
            (4.0 * mass / DMatrix::from_iterator(size, size, columns).symmetric_eigenvalues().max()).sqrt()
        };
    });
    all
}

fn towards(vertices: &Vertices, keep: f64, rigid: impl Fn(Vector2<f64>) -> Vector2<f64>) -> Vertices {
    let blend = |(position, momentum): (&Vector2<f64>, &Vector2<f64>)| rigid(*position).lerp(momentum, keep);
    Vertices { momenta: vertices.positions.iter().zip(&vertices.momenta).map(blend).collect(), ..vertices.clone() }
}

fn twice_area(corner: Vector2<f64>, face: &Face) -> f64 {
    Matrix2::from_columns(&[face.a - corner, face.b - corner]).determinant()
}

/// Damping whose arms run from `centre`, and each add `moment(arm)` to the moment of inertia.
fn with_arms(vertices: &Vertices, keep: f64, centre: Vector2<f64>, moment: fn(Vector2<f64>) -> f64) -> Vertices {
    let arms = || vertices.positions.iter().map(|position| position - centre);
    let spin: f64 = arms().zip(&vertices.momenta).map(|(arm, momentum)| arm.perp(momentum)).sum();
    let turn = spin / arms().map(moment).sum::<f64>();
    let drift = vertices.momenta.iter().sum::<Vector2<f64>>() / vertices.momenta.len() as f64;
    towards(vertices, keep, |at| drift + turn * Vector2::new(centre.y - at.y, at.x - centre.x))
}
