use authoring::Align;
use grading::prelude::*;

use super::shared::{Droplet, Samples, cell_size, signed_pair, tent};
use super::views;
use crate::{Rules, Stagger, Velocity};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![from_grid(), apic_from_grid()]
}

/// A particle, and what the two grids hold where it is. Elsewhere they hold something else.
#[derive(Serialize, Deserialize)]
struct Return {
    particle: Droplet,
    old: Vector2<f64>,
    new: Vector2<f64>,
    flip: f64,
}

impl Return {
    fn probe(rules: &Rules, case: &Self) -> Vector2<f64> {
        let away = |point: Vector2<f64>| point - case.particle.position;
        rules.from_grid(
            &case.particle.particle(),
            &|at| case.old + away(at),
            &|at| case.new + 3.0 * away(at),
            case.flip,
        )
    }

    fn draw(&self, velocity: &Vector2<f64>, canvas: &mut Canvas) -> Vec<Vector3<f64>> {
        let at = self.particle.position;
        let inputs = [
            (self.particle.velocity, "particle", Color::GREEN),
            (self.old, "old grid", Color::MUTED),
            (self.new, "new grid", Color::SKY),
        ];
        for (arrow, name, color) in inputs {
            canvas.arrow(at, arrow, color);
            canvas.label(at + arrow, name, color, Align::Right);
        }
        vec![views::draw_result(canvas, at, *velocity, "new velocity".into())]
    }
}

/// Particles in a unit square. Its corners take their velocities, and then each corner's is changed.
#[derive(Serialize, Deserialize)]
struct RoundTrip {
    particles: Vec<Droplet>,
    changes: [Vector2<f64>; 4],
    flip: f64,
}

const CORNERS: [Vector2<f64>; 4] =
    [Vector2::new(0.0, 0.0), Vector2::new(1.0, 0.0), Vector2::new(0.0, 1.0), Vector2::new(1.0, 1.0)];

impl RoundTrip {
    fn masses(&self) -> [f64; 4] {
        CORNERS.map(|corner| self.particles.iter().map(|droplet| tent(droplet.position - corner)).sum())
    }

    fn old_velocities(&self) -> [Vector2<f64>; 4] {
        let given = |corner| {
            self.particles
                .iter()
                .map(|droplet| tent(droplet.position - corner) * droplet.velocity)
                .sum::<Vector2<f64>>()
        };
        std::array::from_fn(|index| given(CORNERS[index]) / self.masses()[index])
    }

    fn probe(rules: &Rules, case: &Self) -> Vec<Vector2<f64>> {
        let old = case.old_velocities();
        let blend = |values: &[Vector2<f64>; 4], at: Vector2<f64>| {
            (0..4).map(|index| tent(at - CORNERS[index]) * values[index]).sum()
        };
        let new_at = |at| blend(&old, at) + blend(&case.changes, at);
        case.particles
            .iter()
            .map(|droplet| rules.from_grid(&droplet.particle(), &|at| blend(&old, at), &new_at, case.flip))
            .collect()
    }
}

fn from_grid() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "PIC forgets the particle's own velocity, and takes the new grid's. FLIP keeps it, and adds only what the grid gained.",
        "What the grid gained is the new velocity less the old, both where the particle is. Then weigh FLIP by `flip`, and PIC by the rest.",
    ];
    let check = |name, points, first: f64, flip: fn(&mut Random) -> f64| {
        let cases = several(4, move |random| {
            let [position, old, new] = [(); 3].map(|()| signed_pair(random, 1.0..3.0));
            Return { particle: Droplet::at(random, position), old, new, flip: flip(random) }
        });
        let particle = Droplet::typed([1.0, 1.0], [4.0, 0.0]);
        Check::new(name, points, cases, Return::probe)
            .example(Return { particle, old: [2.0, 0.0].into(), new: [2.0, -2.0].into(), flip: first })
            .snapshot(Tolerance::FIVE_DIGITS)
            .shown(|case| Camera::flat(case.particle.position, 14.0), Return::draw)
    };
    let trips = several(2, |random| {
        let particles = (0..3).map(|_| random.vector(0.15..0.85)).collect::<Vec<_>>();
        let particles = particles.into_iter().map(|position| Droplet::at(random, position)).collect();
        RoundTrip { particles, changes: [(); 4].map(|()| signed_pair(random, 0.5..2.0)), flip: random.range(0.6..0.9) }
    });
    let particles = vec![Droplet::typed([0.25, 0.5], [4.0, 0.0]), Droplet::typed([0.75, 0.5], [0.0, 0.0])];
    let momentum = Check::new("momentum", 2, trips, RoundTrip::probe)
        .example(RoundTrip { particles, changes: [-Vector2::y(); 4], flip: 0.5 })
        .law(|case, results, verdict| {
            let corners = case.masses().into_iter().zip(case.old_velocities()).zip(case.changes);
            let on_grid: Vector2<f64> = corners.map(|((mass, old), change)| mass * (old + change)).sum();
            let own: Vector2<f64> = results[0].iter().sum();
            verdict.explained(
                "PIC and FLIP both hand the particles exactly the new grid's momentum, so any blend does.",
                |verdict| {
                    verdict.all_near(
                        "The particles' momentum",
                        own.as_slice(),
                        on_grid.as_slice(),
                        Tolerance::rounding(2e-3, 0.0),
                    );
                },
            );
        })
        .shown(
            |_| Camera::flat([0.5, 0.5], 2.0),
            |case, velocities, canvas| {
                views::draw_cell(canvas, (0, 0), 1.0, Color::BLUE.faded(0.1));
                CORNERS
                    .iter()
                    .zip(case.changes)
                    .for_each(|(&corner, change)| canvas.arrow(corner, 0.1 * change, Color::SKY));
                canvas.label(
                    [0.5, 1.25],
                    "blue: the grid's changes; green: particles before",
                    Color::INK,
                    Align::Above,
                );
                let draw = |(droplet, velocity): (&Droplet, &Vector2<f64>)| {
                    views::draw_droplet(canvas, droplet, 0.08);
                    views::draw_result(canvas, droplet.position, 0.08 * velocity, "after".into())
                };
                case.particles.iter().zip(velocities).map(draw).collect()
            },
        );
    Task::required("from-grid", HINTS)
        .check(check("pic", 2, 0.0, |_| 0.0))
        .check(check("flip", 2, 1.0, |_| 1.0))
        .check(check("blend", 2, 0.75, |random| random.range(0.6..0.9)))
        .check(momentum)
}

#[derive(Serialize, Deserialize)]
struct Slopes {
    point: Vector2<f64>,
    dx: f64,
    u: Samples,
    v: Samples,
}

#[derive(Serialize, Deserialize)]
struct Affine {
    rows: [[f64; 2]; 2],
}

fn apic_from_grid() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Write the bilinear blend in terms of its two weights, and differentiate it. A weight changes by 1 over a distance dx.",
        "The slope along x is the lower row's and the upper row's, blended along y. u and v have different offsets.",
    ];
    let cases = several(4, |random| {
        // The point is clear of the lines through the samples, on which the slope jumps.
        let (dx, place) =
            (cell_size(random), Vector2::from_fn(|_, _| 0.5 * random.index(2..4) as f64 + random.range(0.1..0.4)));
        Slopes { point: place * dx, dx, u: Samples::random(random, [4, 3]), v: Samples::random(random, [4, 4]) }
    });
    let probe = |rules: &Rules, case: &Slopes| {
        let velocity = Velocity { u: case.u.field(Stagger::XFace, case.dx), v: case.v.field(Stagger::YFace, case.dx) };
        Affine { rows: rules.apic_from_grid(&velocity, case.point).transpose().into() }
    };
    let u = Samples::typed(&[[0; 4], [0, 4, 20, 0], [0; 4]]);
    let v = Samples::typed(&[[0; 4], [0, 8, 0, 0], [8, 0, 0, 0], [0; 4]]);
    let values = Check::new("values", 4, cases, probe).example(Slopes { point: [2.5, 2.5].into(), dx: 2.0, u, v });
    Task::extra_credit("apic-from-grid", HINTS).check(values.snapshot(Tolerance::FIVE_DIGITS))
}
