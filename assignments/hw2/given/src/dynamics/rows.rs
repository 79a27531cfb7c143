//! Asks the student's rules for each constraint's rows, and has them assembled.

use authoring::attempt;
use numerics::nalgebra::Vector2;

use super::state::Motion;
use crate::toy::{Constraint, Toy};
use crate::{Particle, Row, Rules, System, Vector3};

/// Which of the extra-credit rules that a toy needs are written.
#[derive(Debug, Clone, Copy, Default)]
pub struct WrittenRules {
    rod: bool,
    slider: bool,
    pin: bool,
    rivet: bool,
}

impl WrittenRules {
    /// Tries each of them once.
    pub fn find(toy: &Toy, rules: &Rules) -> Self {
        let [a, b, c] = [[0.3, 0.4, 0.0], [1.5, 0.9, 0.0], [-0.6, 1.6, 0.0]]
            .map(|position| Particle { position: position.into(), velocity: Vector3::new(0.2, 0.1, 0.0) });
        let has = |is_kind: fn(&Constraint) -> bool| toy.constraints.iter().any(is_kind);
        Self {
            rod: has(|kind| matches!(kind, Constraint::Rod { .. })) && attempt(|| rules.rod(a, b, 1.3)).is_some(),
            slider: has(|kind| matches!(kind, Constraint::Slider { .. }))
                && attempt(|| rules.slider(a, b.position, 0.5)).is_some(),
            pin: has(|kind| matches!(kind, Constraint::Pin { .. })) && attempt(|| rules.pin(a, b.position)).is_some(),
            rivet: has(|kind| matches!(kind, Constraint::Rivet { .. }))
                && attempt(|| rules.rivet(a, b, c, 0.4)).is_some(),
        }
    }

    /// Whether a constraint takes part. A rod always does, because the circle's rules can stand in for it.
    pub fn acts(&self, constraint: &Constraint) -> bool {
        match constraint {
            Constraint::Circle { .. } | Constraint::Rod { .. } => true,
            Constraint::Slider { .. } => self.slider,
            Constraint::Pin { .. } => self.pin,
            Constraint::Rivet { .. } => self.rivet,
        }
    }
}

/// Whether a particle is so near the centre of its circle, or the other end of its rod, that "outward" means nothing.
#[inline]
pub fn is_collapsed(reach: Vector2<f64>, radius: f64) -> bool {
    reach.norm_squared() < (0.05 * radius).powi(2)
}

/// The row of a circle about the origin.
#[inline]
pub fn circle_row(rules: &Rules, bead: Particle, radius: f64) -> Row {
    Row::new(rules.circle_value(bead, radius), [rules.circle_jacobian(bead)], [rules.circle_jacobian_dot(bead)])
}

/// Fills `system` afresh. A constraint that cannot act leaves its rows zero, and the solver passes over them.
pub fn assemble(system: &mut System, toy: &Toy, motion: Motion, rules: &Rules, written: WrittenRules) {
    system.clear();
    let mut first_row = 0;
    for constraint in &toy.constraints {
        let mut add = |rows: &[Row]| rules.assemble(system, first_row, constraint.particles(), rows);
        match *constraint {
            Constraint::Rod { ends: [a, b], length } => {
                let (a, b) = (motion.particle(a), motion.particle(b));
                if is_collapsed((a.position - b.position).xy(), length) {
                    add(&[Row::default()]);
                } else if written.rod {
                    add(&[rules.rod(a, b, length)]);
                } else {
                    add(&[carried_circle(rules, a, b, length)]);
                }
            }
            Constraint::Circle { particle, centre, radius, .. } => {
                let mut bead = motion.particle(particle);
                bead.position -= centre.push(0.0);
                let collapsed = is_collapsed(bead.position.xy(), radius);
                add(&[if collapsed { Row::default() } else { circle_row(rules, bead, radius) }]);
            }
            _ if !written.acts(constraint) => {}
            Constraint::Slider { particle, point, degrees } => {
                add(&[rules.slider(motion.particle(particle), point.push(0.0), degrees.to_radians())]);
            }
            Constraint::Pin { particle, point } => add(&rules.pin(motion.particle(particle), point.push(0.0))),
            Constraint::Rivet { particles, share } => {
                let [riveted, a, b] = particles.map(|index| motion.particle(index));
                add(&rules.rivet(riveted, a, b, share));
            }
        }
        first_row += constraint.rows();
    }
}

/// Stands in for an unwritten rod: `bead` runs on a circular wire that `carrier` holds. That is right only in the plane.
fn carried_circle(rules: &Rules, bead: Particle, carrier: Particle, radius: f64) -> Row {
    let seen = Particle { position: bead.position - carrier.position, velocity: bead.velocity - carrier.velocity };
    let mut row = circle_row(rules, seen, radius);
    (row.j[1], row.j_dot[1]) = (-row.j[0], -row.j_dot[0]);
    row
}
