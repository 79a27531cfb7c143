use std::ops::Range;

use grading::prelude::*;

use super::shared::tilted;
use crate::{PI, Rules, Vortex};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![vortex()]
}

const HINTS: &[&str] = &[
    "The force is at right angles both to the axis and to the way from `vortex.centre` to the particle.",
    "`a.cross(&b)` gives that direction. Since the axis has unit length, the product's length is the distance from it.",
    "Scale it differently inside and outside the core. On the axis it is zero, so do not normalise it there.",
];

#[derive(Serialize, Deserialize)]
struct Case {
    position: Vector3<f64>,
    mass: f64,
    vortex: Vortex,
}

impl Case {
    /// A particle that is some number of `cores` from the axis.
    fn new(random: &mut Random, cores: Range<f64>) -> Self {
        let (centre, axis) = (random.direction() * 2.0, random.direction());
        let vortex = Vortex { centre, axis, core: random.range(1.3..2.0), strength: random.signed(2.0..5.0) };
        let outward = tilted(axis, PI / 2.0, random) * (vortex.core * random.range(cores));
        Self { position: centre + outward + axis * random.signed(0.5..2.0), mass: random.range(0.2..0.7), vortex }
    }
}

fn vortex() -> Task<Rules> {
    let example = |position| Case {
        position,
        mass: 2.0,
        vortex: Vortex { centre: Vector3::new(1.0, 0.0, 0.0), axis: Vector3::y(), core: 2.0, strength: 3.0 },
    };
    let on_the_axis =
        move |_: &mut Random| vec![example(Vector3::new(1.0, 3.0, 0.0)), example(Vector3::new(1.0, 0.0, 0.0))];
    Task::required("vortex", HINTS)
        .check(
            check("outside", 5, several(6, |random| Case::new(random, 1.1..3.0)))
                .example(example(Vector3::new(5.0, 3.0, 0.0))),
        )
        .check(
            check("core", 4, several(6, |random| Case::new(random, 0.2..0.9)))
                .example(example(Vector3::new(2.0, 3.0, 0.0)))
                .covers("inside the core"),
        )
        .check(check("axis", 1, on_the_axis).covers("exactly on the axis"))
}

fn check(
    name: &str,
    points: u32,
    cases: impl Fn(&mut Random) -> Vec<Case> + 'static,
) -> Check<Rules, Case, Vector3<f64>> {
    Check::new(name, points, cases, |rules: &Rules, case| rules.vortex(case.position, case.mass, &case.vortex))
        .snapshot(Tolerance::FIVE_DIGITS)
        .drawn(draw)
}

fn draw(case: &Case, force: &Vector3<f64>) -> Figure {
    let mut figure = Figure::space("A particle near the vortex, and the force that you put on it.");
    let Vortex { centre, axis, core, .. } = case.vortex;
    let abreast = centre + axis * axis.dot(&(case.position - centre));
    figure.arrow(centre - axis * 2.5, axis * 6.5, "axis", Color::GREEN);
    figure.dot(centre, "centre", Color::GREEN);
    figure.circle(abreast, axis, core, "core", Color::MUTED);
    figure.line([abreast, case.position], "", Color::MUTED);
    figure.dot(case.position, "particle", Color::ORANGE);
    figure.arrow(case.position, force / (2.0 * case.mass), "force", Color::SKY);
    figure
}
