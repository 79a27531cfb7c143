use authoring::{Variant, variants};
use given::*;

use super::shared::*;
use crate::rules::bead::{circle_jacobian, circle_jacobian_dot, circle_value, multiplier as solved};

const SPHERE: &str = "a sphere instead of a circle";
const SPHERE_NUDGE: &str = "The scene is flat, which hides this. Does the handout's C mention z?";
const HALF_SPHERE: &str = "the convention C = ½(|q|² − r²)";
const HALF_SPHERE_NUDGE: &str =
    "Many books use it, and it holds the bead too. The handout's C has no ½, and does not mention z.";
const HALVED: &str = "a factor of 2 left out";
const HALVED_NUDGE: &str = "Some books put ½ in front of C, but ours does not. What is the derivative of x²?";

pub fn variants() -> Vec<Variant<Rules>> {
    [circle(), multiplier()].into_iter().flatten().collect()
}

fn circle() -> Vec<Variant<Rules>> {
    let value = variants! { "circle-value", circle_value:
        ("as a difference of squares") => |bead, d| (bead.position.xy().norm() - d) * (bead.position.xy().norm() + d);
        (SPHERE, SPHERE_NUDGE) => |bead, d| bead.position.norm_squared() - d * d;
        ("the radius not squared", "The default radius of 1 hides this. Is your C zero at (d, 0)?") =>
            |bead, d| circle_value(bead, d.sqrt());
        ("the distance from the wire", "That is zero on the wire too, but it has another J. Use the handout's C.") =>
            |bead, d| bead.position.xy().norm() - d;
        ("a factor of ½", "Some books halve C to tidy its derivatives. The handout's does not.") =>
            |bead, d| circle_value(bead, d) / 2.0;
        (HALF_SPHERE, HALF_SPHERE_NUDGE) => |bead, d| (bead.position.norm_squared() - d * d) / 2.0;
    };
    let jacobian = variants! { "circle-jacobian", circle_jacobian:
        ("by masking z") => |bead| bead.position.component_mul(&Vector3::new(2.0, 2.0, 0.0));
        (SPHERE, SPHERE_NUDGE) => |bead| 2.0 * bead.position;
        (HALVED, HALVED_NUDGE) => |bead| circle_jacobian(bead) / 2.0;
        ("the unit normal", "The direction is right, but J is the gradient itself. How steep is C?") =>
            |bead| circle_jacobian(bead).normalize();
        ("the tangent to the wire", "C does not change along the wire. In which direction does it change fastest?") =>
            |bead| Vector3::z().cross(&circle_jacobian(bead));
        (HALF_SPHERE, HALF_SPHERE_NUDGE) => |bead| bead.position;
    };
    let rate = variants! { "circle-jacobian-dot", circle_jacobian_dot:
        ("as a sum") => |bead| (bead.velocity + bead.velocity).xy().push(0.0);
        (SPHERE, SPHERE_NUDGE) => |bead| 2.0 * bead.velocity;
        (HALVED, HALVED_NUDGE) => |bead| circle_jacobian_dot(bead) / 2.0;
        ("J itself", "The dot is a time derivative. What is the rate of change of the position?") => circle_jacobian;
        ("the terms of Ċ", "You have differentiated C with respect to time. J̇ is the time derivative of J.") =>
            |bead| circle_jacobian(bead).component_mul(&bead.velocity);
        (HALF_SPHERE, HALF_SPHERE_NUDGE) => |bead| bead.velocity;
        ("the rate of the unit normal", "That goes with C = |q| − r. The handout's C has no square root.") => |bead| {
            let (normal, velocity) = (bead.position.xy().normalize(), bead.velocity.xy());
            ((velocity - normal * normal.dot(&velocity)) / bead.position.xy().norm()).push(0.0)
        };
        ("differentiating by the position", "That is the second derivative of C. The dot means a rate in time.") =>
            |_| Vector3::new(2.0, 2.0, 0.0);
    };
    [value, jacobian, rate].into_iter().flatten().collect()
}

fn multiplier() -> Vec<Variant<Rules>> {
    variants! { "multiplier", multiplier:
        ("from the acceleration along the normal") => |row, v, q, m, gains| {
            let (steepness, normal) = (row.j[0].norm(), row.j[0].normalize());
            let needed = -(row.j_dot[0].dot(&v) + gains.k_s * row.c) / steepness - gains.k_d * normal.dot(&v);
            (m * needed - normal.dot(&q)) / steepness
        };
        (NO_J_DOT, NO_J_DOT_NUDGE) => |row, v, q, m, gains| solved(&Row { j_dot: Default::default(), ..*row }, v, q, m, gains);
        (NEGATED, NEGATED_NUDGE) => |row, v, q, m, gains| -solved(row, v, q, m, gains);
        ("the mass left out", "The default mass of 1 hides this. What turns a force into an acceleration?") =>
            |row, v, q, _, gains| solved(row, v, q, 1.0, gains);
        ("the force taken for an acceleration", "C̈ holds the acceleration that the force gives. Where is its W?") =>
            |row, v, q, m, gains| solved(row, v, q * m, m, gains);
        ("W and the mass confused", "W is the inverse of the mass.") => |row, v, q, m, gains| solved(row, v, q, 1.0 / m, gains);
        ("J in place of J̇", "C̈ has one term with J and one with J̇. Which of them goes with the velocity?") =>
            |row, v, q, m, gains| solved(&Row { j_dot: row.j, ..*row }, v, q, m, gains);
        ("dividing by the length of J", "J appears twice in J W Jᵀ.") =>
            |row, v, q, m, gains| solved(row, v, q, m, gains) * row.j[0].norm();
        (NO_FEEDBACK, NO_FEEDBACK_NUDGE) => |row, v, q, m, _| solved(row, v, q, m, Feedback { k_s: 0.0, k_d: 0.0 });
        (NO_DAMPING, NO_DAMPING_NUDGE) => |row, v, q, m, gains| solved(row, v, q, m, Feedback { k_d: 0.0, ..gains });
        (BACKWARD, BACKWARD_NUDGE) =>
            |row, v, q, m, gains| solved(row, v, q, m, Feedback { k_s: -gains.k_s, k_d: -gains.k_d });
        (SWAPPED, SWAPPED_NUDGE) =>
            |row, v, q, m, gains| solved(row, v, q, m, Feedback { k_s: gains.k_d, k_d: gains.k_s });
        ("the feedback added after solving", "The feedback is part of C̈, so it is divided by J W Jᵀ like the rest.") =>
            |row, v, q, m, gains| {
                solved(row, v, q, m, Feedback { k_s: 0.0, k_d: 0.0 }) - gains.k_s * row.c - gains.k_d * row.j[0].dot(&v)
            };
    }
}
