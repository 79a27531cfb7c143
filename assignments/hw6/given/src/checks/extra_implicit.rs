use std::ops::Range;

use grading::prelude::*;

use super::elastic::{draw, flatten};
use crate::nalgebra::Matrix2;
use crate::{Potential, Rules, Vertices};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![implicit()]
}

const HINTS: &[&str] = &[
    "Differentiate the midpoint L_d: each DEL equation now holds half of the force, at the midpoint z. Write the first one \
     with z as its unknown.",
    "That equation says that the gradient of Φ(z) = U(z) + ½ s |z − z₀|² is zero, where z₀ is where half a step of coasting \
     leads and s is a multiple of m / dt². Newton's step for it is `potential.solve(&z, s, &minus_the_gradient)`.",
    "Start from the present positions, where U is finite. Try the whole Newton step, and halve it until Φ has fallen. \
     Afterwards q_k+1 is as far beyond z as q_k is before it, and the second DEL equation gives the momentum.",
];

/// This is far looser than the handout asks for, because a line search cannot see changes that rounding hides in the energy.
const SOLVED: Tolerance = Tolerance::approximate(2e-4, 2e-4);
/// A bowl this wide is a linear spring, to rounding.
const LINEAR: f64 = 1e9;

/// Stands in for the mesh. Each vertex is in a bowl about the origin: a spring near it, and a cone beyond `width`.
#[derive(Serialize, Deserialize)]
struct Bowl {
    stiffness: f64,
    width: f64,
}

#[derive(Serialize, Deserialize)]
struct Case {
    vertices: Vertices,
    mass: f64,
    dt: f64,
    bowl: Bowl,
}

fn implicit() -> Task<Rules> {
    let step = |rules: &Rules, case: &Case| rules.implicit(&case.vertices, case.mass, &case.bowl, case.dt);
    let check = |name, points, stiffness: Range<f64>, width: f64, example_stiffness| {
        let cases = several(4, move |random| Case::new(random, stiffness.clone(), width));
        let vertices = Vertices { positions: vec![Vector2::new(1.0, 0.0)], momenta: vec![Vector2::new(0.0, 2.0)] };
        let example = Case { vertices, mass: 2.0, dt: 0.5, bowl: Bowl { stiffness: example_stiffness, width } };
        Check::new(name, points, cases, step).example(example).drawn(|case, end| draw(&case.vertices, end))
    };
    Task::extra_credit("implicit", HINTS)
        .check(check("equations", 4, 2.0..3.0, 2.2, 64.0).snapshot(SOLVED))
        .check(
            check("line-search", 3, 200.0..300.0, 0.2, 8000.0)
                .covers("in steep bowls, where a whole Newton step overshoots")
                .snapshot(SOLVED),
        )
        .check(check("energy", 2, 5.0..9.0, LINEAR, 64.0).law(keeps_energy))
}

fn keeps_energy(case: &Case, rows: &[Vertices], verdict: &mut Verdict) {
    let energy = |vertices: &Vertices| vertices.kinetic_energy(case.mass) + case.bowl.energy(&vertices.positions);
    laws::moves(verdict, &flatten(&case.vertices), &flatten(&rows[0]));
    verdict.explained(
        "On linear springs the midpoint rule keeps the energy exactly, however long the step.",
        |verdict| {
            verdict.near("The total energy", energy(&rows[0]), energy(&case.vertices), SOLVED);
        },
    );
}

impl Case {
    /// `stiffness` is in units of the greatest that an explicit step could bear.
    fn new(random: &mut Random, stiffness: Range<f64>, width: f64) -> Self {
        let (mass, dt) = (random.range(1.5..3.0), random.range(0.3..0.5));
        let mut vectors = || (0..3).map(|_| Vector2::from_fn(|_, _| random.signed(0.6..1.1))).collect();
        let vertices = Vertices { positions: vectors(), momenta: vectors() };
        Self { vertices, mass, dt, bowl: Bowl { stiffness: random.range(stiffness) * 4.0 * mass / (dt * dt), width } }
    }
}

impl Bowl {
    /// How many times weaker than a linear spring the pull at `point` is.
    fn easing(&self, point: &Vector2<f64>) -> f64 {
        (point.norm() / self.width).hypot(1.0)
    }
}

impl Potential for Bowl {
    fn energy(&self, positions: &[Vector2<f64>]) -> f64 {
        positions.iter().map(|point| self.stiffness * point.norm_squared() / (1.0 + self.easing(point))).sum()
    }

    fn forces(&self, positions: &[Vector2<f64>]) -> Vec<Vector2<f64>> {
        positions.iter().map(|point| point * (-self.stiffness / self.easing(point))).collect()
    }

    fn solve(&self, positions: &[Vector2<f64>], shift: f64, right_side: &[Vector2<f64>]) -> Vec<Vector2<f64>> {
        let solve = |(point, right_side): (&Vector2<f64>, &Vector2<f64>)| {
            let (easing, unit) = (self.easing(point), Matrix2::identity());
            let outward = point / (self.width * easing);
            let curvature = self.stiffness / easing * (unit - outward * outward.transpose());
            (shift * unit + curvature).try_inverse().unwrap_or_default() * right_side
        };
        positions.iter().zip(right_side).map(solve).collect()
    }
}
