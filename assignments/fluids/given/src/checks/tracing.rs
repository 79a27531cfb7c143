use authoring::Align;
use grading::prelude::*;
use numerics::nalgebra::Rotation2;

use super::shared::signed_pair;
use super::views;
use crate::Rules;

pub fn tasks() -> Vec<Task<Rules>> {
    vec![trace_back()]
}

/// A point in a wind that is the same everywhere.
#[derive(Serialize, Deserialize)]
struct Straight {
    point: Vector2<f64>,
    velocity: Vector2<f64>,
    dt: f64,
}

/// A point in fluid that turns about the origin, at `spin` radians a second.
#[derive(Serialize, Deserialize)]
struct Turning {
    point: Vector2<f64>,
    spin: f64,
    dt: f64,
}

fn trace_back() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "The fluid came from upstream, so go against the velocity.",
        "On a curved path the velocity at the end of the step is a poor guess for the whole of it. Which would be better?",
        "Go back half a step with `velocity`, and ask `velocity_at` there. Then go back the whole step from `point` with that.",
    ];
    let winds = several(4, |random| Straight {
        point: signed_pair(random, 0.5..2.0),
        velocity: signed_pair(random, 1.5..3.0),
        dt: random.signed(0.3..0.6),
    });
    let straight = Check::new("straight", 4, winds, |rules: &Rules, case| {
        rules.trace_back(case.point, case.velocity, &|_| case.velocity, case.dt)
    })
    .example(Straight { point: [2.0, 1.0].into(), velocity: [4.0, 0.0].into(), dt: 0.5 })
    .snapshot(Tolerance::FIVE_DIGITS)
    .shown(
        |_| Camera::flat([0.0, 0.0], 9.0),
        |case, found, canvas| draw_trace(canvas, case.point, case.velocity * case.dt, *found),
    );

    let turns = several(4, |random| Turning {
        point: signed_pair(random, 1.0..2.0),
        spin: random.signed(1.4..1.6),
        dt: random.signed(0.25..0.3),
    });
    let probe = |rules: &Rules, case: &Turning| {
        let velocity_at = |point: Vector2<f64>| case.spin * Vector2::new(-point.y, point.x);
        rules.trace_back(case.point, velocity_at(case.point), &velocity_at, case.dt)
    };
    let curved = Check::new("curved", 4, turns, probe)
        .example(Turning { point: [2.0, 0.0].into(), spin: 1.0, dt: 0.4 })
        .covers("when the flow is curved")
        .law(|case, found, verdict| {
            let angle = case.spin * case.dt;
            let miss = (found[0] - Rotation2::new(-angle) * case.point).norm();
            verdict.explained(
                "The fluid goes round the origin in a circle. Any method of second order comes this close.",
                |verdict| {
                    verdict.at_most(
                        "The distance from where the fluid really was",
                        miss,
                        case.point.norm() * angle.abs().powi(3) / 3.0,
                    );
                },
            );
        })
        .shown(
            |case| Camera::flat(case.point, 3.5),
            |case, found, canvas| {
                canvas.circle([0.0; 2], [0.0, 0.0, 1.0], case.point.norm(), Color::MUTED, 1.5);
                draw_trace(canvas, case.point, case.spin * case.dt * Vector2::new(-case.point.y, case.point.x), *found)
            },
        );
    Task::required("trace-back", HINTS).check(straight).check(curved)
}

fn draw_trace(canvas: &mut Canvas, point: Vector2<f64>, ahead: Vector2<f64>, found: Vector2<f64>) -> Vec<Vector3<f64>> {
    canvas.arrow(point, ahead, Color::SKY);
    canvas.label(point + ahead, "velocity × dt", Color::SKY, Align::Above);
    canvas.label(point, "now", Color::INK, Align::Right);
    vec![views::draw_result(canvas, point, found - point, "dt ago".into())]
}
