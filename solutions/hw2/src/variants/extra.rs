use authoring::{Variant, variants};
use given::*;

use crate::rules::constraints::{pin, rivet, rod as solved_rod, slider};
use crate::rules::mouse::spring_force;

pub fn variants() -> Vec<Variant<Rules>> {
    [rod(), others()].into_iter().flatten().collect()
}

fn opposed(c: f64, j: Vector3<f64>, j_dot: Vector3<f64>) -> Row {
    Row::new(c, [j, -j], [j_dot, -j_dot])
}

fn rod() -> Vec<Variant<Rules>> {
    variants! { "rod", rod:
        ("from the rod's angular velocity") => |a, b, length| {
            let d = b.position - a.position;
            let spin = d.cross(&(b.velocity - a.velocity)) / d.norm_squared();
            opposed(d.norm() - length, -d.normalize(), d.normalize().cross(&spin))
        };
        ("the squared distance", "Those derivatives agree, but the handout's rod has another C, measured in metres.") =>
            |a, b, length| {
                let d = a.position - b.position;
                opposed(d.norm_squared() - length * length, 2.0 * d, 2.0 * (a.velocity - b.velocity))
            };
        ("the distance taken as constant in J̇", "The rod may be stretching. Use the quotient rule.") => |a, b, length| {
            let row = solved_rod(a, b, length);
            opposed(row.c, row.j[0], (a.velocity - b.velocity) / (row.c + length))
        };
        ("the same block for both ends", "If both ends move together, does C change?") => |a, b, length| {
            let row = solved_rod(a, b, length);
            Row::new(row.c, [row.j[0]; 2], [row.j_dot[0]; 2])
        };
        ("J̇ left at zero", "The rod's direction changes as its ends move.") => |a, b, length| {
            let row = solved_rod(a, b, length);
            opposed(row.c, row.j[0], Vector3::zeros())
        };
    }
}

fn others() -> Vec<Variant<Rules>> {
    let slider = variants! { "slider", slider:
        ("with a cross product") => |bead, point, angle| {
            let along = Vector3::new(angle.cos(), angle.sin(), 0.0);
            Row::new(along.cross(&(bead.position - point)).z, [Vector3::z().cross(&along)], [Vector3::zeros()])
        };
        ("the line's direction as its normal", "That holds the bead on a line at right angles to this one.") =>
            |bead, point, angle| slider(bead, point, angle - std::f64::consts::FRAC_PI_2);
        ("positive to the right", "That is the same line, but the handout fixes the sign of C.") =>
            |bead, point, angle| slider(bead, point, angle + std::f64::consts::PI);
        ("a J̇ that follows the bead", "Does the line's normal change as the bead moves?") =>
            |bead, point, angle| Row::new(slider(bead, point, angle).c, [slider(bead, point, angle).j[0]], [bead.velocity]);
    };
    let pin = variants! { "pin", pin:
        ("with dot products") => |particle, point| {
            [Vector3::x(), Vector3::y(), Vector3::z()].map(|e| Row::new(e.dot(&particle.position) - e.dot(&point), [e], [e * 0.0]))
        };
        ("C negated but not J", "When the particle moves along +x, does your C rise or fall?") =>
            |particle, point| pin(particle, point).map(|row| Row { c: -row.c, ..row });
        ("a pin at the origin", "Where should C be zero?") => |particle, _| pin(particle, Vector3::zeros());
    };
    let rivet = variants! { "rivet", rivet:
        ("as a pin that moves") => |particle, a, b, share| {
            pin_rows(particle, a.position.lerp(&b.position, share), [-(1.0 - share), -share])
        };
        ("no blocks for the bar", "The bar carries the particle, so it must feel its weight. Does C depend on `a` and `b`?") =>
            |particle, a, b, share| pin_rows(particle, a.position.lerp(&b.position, share), [0.0; 2]);
        ("the share measured from the other end", "At a share of 0, which particle is the rivet at?") =>
            |particle, a, b, share| rivet(particle, a, b, 1.0 - share);
    };
    let mouse = variants! { "mouse-spring", mouse_spring:
        ("term by term") => |held, spring| {
            -(held.position * spring.stiffness + held.velocity * spring.damping) + spring.mouse * spring.stiffness
        };
        ("no damping", "The particle would orbit the mouse for ever.") =>
            |held, spring| spring_force(held, MouseSpring { damping: 0.0, ..spring });
        ("a push away from the mouse", "Which way does the vector between the two point?") =>
            |held, spring| spring_force(held, MouseSpring { stiffness: -spring.stiffness, ..spring });
    };
    [slider, pin, rivet, mouse].into_iter().flatten().collect()
}

/// A pin's rows, with two more blocks that are these multiples of the first.
fn pin_rows(particle: Particle, point: Vector3<f64>, [a, b]: [f64; 2]) -> [Row; 3] {
    pin(particle, point).map(|row| Row { j: [row.j[0], a * row.j[0], b * row.j[0]], ..row })
}
