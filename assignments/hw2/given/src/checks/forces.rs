use grading::prelude::*;

use super::shared::{camera, draw_arrow, particle, vector};
use crate::{DVector, Feedback, MouseSpring, Particle, Particles, Row, Rules, SparseMatrix, System};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![multiplier(), right_side(), mouse_spring()]
}

fn no_feedback(_: &mut Random) -> Feedback {
    Feedback { k_s: 0.0, k_d: 0.0 }
}

fn some_feedback(random: &mut Random) -> Feedback {
    Feedback { k_s: random.range(20.0..60.0), k_d: random.range(3.0..12.0) }
}

#[derive(Serialize, Deserialize)]
struct BeadCase {
    c: f64,
    j: Vector3<f64>,
    j_dot: Vector3<f64>,
    velocity: Vector3<f64>,
    force: Vector3<f64>,
    mass: f64,
    feedback: Feedback,
}

fn multiplier() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "With one row and one particle, every product with J is a dot product, and W is the number 1/m.",
        "The bead's acceleration is (Q + λ J) / m. Put that into the handout's C̈, and set the result equal to the feedback.",
        "λ is a fraction. Below is J·J / m. Above are four terms, all subtracted: one with J̇, one with Q, and the two of the \
         feedback, in which Ċ is J·v.",
    ];
    let check = |name, points, feedback: fn(&mut Random) -> Feedback| {
        let case = move |random: &mut Random| BeadCase {
            c: random.signed(0.1..0.5),
            j: vector(random),
            j_dot: vector(random),
            velocity: vector(random),
            force: 5.0 * vector(random),
            mass: random.range(1.5..4.0),
            feedback: feedback(random),
        };
        let probe = |rules: &Rules, case: &BeadCase| {
            let row = Row::new(case.c, [case.j], [case.j_dot]);
            rules.multiplier(&row, case.velocity, case.force, case.mass, case.feedback)
        };
        Check::new(name, points, several(8, case), probe).law(steers).snapshot(Tolerance::ROUNDING).shown(
            camera,
            |case, lambda, canvas| {
                canvas.arrow(Vector3::zeros(), 0.1 * case.force, Color::PINK);
                vec![draw_arrow(canvas, Vector3::zeros(), 0.1 * lambda * case.j)]
            },
        )
    };
    Task::required("multiplier", HINTS).check(check("no-feedback", 12, no_feedback)).check(check(
        "feedback",
        8,
        some_feedback,
    ))
}

/// Applies the force, and measures what it does to C.
fn steers(case: &BeadCase, lambdas: &[f64], verdict: &mut Verdict) {
    let acceleration = (case.force + lambdas[0] * case.j) / case.mass;
    let found = case.j_dot.dot(&case.velocity) + case.j.dot(&acceleration);
    let wanted = -(case.feedback.k_s * case.c + case.feedback.k_d * case.j.dot(&case.velocity));
    verdict.explained("The expected value is −k_s C − k_d Ċ.", |verdict| {
        verdict.near("Under your constraint force, C̈", found, wanted, Tolerance::ROUNDING);
    });
}

/// The matrices are written out row by row.
#[derive(Serialize, Deserialize)]
struct SystemCase {
    c: Vec<f64>,
    j: Vec<Vec<f64>>,
    j_dot: Vec<Vec<f64>>,
    velocities: Vec<f64>,
    forces: Vec<f64>,
    masses: Vec<f64>,
    feedback: Feedback,
}

impl SystemCase {
    fn new(random: &mut Random, feedback: Feedback) -> Self {
        let (rows, particles) = (random.index(2..5), random.index(2..4));
        let mut numbers = |count: usize| (0..count).map(|_| random.signed(0.3..2.0)).collect::<Vec<_>>();
        Self {
            c: numbers(rows),
            j: (0..rows).map(|_| numbers(3 * particles)).collect(),
            j_dot: (0..rows).map(|_| numbers(3 * particles)).collect(),
            velocities: numbers(3 * particles),
            forces: numbers(3 * particles),
            masses: (0..particles).map(|_| random.range(1.5..4.0)).collect(),
            feedback,
        }
    }

    fn right_side(&self, rules: &Rules) -> Vec<f64> {
        let sparse = |dense: &[Vec<f64>]| {
            let mut matrix = SparseMatrix::zeros(dense.len(), self.masses.len());
            for (row, entries) in dense.iter().enumerate() {
                entries.iter().enumerate().for_each(|(column, &entry)| matrix.add(row, column, entry));
            }
            matrix
        };
        let system = System { c: self.c.clone().into(), j: sparse(&self.j), j_dot: sparse(&self.j_dot) };
        let particles = Particles {
            velocities: self.velocities.clone().into(),
            forces: self.forces.clone().into(),
            inverse_masses: DVector::from_fn(self.forces.len(), |column, _| self.masses[column / 3].recip()),
        };
        rules.right_side(&system, &particles, self.feedback).as_slice().into()
    }
}

fn right_side() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Put q̈ = W (Q + Jᵀλ) into C̈ = −k_s C − k_d Ċ. Keep the term with λ on the left; everything else is b.",
        "b has the same four terms as the top of the bead's λ. Each is now a vector, with an entry for each row.",
        "W Q is `particles.inverse_masses.component_mul(&particles.forces)`, and Ċ is `&system.j * &particles.velocities`.",
    ];
    let check = |name, points, feedback: fn(&mut Random) -> Feedback| {
        let case = move |random: &mut Random| {
            let feedback = feedback(random);
            SystemCase::new(random, feedback)
        };
        Check::new(name, points, several(4, case), |rules, toy: &SystemCase| toy.right_side(rules))
            .snapshot(Tolerance::ROUNDING)
    };
    Task::required("right-side", HINTS).check(check("no-feedback", 9, no_feedback)).check(check(
        "feedback",
        6,
        some_feedback,
    ))
}

#[derive(Serialize, Deserialize)]
struct SpringCase {
    particle: Particle,
    spring: MouseSpring,
}

fn mouse_spring() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "The spring has no rest length, so its pull needs no square root and no unit vector.",
        "One term points from the particle to the mouse. The other opposes the particle's whole velocity.",
    ];
    let case = |random: &mut Random| SpringCase {
        particle: particle(random),
        spring: MouseSpring {
            mouse: vector(random),
            stiffness: random.range(10.0..30.0),
            damping: random.range(2.0..6.0),
        },
    };
    let check = Check::new("values", 2, several(6, case), |rules: &Rules, case: &SpringCase| {
        rules.mouse_spring(case.particle, case.spring)
    });
    Task::extra_credit("mouse-spring", HINTS).check(check.snapshot(Tolerance::ROUNDING).shown(
        camera,
        |case, force, canvas| {
            canvas.spring(case.spring.mouse, case.particle.position, 0.1, Color::GREEN);
            vec![draw_arrow(canvas, case.particle.position, 0.03 * force)]
        },
    ))
}
