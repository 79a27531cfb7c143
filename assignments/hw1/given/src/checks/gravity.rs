use grading::prelude::*;

use crate::Rules;

pub fn tasks() -> Vec<Task<Rules>> {
    vec![gravity()]
}

#[derive(Serialize, Deserialize)]
struct Case {
    mass: f64,
    g: f64,
}

fn gravity() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "The result is a force, not an acceleration. The library divides it by the mass afterwards.",
        "`Vector3::new(x, y, z)` makes a vector. Only one component is not zero, and `g` itself is positive.",
    ];
    let cases = several(6, |random| Case { mass: random.range(1.5..20.0), g: random.range(1.5..9.0) });
    Task::required("gravity", HINTS).check(
        Check::new("force", 10, cases, |rules: &Rules, case| rules.gravity(case.mass, case.g))
            .example(Case { mass: 2.0, g: 10.0 })
            .snapshot(Tolerance::FIVE_DIGITS)
            .drawn(draw),
    )
}

fn draw(case: &Case, force: &Vector3<f64>) -> Figure {
    let mut figure = Figure::space("A particle, and the force that you put on it.");
    figure.dot(Vector3::zeros(), &format!("{} kg", grading::number(case.mass, 3)), Color::ORANGE);
    figure.arrow(Vector3::zeros(), *force, &format!("force of {} N", grading::number(force.norm(), 4)), Color::SKY);
    figure
}
