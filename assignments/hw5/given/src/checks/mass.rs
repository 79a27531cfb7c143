use grading::prelude::*;

use super::shared::{draw_body, random_vector};
use crate::{Matrix3, Rules, Triangle, UnitQuaternion};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![block(), mesh()]
}

#[derive(Serialize, Deserialize)]
struct Block {
    size: Vector3<f64>,
    density: f64,
}

#[derive(Serialize, Deserialize)]
struct MassAndCentre {
    mass: f64,
    centre: Vector3<f64>,
}

/// A tensor whose failures name the row.
#[derive(Serialize, Deserialize)]
struct Inertia {
    inertia_rows: [[f64; 3]; 3],
}

impl From<Matrix3<f64>> for Inertia {
    fn from(inertia: Matrix3<f64>) -> Self {
        Self { inertia_rows: inertia.transpose().into() }
    }
}

impl Inertia {
    fn draw(&self, solid: &str) -> Figure {
        let mut figure = Figure::table(format!("Your inertia tensor for {solid}. What is expected is in brackets."));
        figure.matrix("inertia", &self.inertia_rows.map(Vec::from), &["x", "y", "z"]);
        figure
    }
}

fn block() -> Task<Rules> {
    let blocks = || several(5, |random| Block { size: random.vector(1.3..5.0), density: random.range(1.5..4.0) });
    let mass = |rules: &Rules, block: &Block| {
        let found = rules.block_mass(block.size, block.density);
        MassAndCentre { mass: found.mass, centre: found.centre }
    };
    let inertia = |rules: &Rules, block: &Block| Inertia::from(rules.block_mass(block.size, block.density).inertia);
    let hints = &[
        "By symmetry the centre is the origin and the products of inertia vanish. Three integrals are left.",
        "The moment about x is the integral of density × (y² + z²), with y from −size.y / 2 to size.y / 2, and so on.",
        "The mean of y² over a length h that is centred on zero is h² / 12. Try your answer on the handout's block.",
    ];
    let example = || Block { size: Vector3::new(1.0, 2.0, 3.0), density: 2.0 };
    Task::required("block-mass", hints)
        .check(
            Check::new("mass", 2, blocks(), mass).example(example()).snapshot(Tolerance::FIVE_DIGITS).drawn(draw_block),
        )
        .check(
            Check::new("inertia", 3, blocks(), inertia)
                .example(example())
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(|block, inertia| inertia.draw(&describe(block))),
        )
}

fn describe(Block { size, density }: &Block) -> String {
    let [x, y, z, density] = [size.x, size.y, size.z, *density].map(|value| grading::number(value, 3));
    format!("a block of {x} by {y} by {z} and density {density}")
}

fn draw_block(block: &Block, found: &MassAndCentre) -> Figure {
    let mut figure = Figure::space(format!("Your mass and centre for {}.", describe(block)));
    draw_body(&mut figure, Vector3::zeros(), UnitQuaternion::identity(), block.size);
    figure.arrow(
        found.centre,
        -found.mass / block.density / 8.0 * Vector3::y(),
        &format!("mass of {} kg", grading::number(found.mass, 5)),
        Color::SKY,
    );
    figure
}

#[derive(Serialize, Deserialize)]
struct Solid {
    density: f64,
    triangles: Vec<Triangle>,
}

fn mesh() -> Task<Rules> {
    let solids = |random: &mut Random| [1, 1, 2, 2].map(|pieces| Solid::new(random, pieces)).into();
    let weigh = |rules: &Rules, solid: &Solid| rules.mesh_mass(&solid.triangles, solid.density);
    let hints = &[
        "Each triangle and the origin make a tetrahedron. Keep the sign of its volume, and what lies outside the solid \
         cancels.",
        "Keep three running sums: the mass, the integral of ρ r, and the integral of ρ r rᵀ. The handout gives the mean \
         of r rᵀ over a tetrahedron; the mean of r is the mean of its four corners, one of which is the origin.",
        "The centre c is the second sum over the first. Subtract m c cᵀ from the third sum to get C about the centre. \
         Then compare I_xx = ∫ρ (y² + z²) and I_xy = −∫ρ x y with the entries and the trace of C.",
    ];
    Task::required("mesh-mass", hints)
        .check(
            Check::new("mass", 3, solids, move |rules, solid| weigh(rules, solid).mass)
                .example(Solid::example())
                .drawn(draw_mass)
                .snapshot(Tolerance::FIVE_DIGITS),
        )
        .check(
            Check::new("centre", 3, solids, move |rules, solid| weigh(rules, solid).centre)
                .example(Solid::example())
                .covers(
                    "in the centre: look at each tetrahedron's centroid, at its weight in the sum, and at the \
                         divisor",
                )
                .snapshot(Tolerance::FIVE_DIGITS)
                .drawn(draw_centre),
        )
        .check(
            Check::new("inertia", 6, solids, move |rules, solid| Inertia::from(weigh(rules, solid).inertia))
                .example(Solid::example())
                .covers(
                    "in the inertia: look at the terms and the constant of each tetrahedron's second moment, at the \
                     shift to the centre, and at the step from there to the tensor",
                )
                .drawn(|solid, inertia| inertia.draw(&format!("a solid of {} triangles", solid.triangles.len())))
                .snapshot(Tolerance::FIVE_DIGITS),
        )
}

impl Solid {
    /// A tetrahedron with a right-angled corner, which can be worked by hand.
    fn example() -> Self {
        let [corner, x, y, z] = [
            Vector3::new(1.0, 0.0, 0.0),
            Vector3::new(4.0, 0.0, 0.0),
            Vector3::new(1.0, 2.0, 0.0),
            Vector3::new(1.0, 0.0, 4.0),
        ];
        Self { density: 2.0, triangles: vec![[corner, y, x], [corner, x, z], [corner, z, y], [x, y, z]] }
    }

    /// Lopsided octahedra, clear of the origin and of each other.
    fn new(random: &mut Random, pieces: usize) -> Self {
        let first = random_vector(random, 2.2..3.0);
        let mut triangles = Vec::new();
        for centre in [first, Vector3::new(-first.x, first.y, first.z)].into_iter().take(pieces) {
            let mut tip =
                |axis, sign: f64| centre + Vector3::ith(axis, sign * random.range(0.8..1.8)) + random.vector(-0.2..0.2);
            let tips = [0, 1, 2].map(|axis| [tip(axis, 1.0), tip(axis, -1.0)]);
            for octant in 0..8usize {
                let [a, b, c] = [0, 1, 2].map(|axis| tips[axis][octant >> axis & 1]);
                triangles.push(if octant.count_ones() % 2 == 0 { [a, b, c] } else { [a, c, b] });
            }
        }
        Self { density: random.range(1.5..4.0), triangles }
    }
}

fn draw_solid(solid: &Solid, caption: &str) -> Figure {
    let mut figure = Figure::space(caption);
    solid.triangles.iter().for_each(|&[a, b, c]| figure.line([a, b, c, a], "", Color::ORANGE));
    figure.dot(Vector3::zeros(), "origin", Color::MUTED);
    figure
}

fn draw_mass(solid: &Solid, mass: &f64) -> Figure {
    let mut figure = draw_solid(solid, "A solid, and a ball of the same density with the mass that you find.");
    let radius = (mass.abs() / solid.density * 0.75 / std::f64::consts::PI).cbrt();
    figure.ball([0.0, -2.5, 0.0], radius, &format!("{} kg", grading::number(*mass, 5)), Color::SKY.faded(0.6));
    figure
}

fn draw_centre(solid: &Solid, centre: &Vector3<f64>) -> Figure {
    let mut figure = draw_solid(solid, "A solid, and the centre of mass that you find.");
    figure.dot(*centre, "centre", Color::SKY);
    figure
}
