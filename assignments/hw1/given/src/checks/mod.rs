//! The checks that `grade` runs, and the hints that `hint` gives.

mod contacts;
mod flakes;
mod integrators;
mod response;

use grading::prelude::*;

use crate::Rules;

pub fn tasks() -> Vec<Task<Rules>> {
    vec![
        gravity(),
        integrators::euler(),
        integrators::midpoint(),
        contacts::wall(),
        response::task(),
        contacts::globe(),
        flakes::task(),
    ]
}

#[derive(Serialize, Deserialize)]
struct Weighing {
    mass: f64,
    g: f64,
}

fn gravity() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "The result is a force, not an acceleration. The library divides it by the mass afterwards.",
        "`Vector3::new(x, y, z)` makes a vector. Only one component is not zero, and `g` itself is positive.",
    ];
    let cases = several(6, |random| Weighing { mass: random.range(1.5..20.0), g: random.range(1.5..9.0) });
    Task::required("gravity", HINTS).check(
        Check::new("force", 10, cases, |rules: &Rules, case| rules.gravity(case.mass, case.g))
            .snapshot(Tolerance::ROUNDING),
    )
}

/// A unit vector at right angles to `normal`.
fn tangent(normal: Vector3<f64>, random: &mut Random) -> Vector3<f64> {
    normal.cross(&random.direction()).normalize()
}

/// Draws a piece of the plane through `point`.
fn draw_plane(canvas: &mut Canvas, point: Vector3<f64>, normal: Vector3<f64>) {
    (1..=4).for_each(|ring| canvas.circle(point, normal, 0.5 * f64::from(ring), Color::MUTED, 1.0));
}
