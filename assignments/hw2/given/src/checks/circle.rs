use grading::prelude::*;
use numerics::nalgebra::DMatrix;

use super::shared::{camera, draw_arrow, particle};
use crate::{Particle, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![value(), jacobian(), jacobian_dot()]
}

#[derive(Serialize, Deserialize)]
struct Case {
    bead: Particle,
    radius: f64,
}

fn value() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Many functions are zero on a circle. The checks expect the handout's, which has no square root.",
        "The wire is in the xy plane, so z plays no part: use `bead.position.x` and `bead.position.y`, and square the radius.",
    ];
    let case = |random: &mut Random| Case { bead: particle(random), radius: random.range(1.3..3.0) };
    let probe = |rules: &Rules, case: &Case| rules.circle_value(case.bead, case.radius);
    Task::required("circle-value", HINTS)
        .check(Check::new("values", 10, several(8, case), probe).snapshot(Tolerance::ROUNDING))
}

fn jacobian() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "J has one entry for each coordinate: how fast C changes when that coordinate alone does.",
        "The radius is a constant, and C does not mention z. Keep the factor that differentiating a square brings down.",
    ];
    derivative(Task::required("circle-jacobian", HINTS), "J", Rules::circle_jacobian, |bead| level(bead.position))
}

fn jacobian_dot() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Write out your J, and differentiate each entry with respect to time.",
        "The time derivative of x is `bead.velocity.x`. Constant factors stay, and an entry that is always 0 stays 0.",
    ];
    // J̇ is the gradient of Ċ. C is quadratic, so a central difference over two whole seconds gives Ċ exactly.
    let rate = |bead: Particle| (level(bead.position + bead.velocity) - level(bead.position - bead.velocity)) / 2.0;
    derivative(Task::required("circle-jacobian-dot", HINTS), "J̇", Rules::circle_jacobian_dot, rate)
}

/// C, up to a constant. The student's own is not used, so that a mistake there is not charged again.
fn level(position: Vector3<f64>) -> f64 {
    position.xy().norm_squared()
}

/// The rule's row must be the gradient of `function` with respect to the position.
fn derivative(
    task: Task<Rules>,
    name: &'static str,
    rule: fn(&Rules, Particle) -> Vector3<f64>,
    function: fn(Particle) -> f64,
) -> Task<Rules> {
    let check = |id, points| {
        Check::new(id, points, several(8, particle), move |rules, bead| rule(rules, *bead)).shown(camera, draw)
    };
    let differences = move |bead: &Particle, rows: &[Vector3<f64>], verdict: &mut Verdict| {
        let moved = |point: &[f64]| vec![function(Particle { position: Vector3::from_column_slice(point), ..*bead })];
        let claimed = DMatrix::from_row_slice(1, 3, rows[0].as_slice());
        laws::derivative(verdict, name, &claimed, &laws::nudged(bead.position.as_slice(), moved));
    };
    task.check(check("differences", 8).law(differences)).check(check("values", 7).snapshot(Tolerance::ROUNDING))
}

fn draw(bead: &Particle, row: &Vector3<f64>, canvas: &mut Canvas) -> Vec<Vector3<f64>> {
    canvas.circle([0.0, 0.0], [0.0, 0.0, 1.0], bead.position.xy().norm(), Color::MUTED, 2.0);
    vec![draw_arrow(canvas, bead.position, 0.4 * row)]
}
