use authoring::Align;
use grading::prelude::*;

use super::shared::{Droplet, FACES, Samples, cell_size, point_at};
use super::views;
use crate::{Field, Matrix2, Particle, Rules, Stagger, Transfer};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![to_grid(), apic_to_grid()]
}

#[derive(Serialize, Deserialize)]
struct Cloud {
    stagger: Stagger,
    dx: f64,
    /// The number of faces along x and y.
    faces: [usize; 2],
    particles: Vec<Droplet>,
}

#[derive(Serialize, Deserialize)]
struct Received {
    mass: Samples,
    velocity: Samples,
}

impl From<Transfer> for Received {
    fn from(Transfer { mass, velocity }: Transfer) -> Self {
        Self { mass: Samples::of(&mass), velocity: Samples::of(&velocity) }
    }
}

impl Cloud {
    /// Two particles among four faces.
    fn example() -> Self {
        let particles = vec![Droplet::typed([0.5, 1.5], [4.0, 1.0]), Droplet::typed([1.0, 1.5], [8.0, 3.0])];
        Self { stagger: Stagger::XFace, dx: 2.0, faces: [2, 2], particles }
    }

    /// A case for each kind of face, in which every face receives some mass, even if the offset is forgotten.
    fn covering(random: &mut Random) -> Vec<Self> {
        let case = |stagger| {
            let dx = cell_size(random);
            let mut places: Vec<_> =
                (0..6).map(|square| Vector2::new(square % 3, square / 3).cast() + random.vector(0.25..0.45)).collect();
            places.push(random.vector(0.6..0.9));
            let particles = places.into_iter().map(|place| Droplet::at(random, point_at(stagger, dx, place))).collect();
            Self { stagger, dx, faces: [4, 3], particles }
        };
        FACES.map(case).into()
    }

    /// Particles that are far from the last column of faces. One is exactly on a face, so it gives others no weight.
    fn huddled(random: &mut Random) -> Vec<Self> {
        let case = |stagger| {
            let places = [random.vector(0.25..0.45), Vector2::repeat(1.0)];
            let particles = places.map(|place| Droplet::at(random, point_at(stagger, 0.5, place))).into();
            Self { stagger, dx: 0.5, faces: [4, 3], particles }
        };
        FACES.map(case).into()
    }

    fn blank(&self) -> Field {
        Samples::from_fn(self.faces, |_, _| 0.0).field(self.stagger, self.dx)
    }

    fn particles(&self, affine: Matrix2<f64>) -> Vec<Particle> {
        self.particles.iter().map(|droplet| Particle { affine, ..droplet.particle() }).collect()
    }

    fn transfer(rules: &Rules, case: &Self) -> Received {
        rules.to_grid(&case.particles(Matrix2::zeros()), &case.blank()).into()
    }

    fn draw(&self, received: &Received, canvas: &mut Canvas) -> Vec<Vector3<f64>> {
        let blank = self.blank();
        views::draw_cells(canvas, &blank);
        self.particles.iter().for_each(|droplet| views::draw_droplet(canvas, droplet, 0.06 * self.dx));
        let legend = "green: particles; arrows: the faces' velocities; discs: their masses";
        canvas.label(
            [0.5 * self.faces[0] as f64 * self.dx, (self.faces[1] as f64 + 0.2) * self.dx],
            legend,
            Color::INK,
            Align::Above,
        );
        let faces = blank.with_values(|i, j| blank.position(i, j)).values.into_iter();
        let draw = |(at, (mass, velocity)): (Vector2<f64>, (f64, f64))| {
            canvas.dot(at, 4.0 + 24.0 * mass.clamp(0.0, 4.0).sqrt(), Color::SKY.faded(0.5));
            let arrow = Vector2::ith(self.stagger.axis(), 0.06 * self.dx * velocity);
            views::draw_result(canvas, at, arrow, grading::number(velocity, 3))
        };
        faces.zip(received.mass.values().into_iter().zip(received.velocity.values())).map(draw).collect()
    }
}

/// The velocities of the last column of faces.
fn furthest(received: Received) -> Vec<f64> {
    received.velocity.bottom_first_rows.iter().filter_map(|row| row.last().copied()).collect()
}

fn huddled_example() -> Cloud {
    Cloud { faces: [4, 3], ..Cloud::example() }
}

fn to_grid() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "This is `sample` in reverse: the same four faces and the same four weights, but the particle gives rather than takes.",
        "Keep two fields, both begun as `blank.clone()`. Add the weight to one, and the weight times the component to the other.",
        "After the last particle, a face's velocity is its momentum over its mass. Do not divide by a mass of zero.",
    ];
    let camera = |case: &Cloud| views::over_cells(case.faces, case.dx);
    let values = Check::new("values", 6, Cloud::covering, Cloud::transfer)
        .example(Cloud::example())
        .snapshot(Tolerance::FIVE_DIGITS);
    let momentum = Check::new("momentum", 3, Cloud::covering, Cloud::transfer).example(Cloud::example()).law(
        |case, results, verdict| {
            const CLOSE: Tolerance = Tolerance::rounding(3e-3, 0.0);
            let (masses, velocities) = (results[0].mass.values(), results[0].velocity.values());
            verdict.explained(
                "Each particle has a mass of 1, and its four weights share out exactly that.",
                |verdict| {
                    verdict.near("The mass on the grid", masses.iter().sum(), case.particles.len() as f64, CLOSE);
                },
            );
            let own = case.particles.iter().map(|droplet| droplet.velocity[case.stagger.axis()]).sum();
            verdict.explained(
                "The sum of mass times velocity over the faces must be the particles' own momentum.",
                |verdict| {
                    verdict.near(
                        "The momentum on the grid",
                        masses.iter().zip(velocities).map(|(mass, speed)| mass * speed).sum(),
                        own,
                        CLOSE,
                    );
                },
            );
        },
    );
    let empty = Check::new("empty", 2, Cloud::huddled, |rules: &Rules, case| furthest(Cloud::transfer(rules, case)))
        .example(huddled_example())
        .covers("at a face that no particle is near")
        .snapshot(Tolerance::FIVE_DIGITS)
        .shown(camera, |case, velocities, canvas| {
            let blank = case.blank();
            views::draw_cells(canvas, &blank);
            case.particles.iter().for_each(|droplet| views::draw_droplet(canvas, droplet, 0.06 * case.dx));
            let draw =
                |(j, &velocity)| views::draw_number(canvas, blank.position(3, j), "velocity", velocity, 0.1 * case.dx);
            velocities.iter().enumerate().flat_map(draw).collect()
        });
    Task::required("to-grid", HINTS)
        .check(values.shown(camera, Cloud::draw))
        .check(momentum.shown(camera, Cloud::draw))
        .check(empty)
}

/// Particles that all have one affine matrix.
#[derive(Serialize, Deserialize)]
struct AffineCloud {
    affine_rows: [[f64; 2]; 2],
    cloud: Cloud,
}

fn apic_to_grid() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Start from your `to-grid`. Only the velocity that a particle gives changes, and it is now different for each face.",
        "The particle predicts its own velocity plus `affine` times the vector from itself to the face, in metres.",
    ];
    let transfer = |rules: &Rules, case: &AffineCloud| {
        Received::from(
            rules.apic_to_grid(&case.cloud.particles(Matrix2::from(case.affine_rows).transpose()), &case.cloud.blank()),
        )
    };
    let cases = |clouds: fn(&mut Random) -> Vec<Cloud>| {
        move |random: &mut Random| {
            let all = clouds(random);
            all.into_iter()
                .map(|cloud| AffineCloud {
                    affine_rows: [[(); 2]; 2].map(|row| row.map(|()| random.signed(3.0..8.0))),
                    cloud,
                })
                .collect()
        }
    };
    let example = |cloud| AffineCloud { affine_rows: [[0.0, 2.0], [0.0, 0.0]], cloud };
    let values = Check::new("values", 4, cases(Cloud::covering), transfer).example(example(Cloud::example()));
    let empty =
        Check::new("empty", 1, cases(Cloud::huddled), move |rules: &Rules, case| furthest(transfer(rules, case)))
            .example(example(huddled_example()))
            .covers("at a face that no particle is near");
    Task::extra_credit("apic-to-grid", HINTS)
        .check(values.snapshot(Tolerance::FIVE_DIGITS))
        .check(empty.snapshot(Tolerance::FIVE_DIGITS))
}
