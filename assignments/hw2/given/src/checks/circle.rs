//! The circle's C, J and J̇. Any consistent choice of C earns most of the points, and the handout's earns the rest.

use grading::prelude::*;

use super::figures;
use super::shared::particle;
use crate::{Particle, Rules};

const CONVENTION: &str = "when it is held to the handout's own C, sign and size included";
const OFF_PLANE: &str = "when the bead has a z, which the wire says nothing about";

pub fn tasks() -> Vec<Task<Rules>> {
    vec![value(), jacobian(), jacobian_dot()]
}

#[derive(Serialize, Deserialize)]
pub struct Case {
    pub bead: Particle,
    pub radius: f64,
}

/// A bead that can be worked by hand. It is moving along a wire of radius 5.
const BEAD: Particle = Particle { position: Vector3::new(3.0, 4.0, 0.0), velocity: Vector3::new(-8.0, 6.0, 0.0) };
const BEAD_WITH_Z: Particle =
    Particle { position: Vector3::new(3.0, 4.0, 2.0), velocity: Vector3::new(-8.0, 6.0, 1.0) };

fn flattened(bead: Particle) -> Particle {
    Particle { position: bead.position.xy().push(0.0), velocity: bead.velocity.xy().push(0.0) }
}

/// A bead in the wire's plane, with no velocity towards or away from the centre.
fn circling(random: &mut Random) -> Particle {
    let position = flattened(particle(random)).position;
    Particle { position, velocity: random.signed(1.3..3.0) * Vector3::z().cross(&position) }
}

/// C, with the bead moved along its own direction to half the radius, the radius, and twice the radius.
#[derive(Serialize, Deserialize)]
pub struct Crossing {
    pub inside: f64,
    pub on_wire: f64,
    pub outside: f64,
}

/// A result for the bead as it is, and for the same bead with its z set to zero.
#[derive(Serialize, Deserialize)]
pub struct OffPlane {
    pub with_z: Vec<f64>,
    pub without_z: Vec<f64>,
}

fn value() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Many functions are zero on a circle. The checks expect the handout's, which has no square root.",
        "The wire is in the xy plane, so z plays no part: use `bead.position.x` and `bead.position.y`, and square the radius.",
    ];
    let anywhere = |random: &mut Random| Case { bead: particle(random), radius: random.range(1.3..3.0) };
    let in_plane = |random: &mut Random| Case { bead: flattened(particle(random)), radius: random.range(1.3..3.0) };
    let crossing = |rules: &Rules, case: &Case| {
        let at = |radii: f64| {
            let position = radii * case.radius * case.bead.position.normalize();
            rules.circle_value(Particle { position, ..case.bead }, case.radius)
        };
        Crossing { inside: at(0.5), on_wire: at(1.0), outside: at(2.0) }
    };
    let values = |rules: &Rules, case: &Case| rules.circle_value(case.bead, case.radius);
    let off_plane = |rules: &Rules, case: &Case| OffPlane {
        with_z: vec![rules.circle_value(case.bead, case.radius)],
        without_z: vec![rules.circle_value(flattened(case.bead), case.radius)],
    };
    let example = |bead, radius| Case { bead, radius };
    Task::required("circle-value", HINTS)
        .check(
            Check::new("wire", 7, several(6, in_plane), crossing)
                .example(example(BEAD, 5.0))
                .law(marks_the_wire)
                .drawn(figures::crossing),
        )
        .check(
            Check::new("values", 2, several(6, in_plane), values)
                .example(example(BEAD, 2.0))
                .covers(CONVENTION)
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(figures::value),
        )
        .check(
            Check::new("off-plane", 1, several(4, anywhere), off_plane)
                .example(example(BEAD_WITH_Z, 2.0))
                .covers(OFF_PLANE)
                .law(ignores_z)
                .drawn(|case, results| figures::off_plane(&case.bead, results)),
        )
}

fn marks_the_wire(_: &Case, rows: &[Crossing], verdict: &mut Verdict) {
    let Crossing { inside, on_wire, outside } = rows[0];
    verdict.near("With the bead moved on to the wire, C", on_wire, 0.0, Tolerance::rounding(1e-3, 0.0));
    let changes_sign = inside * outside < 0.0;
    verdict.require(
        changes_sign,
        format_args!("C is {inside} inside the wire and {outside} outside; expected opposite signs."),
    );
}

fn ignores_z<I>(_: &I, rows: &[OffPlane], verdict: &mut Verdict) {
    let OffPlane { with_z, without_z } = &rows[0];
    verdict.require(with_z.iter().any(|&number| number != 0.0), "The result is zero.");
    verdict.explained("The expected value is your own result for the same bead with no z.", |verdict| {
        verdict.all_near("The result", with_z, without_z, Tolerance::FIVE_DIGITS);
    });
}

fn jacobian() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "J has one entry for each coordinate: how fast C changes when that coordinate alone does.",
        "The radius is a constant, and C does not mention z. Keep the factor that differentiating a square brings down.",
    ];
    let is_normal = |bead: &Particle, rows: &[Vector3<f64>], verdict: &mut Verdict| {
        verdict.explained("C is constant along the wire, so its gradient is at right angles to the wire.", |verdict| {
            lies_along(verdict, "J", rows[0], bead.position);
        });
    };
    row_checks(Task::required("circle-jacobian", HINTS), Rules::circle_jacobian, is_normal)
}

fn jacobian_dot() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Write out your J, and differentiate each entry with respect to time.",
        "The time derivative of x is `bead.velocity.x`. Constant factors stay, and an entry that is always 0 stays 0.",
    ];
    let turns = |bead: &Particle, rows: &[Vector3<f64>], verdict: &mut Verdict| {
        verdict.explained("As the bead goes round the wire, J only turns with it.", |verdict| {
            lies_along(verdict, "J̇", rows[0], bead.velocity);
        });
    };
    row_checks(Task::required("circle-jacobian-dot", HINTS), Rules::circle_jacobian_dot, turns)
}

fn lies_along(verdict: &mut Verdict, name: &str, row: Vector3<f64>, line: Vector3<f64>) {
    verdict.at_least(format_args!("The length of {name}"), row.norm(), 1e-3);
    let way = if row.dot(&line) < 0.0 { -1.0 } else { 1.0 };
    let (actual, expected) = (row.normalize(), way * line.normalize());
    verdict.all_near(
        format_args!("The direction of {name}"),
        actual.as_slice(),
        expected.as_slice(),
        Tolerance::FIVE_DIGITS,
    );
}

fn row_checks(
    task: Task<Rules>,
    rule: fn(&Rules, Particle) -> Vector3<f64>,
    direction: fn(&Particle, &[Vector3<f64>], &mut Verdict),
) -> Task<Rules> {
    let row = move |rules: &Rules, bead: &Particle| rule(rules, *bead);
    let in_plane = several(6, |random| flattened(particle(random)));
    let off_plane = move |rules: &Rules, bead: &Particle| OffPlane {
        with_z: rule(rules, *bead).as_slice().into(),
        without_z: rule(rules, flattened(*bead)).as_slice().into(),
    };
    task.check(Check::new("direction", 11, several(6, circling), row).example(BEAD).law(direction).drawn(figures::row))
        .check(
            Check::new("values", 3, in_plane, row)
                .example(BEAD)
                .covers(CONVENTION)
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(figures::row),
        )
        .check(
            Check::new("off-plane", 1, several(4, particle), off_plane)
                .example(BEAD_WITH_Z)
                .covers(OFF_PLANE)
                .law(ignores_z)
                .drawn(figures::off_plane),
        )
}
