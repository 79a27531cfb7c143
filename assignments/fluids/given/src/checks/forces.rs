use std::f64::consts::PI;

use authoring::Align;
use grading::prelude::*;

use super::shared::{FACES, Samples, cell_size};
use super::views;
use crate::{Air, Rules, Stagger};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![buoyancy(), viscosity()]
}

#[derive(Serialize, Deserialize)]
struct Warmth {
    i: usize,
    j: usize,
    air: Air,
    temperature: Samples,
    dye: Samples,
}

fn buoyancy() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "The face lies between two cells. Which are they, if it is the bottom of cell (i, j)?",
        "Take the mean of those two for the temperature, and for the dye. Only warmth beyond `air.ambient` lifts.",
    ];
    // With no `variety` each field is the same everywhere, so it does not matter where it is read.
    let check = |name, points, variety: f64, temperature: [[i32; 4]; 2], dye: [[i32; 4]; 2]| {
        let cases = several(4, move |random| {
            let air =
                Air { ambient: random.range(5.0..9.0), lift: random.range(0.2..0.6), weight: random.range(1.5..3.0) };
            let (heat, amount) = (air.ambient + random.signed(2.0..4.0), random.range(0.4..0.7));
            let temperature = Samples::from_fn([4, 3], |_, _| heat + variety * random.signed(0.5..2.0));
            let dye = Samples::from_fn([4, 3], |_, _| amount + variety * random.signed(0.1..0.3));
            Warmth { i: random.index(1..3), j: 1, air, temperature, dye }
        });
        let probe = |rules: &Rules, case: &Warmth| {
            let [temperature, dye] = [&case.temperature, &case.dye].map(|field| field.field(Stagger::Centre, 0.5));
            rules.buoyancy(&temperature, &dye, case.i, case.j, &case.air)
        };
        let [temperature, dye] = [temperature, dye].map(|[lower, upper]| Samples::typed(&[lower, upper, upper]));
        Check::new(name, points, cases, probe)
            .example(Warmth { i: 1, j: 1, air: Air { ambient: 10.0, lift: 0.5, weight: 3.0 }, temperature, dye })
            .snapshot(Tolerance::FIVE_DIGITS)
            .shown(
                |_| views::over_cells([4, 3], 0.5),
                |case, acceleration, canvas| {
                    views::draw_field(canvas, &case.dye.field(Stagger::Centre, 0.5));
                    views::draw_samples(
                        canvas,
                        &case.temperature.field(Stagger::Centre, 0.5),
                        Color::PINK,
                        Align::Above,
                    );
                    canvas.label([1.0, 1.6], "pink: temperature; blue: dye", Color::INK, Align::Above);
                    views::draw_number(
                        canvas,
                        0.5 * Vector2::new(case.i as f64 + 0.5, case.j as f64),
                        "acceleration",
                        *acceleration,
                        0.1,
                    )
                },
            )
    };
    let at_face = check("at-face", 2, 1.0, [[20; 4], [40; 4]], [[0; 4], [2; 4]]);
    Task::required("buoyancy", HINTS)
        .check(check("values", 3, 0.0, [[30; 4]; 2], [[2; 4]; 2]))
        .check(at_face.covers("when the two cells beside the face differ"))
}

#[derive(Serialize, Deserialize)]
struct Shear {
    i: usize,
    j: usize,
    stagger: Stagger,
    viscosity: f64,
    dx: f64,
    dt: f64,
    component: Samples,
}

/// The velocity u = sin(πi / 8) sin(πj / 8), which keeps its shape as it dies away.
#[derive(Serialize, Deserialize)]
struct Hump {
    viscosity: f64,
    dx: f64,
    dt: f64,
}

impl Hump {
    const CELLS: usize = 8;
    const STEPS: usize = 6;

    fn shape(index: usize) -> f64 {
        (PI * index as f64 / Self::CELLS as f64).sin()
    }

    /// The height of its middle after each step.
    fn heights(rules: &Rules, case: &Self) -> Vec<f64> {
        let mut field = Samples::from_fn([Self::CELLS + 1; 2], |i, j| Self::shape(i) * Self::shape(j))
            .field(Stagger::XFace, case.dx);
        let step = |_| {
            let new =
                |i, j| if field.is_inner(i, j) { rules.viscosity(&field, i, j, case.viscosity, case.dt) } else { 0.0 };
            field = field.with_values(new);
            field[(Self::CELLS / 2, Self::CELLS / 2)]
        };
        (0..Self::STEPS).map(step).collect()
    }
}

fn viscosity() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "The rate of change is the viscosity times the Laplacian of the component. Return the new value, not the change.",
        "The Laplacian is the second difference along x plus the second difference along y. Each is divided by dx twice.",
    ];
    let shear = |random: &mut Random, stagger| Shear {
        i: random.index(1..3),
        j: 1,
        stagger,
        viscosity: random.range(0.05..0.2),
        dx: cell_size(random),
        dt: random.range(0.2..0.5),
        component: Samples::random(random, [4, 3]),
    };
    let field = |case: &Shear| case.component.field(case.stagger, case.dx);
    let probe =
        move |rules: &Rules, case: &Shear| rules.viscosity(&field(case), case.i, case.j, case.viscosity, case.dt);
    let component = Samples::typed(&[[0, 1, 0, 0], [2, 5, 3, 0], [0, 4, 0, 0]]);
    let values = Check::new(
        "values",
        4,
        move |random| [FACES; 2].concat().into_iter().map(|stagger| shear(random, stagger)).collect(),
        probe,
    )
    .example(Shear { i: 1, j: 1, stagger: Stagger::XFace, viscosity: 0.25, dx: 0.5, dt: 0.1, component })
    .snapshot(Tolerance::FIVE_DIGITS)
    .shown(
        |case| views::over_cells([4, 3], case.dx),
        |case, value, canvas| {
            let field = case.component.field(case.stagger, case.dx);
            views::draw_field(canvas, &field);
            views::draw_number(canvas, field.position(case.i, case.j), "new value", *value, 0.15 * case.dx)
        },
    );

    let humps = several(2, |random| {
        let (dx, dt) = (random.range(0.2..0.4), random.range(0.2..0.5));
        Hump { viscosity: random.range(0.12..0.2) * dx * dx / dt, dx, dt }
    });
    let decay = Check::series("decay", 2, "step", humps, Hump::heights)
        .example(Hump { viscosity: 0.1, dx: 0.5, dt: 0.5 })
        .law(|case, heights, verdict| {
            let rate = 2.0 * case.viscosity * (PI / (Hump::CELLS as f64 * case.dx)).powi(2);
            verdict.explained(
                "A hump sin(kx) sin(ky) dies away as exp(−2νk²t). This one is 8 cells wide.",
                |verdict| {
                    for (step, &height) in heights.iter().enumerate() {
                        let exact = (-rate * case.dt * (step + 1) as f64).exp();
                        verdict.at(step).near("The hump's height", height, exact, Tolerance::approximate(0.0, 0.02));
                    }
                },
            );
        })
        .shown(
            |_| Camera::flat([1.0, 0.5], 2.6),
            |_, &height, canvas| {
                let section = |height: f64| {
                    (0..=Hump::CELLS).map(move |i| [2.0 * i as f64 / Hump::CELLS as f64, height * Hump::shape(i)])
                };
                canvas.polyline(section(1.0), Color::SKY, 1.5);
                canvas.label([1.6, 0.65], "at the start", Color::SKY, Align::Right);
                canvas.polyline(section(height), Color::ORANGE, 2.0);
                views::draw_number(canvas, Vector2::x(), "height", height, 1.0)
            },
        );
    Task::required("viscosity", HINTS).check(values).check(decay)
}
