use authoring::{Variant, variants};
use given::*;

use crate::rules::{double_pendulum, elastic, single_pendulum};

pub const EULER: &str = "explicit Euler";
pub const EULER_NUDGE: &str = "Which momentum does the second DEL equation move the position with?";
const MOVE_FIRST: &str = "moving first, then applying the force at the new position";
const MOVE_FIRST_NUDGE: &str = "That step is symplectic and earns partial credit, but it comes from another discrete \
    Lagrangian, with U at q_k+1. Where does ours evaluate U?";
const NO_MASS: &str = "the mass left out of the velocity";
const NO_MASS_NUDGE: &str = "p is a momentum. What turns it into a velocity? The default mass of 1 hides this.";
const NO_DT: &str = "dt left out of the impulse";
const NO_DT_NUDGE: &str = "Check the units: what turns a force into a change of momentum?";
const STILL: &str = "returning the state unchanged";
const STILL_NUDGE: &str = "The rule must return the state one step later.";

const UPWARD: (&str, &str) =
    ("gravity's sign reversed", "y is up and `gravity` is positive. The force is minus the gradient of U.");
const NO_REST: (&str, &str) =
    ("the rest length ignored", "A spring pulls in proportion to its stretch, not its length.");

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "single-pendulum", single_pendulum:
        (EULER, EULER_NUDGE) => |b, p, dt| single(Slip::Euler, b, p, dt);
        (MOVE_FIRST, MOVE_FIRST_NUDGE) => |b, p, dt| single(Slip::MoveFirst, b, p, dt);
        (NO_MASS, NO_MASS_NUDGE) => |b, p, dt| single(Slip::NoMass, b, p, dt);
        (NO_DT, NO_DT_NUDGE) => |b, p, dt| single(Slip::NoDtInImpulse, b, p, dt);
        ("dt left out of the move", "Check the units: what turns a velocity into a distance?") =>
            |b, p, dt| single(Slip::NoDtInMove, b, p, dt);
        (STILL, STILL_NUDGE) => |bob, _, _| bob;
        (UPWARD.0, UPWARD.1) => |b, p, dt| single_pendulum::step(b, &Pendulum { gravity: -p.gravity, ..*p }, dt);
        ("the mass left out of the weight", "`gravity` is an acceleration. Differentiate m·g·y.") =>
            |b, p, dt| single_pendulum::step(b, &Pendulum { gravity: p.gravity / p.mass, ..*p }, dt);
        (NO_REST.0, NO_REST.1) => |b, p, dt| single_pendulum::step(b, &Pendulum { rest_length: 0.0, ..*p }, dt);
        ("by component, position first") => by_component;
        ("the spring's direction not of unit length", "The gradient of |q| is q / |q|.") => |b, p, dt| {
            single_pendulum::step(b, &Pendulum { stiffness: p.stiffness * b.position.norm(), ..*p }, dt)
        };
    };
    all.extend(variants! { "double-pendulum", double_pendulum:
        (EULER, EULER_NUDGE) => |b, p, dt| double(Slip::Euler, b, p, dt);
        (MOVE_FIRST, MOVE_FIRST_NUDGE) => |b, p, dt| double(Slip::MoveFirst, b, p, dt);
        (NO_MASS, NO_MASS_NUDGE) => |b, p, dt| double(Slip::NoMass, b, p, dt);
        (NO_DT, NO_DT_NUDGE) => |b, p, dt| double(Slip::NoDtInImpulse, b, p, dt);
        ("dt left out of the move", "Check the units: what turns a velocity into a distance?") =>
            |b, p, dt| double(Slip::NoDtInMove, b, p, dt);
        (UPWARD.0, UPWARD.1) => |b, p, dt| double_pendulum::step(b, &DoublePendulum { gravity: -p.gravity, ..*p }, dt);
        (NO_REST.0, NO_REST.1) => |b, p, dt| {
            let [upper, lower] = [p.upper, p.lower].map(|link| Link { rest_length: 0.0, ..link });
            double_pendulum::step(b, &DoublePendulum { upper, lower, ..*p }, dt)
        };
        (
            "the second spring's pull on the first mass missing",
            "The lower spring's energy depends on both positions. What is its gradient at the first?"
        ) => |b, p, dt| {
            let slack = DoublePendulum { lower: Link { stiffness: 0.0, ..p.lower }, ..*p };
            [double_pendulum::step(b, &slack, dt)[0], double_pendulum::step(b, p, dt)[1]]
        };
        ("through velocities") => through_velocities;
        ("the lower spring measured from the origin", "It runs from the first bob to the second.") => |b, p, dt| {
            let lower = Pendulum { mass: p.lower.mass, stiffness: p.lower.stiffness, rest_length: p.lower.rest_length, gravity: 0.0 };
            let kick = single_pendulum::step(b[1], &lower, dt).momentum - b[1].momentum;
            let kicked = [Bob { momentum: b[0].momentum - kick, ..b[0] }, Bob { momentum: b[1].momentum + kick, ..b[1] }];
            double_pendulum::step(kicked, &DoublePendulum { lower: Link { stiffness: 0.0, ..p.lower }, ..*p }, dt)
        };
        ("the lower spring pulling both bobs the same way", "Its forces on its two ends are opposite.") => |b, p, dt| {
            let pushing = DoublePendulum { lower: Link { stiffness: -p.lower.stiffness, ..p.lower }, ..*p };
            [double_pendulum::step(b, &pushing, dt)[0], double_pendulum::step(b, p, dt)[1]]
        };
        ("the second bob pulled from the first's new position", "D1 L_d needs every force at the same q_k.") => |b, p, dt| {
            let first = double_pendulum::step(b, p, dt)[0];
            [first, double_pendulum::step([first, b[1]], p, dt)[1]]
        };
    });
    all.extend(variants! { "elastic", elastic:
        (EULER, EULER_NUDGE) => |v, m, f, dt| mesh(Slip::Euler, v, m, f, dt);
        (MOVE_FIRST, MOVE_FIRST_NUDGE) => |v, m, f, dt| mesh(Slip::MoveFirst, v, m, f, dt);
        (NO_MASS, NO_MASS_NUDGE) => |v, m, f, dt| mesh(Slip::NoMass, v, m, f, dt);
        (NO_DT, NO_DT_NUDGE) => |v, m, f, dt| mesh(Slip::NoDtInImpulse, v, m, f, dt);
        (STILL, STILL_NUDGE) => |v, _, _, _| v.clone();
        ("the forces negated", "`forces` returns −∇U: the minus sign is already in it.") =>
            |v, m, f, dt| elastic::step(v, m, &|q| f(q).iter().map(|force| -force).collect(), dt);
        ("the forces found again after each vertex moves", "D1 L_d needs every force at the same q_k.") =>
            |v, m, f, dt| {
                (0..v.positions.len()).fold(v.clone(), |mut partly, i| {
                    let stepped = elastic::step(&partly, m, f, dt);
                    (partly.positions[i], partly.momenta[i]) = (stepped.positions[i], stepped.momenta[i]);
                    partly
                })
            };
        ("positions first, with iterators") => |v, mass, forces, dt| {
            let moves = v
                .momenta
                .iter()
                .zip(forces(&v.positions))
                .map(|(p, force)| p * (dt / mass) + force * (dt * dt / mass));
            let (positions, momenta) =
                v.positions.iter().zip(moves).map(|(q, step)| (q + step, step * (mass / dt))).unzip();
            Vertices { positions, momenta }
        };
    });
    all
}

/// A mistake in the scheme rather than the forces, as a change to the result of a correct `step`.
#[derive(Clone, Copy)]
enum Slip {
    Euler,
    MoveFirst,
    NoMass,
    NoDtInImpulse,
    NoDtInMove,
}

fn slipped(slip: Slip, bobs: &[Bob], masses: &[f64], dt: f64, step: impl Fn(&[Bob]) -> Vec<Bob>) -> Vec<Bob> {
    let coast = |(bob, mass): (&Bob, &f64)| Bob { position: bob.position + dt * bob.momentum / *mass, ..*bob };
    let coasted: Vec<_> = bobs.iter().zip(masses).map(coast).collect();
    let stepped = step(if matches!(slip, Slip::MoveFirst) { &coasted } else { bobs });
    let bob = |i: usize| {
        let (Bob { position, momentum: old }, momentum, mass) = (bobs[i], stepped[i].momentum, masses[i]);
        match slip {
            Slip::Euler | Slip::MoveFirst => Bob { position: coasted[i].position, momentum },
            Slip::NoMass => Bob { position: position + dt * momentum, momentum },
            Slip::NoDtInMove => Bob { position: position + momentum / mass, momentum },
            Slip::NoDtInImpulse => {
                let momentum = old + (momentum - old) / dt;
                Bob { position: position + dt * momentum / mass, momentum }
            }
        }
    };
    (0..bobs.len()).map(bob).collect()
}

fn single(slip: Slip, bob: Bob, pendulum: &Pendulum, dt: f64) -> Bob {
    slipped(slip, &[bob], &[pendulum.mass], dt, |bobs| vec![single_pendulum::step(bobs[0], pendulum, dt)])[0]
}

fn double(slip: Slip, bobs: [Bob; 2], pendulum: &DoublePendulum, dt: f64) -> [Bob; 2] {
    let masses = [pendulum.upper.mass, pendulum.lower.mass];
    let next = slipped(slip, &bobs, &masses, dt, |bobs| double_pendulum::step([bobs[0], bobs[1]], pendulum, dt).into());
    [next[0], next[1]]
}

fn mesh(slip: Slip, vertices: &Vertices, mass: f64, forces: Forces, dt: f64) -> Vertices {
    let to_bobs = |v: &Vertices| {
        v.positions.iter().zip(&v.momenta).map(|(&position, &momentum)| Bob { position, momentum }).collect::<Vec<_>>()
    };
    let from_bobs = |bobs: &[Bob]| Vertices {
        positions: bobs.iter().map(|b| b.position).collect(),
        momenta: bobs.iter().map(|b| b.momentum).collect(),
    };
    let masses = vec![mass; vertices.positions.len()];
    from_bobs(&slipped(slip, &to_bobs(vertices), &masses, dt, |bobs| {
        to_bobs(&elastic::step(&from_bobs(bobs), mass, forces, dt))
    }))
}

/// Solves the first DEL equation for the position, and reads the momentum off the second.
fn by_component(bob: Bob, pendulum: &Pendulum, dt: f64) -> Bob {
    let Pendulum { mass, stiffness, rest_length, gravity } = *pendulum;
    let (x, y) = (bob.position.x, bob.position.y);
    let pull = stiffness * (rest_length / x.hypot(y) - 1.0) / mass;
    let position = Vector2::new(
        x + dt * bob.momentum.x / mass + dt * dt * pull * x,
        y + dt * bob.momentum.y / mass + dt * dt * (pull * y - gravity),
    );
    Bob { position, momentum: (position - bob.position) * (mass / dt) }
}

fn through_velocities(bobs: [Bob; 2], pendulum: &DoublePendulum, dt: f64) -> [Bob; 2] {
    let (links, spans) = ([pendulum.upper, pendulum.lower], [bobs[0].position, bobs[1].position - bobs[0].position]);
    let pulls = [0, 1].map(|i| spans[i] * (links[i].stiffness * (links[i].rest_length / spans[i].norm() - 1.0)));
    [(0, pulls[0] - pulls[1]), (1, pulls[1])].map(|(i, force)| {
        let velocity = (bobs[i].momentum + force * dt) / links[i].mass - Vector2::new(0.0, pendulum.gravity * dt);
        Bob { position: bobs[i].position + velocity * dt, momentum: velocity * links[i].mass }
    })
}
