use grading::prelude::*;

use super::shared::exact;
use crate::{DVector, Fabric, Rules, Spring, SpringKind};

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
    let inputs = |random: &mut Random| [2, 4].map(|side| Sheet { side, spacing: random.range(0.1..0.6) }).into();
    let probe = |rules: &Rules, case: &Sheet| {
        let mut springs = rules.cloth_springs(case.side, case.spacing);
        springs.iter_mut().for_each(|spring| spring.ends.sort_unstable());
        springs.sort_by_key(|spring| spring.ends);
        springs.into_iter().map(|spring| (spring.ends, spring.kind, spring.rest_length)).collect::<Vec<_>>()
    };
    Task::extra_credit("cloth-springs", HINTS).check(exact(2, inputs, probe).example(Sheet { side: 2, spacing: 3.0 }))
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
    let inputs = several(2, |random| {
        use SpringKind::{Bend, Shear, Structural};
        let [mut positions, velocities] = [(); 2].map(|()| several(4, |random| random.vector(-1.0..1.0))(random));
        positions[3] = positions[2];
        let joins = [([0, 1], Structural), ([2, 0], Shear), ([1, 3], Bend), ([2, 3], Structural)];
        let springs = joins.map(|(ends, kind)| Spring { ends, kind, rest_length: random.range(0.4..1.6) }).into();
        let fabric = Fabric { stiffnesses: random.vector::<3>(2.0..20.0).into(), damping: random.range(0.1..0.4) };
        SpringCase { positions, velocities, springs, fabric }
    });
    let probe = |rules: &Rules, case: &SpringCase| {
        rules.spring_forces(&case.positions, &case.velocities, &case.springs, &case.fabric)
    };
    Task::extra_credit("spring-forces", HINTS).check(exact(2, inputs, probe).example(SpringCase {
        positions: vec![Vector3::zeros(), Vector3::new(3.0, 0.0, 0.0)],
        velocities: vec![Vector3::zeros(), Vector3::new(2.0, 1.0, 0.0)],
        springs: vec![Spring { ends: [0, 1], kind: SpringKind::Structural, rest_length: 2.0 }],
        fabric: Fabric { stiffnesses: [10.0, 4.0, 2.0], damping: 0.25 },
    }))
}

/// A driven, damped pendulum and a third quantity that depends on it.
#[derive(Serialize, Deserialize)]
struct Driven {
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
    let inputs = several(3, |random| Driven {
        state: random.vector::<3>(0.5..2.0).into(),
        time: random.range(0.5..3.0),
        dt: random.range(0.2..0.4),
    });
    let probe = |rules: &Rules, case: &Driven| {
        let derivative = |time: f64, y: &DVector<f64>| {
            DVector::from_vec(vec![y[1], (2.0 * time).cos() - 3.0 * y[0].sin() - 0.4 * y[1], y[0] * y[1] - time * y[2]])
        };
        rules.runge_kutta(&DVector::from_row_slice(&case.state), case.time, case.dt, &derivative).as_slice().to_vec()
    };
    Task::extra_credit("runge-kutta", HINTS).check(exact(2, inputs, probe).example(Driven {
        state: [0.0, 1.0, 0.0],
        time: 0.0,
        dt: 0.5,
    }))
}
