use grading::prelude::*;

use super::figures;
use super::shared::{particle, vector};
use crate::{DVector, Feedback, MouseSpring, Particle, Particles, Row, Rules, SparseMatrix, System};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![multiplier(), right_side(), mouse_spring()]
}

/// Which of the three causes of a constraint force a case has. Each has its own check, so a slip in one costs only that.
///
/// Without feedback, C and its rate are zero as well as the gains, so that gains which are typed in do no harm there.
#[derive(Clone, Copy)]
struct Causes {
    force: f64,
    curving: f64,
    feedback: f64,
}

/// Each check's name, its causes as weights of 0 or 1, and what it adds to the first check.
const CHECKS: [(&str, Causes, &str); 4] = [
    ("forces", Causes { force: 1.0, curving: 0.0, feedback: 0.0 }, "when there are applied forces"),
    ("motion", Causes { force: 0.0, curving: 1.0, feedback: 0.0 }, "when J̇ is not zero"),
    ("feedback", Causes { force: 0.0, curving: 0.0, feedback: 1.0 }, "when there is feedback"),
    (
        "together",
        Causes { force: 1.0, curving: 1.0, feedback: 1.0 },
        "when forces, J̇ and feedback all act. Look at how you join their terms",
    ),
];

impl Causes {
    fn gains(self, k_s: f64, k_d: f64) -> Feedback {
        Feedback { k_s: self.feedback * k_s, k_d: self.feedback * k_d }
    }
}

#[derive(Serialize, Deserialize)]
pub struct BeadCase {
    pub c: f64,
    pub j: Vector3<f64>,
    pub j_dot: Vector3<f64>,
    pub velocity: Vector3<f64>,
    pub force: Vector3<f64>,
    pub mass: f64,
    pub feedback: Feedback,
}

fn multiplier() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "With one row and one particle, every product with J is a dot product, and W is the number 1/m.",
        "The bead's acceleration is (Q + λ J) / m. Put that into the handout's C̈, and set the result equal to the feedback.",
        "λ is a fraction. Below is J·J / m. Above are four terms, all subtracted: one with J̇, one with Q, and the two of the \
         feedback, in which Ċ is J·v.",
    ];
    let probe = |rules: &Rules, case: &BeadCase| {
        let row = Row::new(case.c, [case.j], [case.j_dot]);
        rules.multiplier(&row, case.velocity, case.force, case.mass, case.feedback)
    };
    let mut task = Task::required("multiplier", HINTS);
    for ((name, causes, situation), points) in CHECKS.into_iter().zip([7, 5, 7, 1]) {
        let case = move |random: &mut Random| {
            let velocity = vector(random);
            BeadCase {
                c: causes.feedback * random.signed(0.1..0.5),
                j: if causes.feedback == 0.0 {
                    velocity.cross(&random.direction()).normalize() * random.range(1.3..3.0)
                } else {
                    vector(random)
                },
                j_dot: causes.curving * vector(random),
                velocity,
                force: causes.force * 5.0 * vector(random),
                mass: random.range(1.5..4.0),
                feedback: causes.gains(random.range(20.0..60.0), random.range(3.0..12.0)),
            }
        };
        let example = BeadCase {
            c: causes.feedback,
            j: Vector3::new(0.0, 2.0, 0.0),
            j_dot: causes.curving * Vector3::new(2.0, 0.0, 0.0),
            velocity: Vector3::new(3.0, causes.feedback, 0.0),
            force: causes.force * Vector3::new(0.0, -10.0, 0.0),
            mass: 2.0,
            feedback: causes.gains(4.0, 3.0),
        };
        let check = Check::new(name, points, several(6, case), probe).example(example).covers(situation);
        task = task.check(check.snapshot(Tolerance::FIVE_DIGITS).drawn(figures::multiplier));
    }
    task
}

/// The matrices are written out row by row.
#[derive(Serialize, Deserialize)]
pub struct SystemCase {
    pub c: Vec<f64>,
    pub j: Vec<Vec<f64>>,
    pub j_dot: Vec<Vec<f64>>,
    pub velocities: Vec<f64>,
    pub forces: Vec<f64>,
    pub masses: Vec<f64>,
    pub feedback: Feedback,
}

impl SystemCase {
    fn new(random: &mut Random, causes: Causes) -> Self {
        let (rows, particles) = (random.index(2..4), 2);
        let feedback = causes.gains(random.range(20.0..60.0), random.range(3.0..12.0));
        let mut numbers = |count, weight: f64| (0..count).map(|_| weight * random.signed(0.3..2.0)).collect::<Vec<_>>();
        let velocities = DVector::from(numbers(3 * particles, 1.0));
        let mut row_of_j = |_| {
            let row = DVector::from(numbers(3 * particles, 1.0));
            let along_velocities = &velocities * (row.dot(&velocities) / velocities.norm_squared());
            (row - (1.0 - causes.feedback) * along_velocities).data.into()
        };
        Self {
            j: (0..rows).map(&mut row_of_j).collect(),
            c: numbers(rows, causes.feedback),
            j_dot: (0..rows).map(|_| numbers(3 * particles, causes.curving)).collect(),
            velocities: velocities.data.into(),
            forces: numbers(3 * particles, causes.force),
            masses: (0..particles).map(|_| random.range(1.5..4.0)).collect(),
            feedback,
        }
    }

    /// One particle and one row, which can be worked by hand.
    fn example(causes: Causes) -> Self {
        Self {
            c: vec![causes.feedback],
            j: vec![vec![0.0, 2.0, 0.0]],
            j_dot: vec![vec![2.0 * causes.curving, 0.0, 0.0]],
            velocities: vec![3.0, causes.feedback, 0.0],
            forces: vec![0.0, -10.0 * causes.force, 0.0],
            masses: vec![2.0],
            feedback: causes.gains(4.0, 3.0),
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
    let mut task = Task::required("right-side", HINTS);
    for ((name, causes, situation), points) in CHECKS.into_iter().zip([5, 4, 5, 1]) {
        let cases = several(4, move |random| SystemCase::new(random, causes));
        let check = Check::new(name, points, cases, |rules, toy: &SystemCase| toy.right_side(rules))
            .drawn(|toy, b| figures::right_side(toy, b));
        task =
            task.check(check.example(SystemCase::example(causes)).covers(situation).snapshot(Tolerance::FIVE_DIGITS));
    }
    task
}

#[derive(Serialize, Deserialize)]
pub struct SpringCase {
    pub particle: Particle,
    pub spring: MouseSpring,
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
    })
    .example(SpringCase {
        particle: Particle { position: Vector3::new(1.0, 0.0, 0.0), velocity: Vector3::new(0.0, 2.0, 0.0) },
        spring: MouseSpring { mouse: Vector3::new(3.0, 0.0, 0.0), stiffness: 10.0, damping: 3.0 },
    });
    Task::extra_credit("mouse-spring", HINTS).check(check.snapshot(Tolerance::FIVE_DIGITS).drawn(figures::mouse_spring))
}
