use grading::prelude::*;

use super::shared::{exact, special};
use crate::{DVector, Derivative, Fabric, Rules, Spring, SpringKind};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![springs(), forces(), runge_kutta()]
}

#[derive(Serialize, Deserialize)]
struct Sheet {
    side: usize,
    spacing: f64,
}

fn springs() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "From each particle, make springs only to particles with a higher index. Then none is listed twice.",
        "That leaves six offsets in rows and columns. One of the diagonals goes down and to the left.",
    ];
    let inputs = |random: &mut Random| [2, 3, 4].map(|side| Sheet { side, spacing: random.range(0.1..0.6) }).into();
    let joins = |rules: &Rules, case: &Sheet| {
        let springs = sorted_springs(rules, case);
        let of_kind = |kind| springs.iter().filter(|spring| spring.kind == kind).map(|spring| spring.ends).collect();
        Joins {
            structural: of_kind(SpringKind::Structural),
            shear: of_kind(SpringKind::Shear),
            bend: of_kind(SpringKind::Bend),
        }
    };
    let example = || Sheet { side: 2, spacing: 3.0 };
    Task::extra_credit("cloth-springs", HINTS).check(exact(1, inputs, joins).example(example())).check(
        Check::new("relaxed", 1, inputs, sorted_springs)
            .example(example())
            .covers("in the rest lengths")
            .law(are_relaxed),
    )
}

/// The ends of each kind of spring.
#[derive(Serialize, Deserialize)]
struct Joins {
    structural: Vec<[usize; 2]>,
    shear: Vec<[usize; 2]>,
    bend: Vec<[usize; 2]>,
}

/// The order of the springs, and of each one's ends, is the student's choice.
fn sorted_springs(rules: &Rules, sheet: &Sheet) -> Vec<Spring> {
    let mut springs = rules.cloth_springs(sheet.side, sheet.spacing);
    springs.iter_mut().for_each(|spring| spring.ends.sort_unstable());
    springs.sort_by_key(|spring| spring.ends);
    springs
}

fn are_relaxed(sheet: &Sheet, rows: &[Vec<Spring>], verdict: &mut Verdict) {
    let place = |index: usize| sheet.spacing * Vector2::new(index % sheet.side, index / sheet.side).cast::<f64>();
    verdict.require(!rows[0].is_empty(), "There are no springs.");
    for &Spring { ends: [a, b], kind, rest_length } in &rows[0] {
        let what = format_args!("The rest length of the {kind:?} spring from {a} to {b}");
        verdict.near(what, rest_length, (place(a) - place(b)).norm(), Tolerance::FIVE_DIGITS);
    }
}

#[derive(Serialize, Deserialize)]
struct SpringCase {
    positions: Vec<Vector3<f64>>,
    velocities: Vec<Vector3<f64>>,
    springs: Vec<Spring>,
    fabric: Fabric,
}

fn forces() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "A spring pulls its two ends equally and oppositely, along the line between them.",
        "Its damping resists only a change of length: project the relative velocity on to that line.",
    ];
    let probe = |rules: &Rules, case: &SpringCase| {
        rules.spring_forces(&case.positions, &case.velocities, &case.springs, &case.fabric)
    };
    let example = |length| SpringCase {
        positions: vec![Vector3::zeros(), Vector3::new(length, 0.0, 0.0)],
        velocities: vec![Vector3::zeros(), Vector3::new(2.0, 1.0, 0.0)],
        springs: vec![Spring { ends: [0, 1], kind: SpringKind::Structural, rest_length: 2.0 }],
        fabric: Fabric { stiffnesses: [10.0, 4.0, 2.0], damping: 0.25 },
    };
    Task::extra_credit("spring-forces", HINTS)
        .check(exact(1, several(3, SpringCase::new), probe).example(example(3.0)))
        .check(special("no-length", "when a spring's two ends are at one point", move |_| vec![example(0.0)], probe))
}

impl SpringCase {
    /// Four particles in a ring of springs of every kind.
    fn new(random: &mut Random) -> Self {
        use SpringKind::{Bend, Shear, Structural};
        let [positions, velocities] = [(); 2].map(|()| several(4, |random| random.vector(-1.0..1.0))(random));
        let joins = [([0, 1], Structural), ([2, 0], Shear), ([1, 3], Bend), ([2, 3], Structural)];
        let springs = joins.map(|(ends, kind)| Spring { ends, kind, rest_length: random.range(0.4..1.6) }).into();
        let fabric = Fabric { stiffnesses: random.vector::<3>(2.0..20.0).into(), damping: random.range(0.1..0.4) };
        Self { positions, velocities, springs, fabric }
    }
}

/// A state of three numbers, and the step to take from it.
#[derive(Serialize, Deserialize)]
struct StepCase {
    state: [f64; 3],
    time: f64,
    dt: f64,
}

fn runge_kutta() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "Each slope is sampled at the starting state moved along the slope before it: by half a step, half a step \
         again, and then a whole step. The time moves with it.",
        "The two middle slopes count twice as much as the outer two. `&a + &b * 2.0` works on `DVector`s.",
    ];
    let inputs = || {
        several(3, |random| StepCase {
            state: random.vector::<3>(0.5..2.0).into(),
            time: random.range(0.5..3.0),
            dt: random.range(0.2..0.4),
        })
    };
    let example = || StepCase { state: [0.0, 1.0, 0.0], time: 0.0, dt: 0.5 };
    let steady = |rules: &Rules, case: &StepCase| {
        case.step(rules, &|_, y| vec![y[1], 1.0 - 3.0 * y[0].sin() - 0.4 * y[1], y[0] * y[1] - 2.0 * y[2]].into())
    };
    // The rates depend on the time alone, so that a slip in the states is not charged here too.
    let timed = |rules: &Rules, case: &StepCase| {
        case.step(rules, &|time, _| vec![time, (2.0 * time).cos(), time.powi(3)].into())
    };
    Task::extra_credit("runge-kutta", HINTS)
        .check(exact(1, inputs(), steady).example(example()))
        .check(special("time", "when the derivative depends on the time", inputs(), timed).example(example()))
}

impl StepCase {
    fn step(&self, rules: &Rules, derivative: Derivative) -> Vec<f64> {
        let next = rules.runge_kutta(&DVector::from_row_slice(&self.state), self.time, self.dt, derivative);
        next.as_slice().into()
    }
}
