use authoring::{Variant, variants};
use given::*;

use crate::rules::gravity::gravity as weight;
use crate::rules::integrators;

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "gravity", gravity:
        ("gravity that points up", "`g` is a magnitude, and y is up. The sign is yours to supply.") =>
            |mass, g| -weight(mass, g);
        ("an acceleration, not a force", "Heavy and light fall alike, but do they weigh the same?") =>
            |_, g| weight(1.0, g);
        ("9.8 in place of g", "The scenes let you change gravity. Use the `g` that you are given.") =>
            |mass, _| weight(mass, 9.8);
        ("gravity along z", "In this course, y is up.") => |mass, g| weight(mass, g).xzy();
        ("by scaling an axis") => |mass, g| -Vector3::y() * g * mass;
    };
    all.extend(variants! { "euler", euler:
        (
            "symplectic Euler",
            "A good method, but another one. Which velocity does explicit Euler move the position with?"
        ) => |m, a, dt| moved(m, m.velocity + a(m) * dt, a(m), dt);
        (
            "the acceleration taken after moving",
            "Both derivatives belong to the state at the start. Had you changed `motion` before you asked?"
        ) => |m, a, dt| moved(m, m.velocity, a(moved(m, m.velocity, Vector3::zeros(), dt)), dt);
        (
            "an extra ½ a dt² in the position",
            "That is the formula for constant acceleration. Euler keeps only the terms of first order in dt."
        ) => |m, a, dt| moved(m, m.velocity + a(m) * (dt / 2.0), a(m), dt);
        ("a change of velocity without dt", "Check the units: can an acceleration be added to a velocity?") =>
            |m, a, dt| moved(m, m.velocity, a(m) / dt, dt);
        ("in place") => |mut motion, acceleration, dt| {
            let change = acceleration(motion) * dt;
            motion.position.axpy(dt, &motion.velocity, 1.0);
            motion.velocity += change;
            motion
        };
    });
    all.extend(variants! { "midpoint", midpoint:
        ("two half steps of Euler", "The half step is only a look ahead. Where does the real step start?") =>
            |m, a, dt| integrators::euler(integrators::euler(m, a, dt / 2.0), a, dt / 2.0);
        ("a full step from the middle", "That covers one and a half steps. Start again from `motion`.") =>
            |m, a, dt| integrators::euler(integrators::euler(m, a, dt / 2.0), a, dt);
        ("a trial step of all of dt", "How far into the step is the derivative meant to be sampled?") => |m, a, dt| {
            let end = integrators::euler(m, a, dt);
            moved(m, end.velocity, a(end), dt)
        };
        (
            "the starting acceleration used throughout",
            "That is exact for gravity alone. With drag or a spring, the acceleration is different in the middle."
        ) => |m, a, dt| moved(m, m.velocity + a(m) * (dt / 2.0), a(m), dt);
        (
            "a middle state with the old position",
            "The acceleration may depend on the position too. Move both parts of the state half a step."
        ) => |m, a, dt| {
            let middle = moved(m, Vector3::zeros(), a(m), dt / 2.0);
            moved(m, middle.velocity, a(middle), dt)
        };
        (
            "Heun's method",
            "Averaging the derivatives at the two ends is also second order, but it is not the derivative in the middle."
        ) => |m, a, dt| {
            let end = integrators::euler(m, a, dt);
            moved(m, (m.velocity + end.velocity) / 2.0, (a(m) + a(end)) / 2.0, dt)
        };
        ("with the position written out") => |m, a, dt| {
            let middle = moved(m, m.velocity, a(m), dt / 2.0);
            let position = m.position + m.velocity * dt + a(m) * (dt * dt / 2.0);
            Motion { position, velocity: m.velocity + a(middle) * dt }
        };
        ("a middle state with the old velocity", "The acceleration may depend on the velocity too.") => |m, a, dt| {
            let middle = moved(m, m.velocity, a(m), dt / 2.0);
            moved(m, middle.velocity, a(Motion { velocity: m.velocity, ..middle }), dt)
        };
        ("the position moved at the starting velocity", "The position has a derivative in the middle too.") =>
            |m, a, dt| moved(m, m.velocity, a(moved(m, m.velocity, a(m), dt / 2.0)), dt);
        ("the position moved at the final velocity", "Which of your velocities belongs to the middle of the step?") =>
            |m, a, dt| {
                let in_middle = a(moved(m, m.velocity, a(m), dt / 2.0));
                moved(m, m.velocity + in_middle * dt, in_middle, dt)
            };
        ("a symplectic half step", "The look ahead is explicit Euler: it moves with the starting velocity.") =>
            |m, a, dt| {
                let middle = moved(m, m.velocity + a(m) * (dt / 2.0), a(m), dt / 2.0);
                moved(m, middle.velocity, a(middle), dt)
            };
    });
    all
}

/// `from`, moved on for `dt` with the given derivatives.
fn moved(from: Motion, velocity: Vector3<f64>, acceleration: Vector3<f64>, dt: f64) -> Motion {
    Motion { position: from.position + velocity * dt, velocity: from.velocity + acceleration * dt }
}
