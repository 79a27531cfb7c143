use grading::prelude::*;

use super::shared::{Samples, cell_size};
use crate::{Field, Rules, Stagger};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![confinement()]
}

/// The vorticity around cell (1, 1).
#[derive(Serialize, Deserialize)]
struct Swirl {
    epsilon: f64,
    dx: f64,
    vorticity: Samples,
}

fn confinement() -> Task<Rules> {
    const HINTS: &[&str] = &[
        "N is the unit vector along the gradient of |ω|, so it points to the middle of the vortex whichever way that turns.",
        "ω points out of the page. Write out N × (0, 0, ω), and use `try_normalize` for the place where the gradient is zero.",
    ];
    let probe = |rules: &Rules, case: &Swirl| {
        let vorticity: Field = case.vorticity.field(Stagger::Centre, case.dx);
        rules.confinement(&vorticity, 1, 1, case.epsilon)
    };
    let example = |rows: &[[i32; 4]]| Swirl { epsilon: 3.0, dx: 0.5, vorticity: Samples::typed(rows) };
    let swirls = |sign: f64| {
        move |random: &mut Random| {
            let case = |uphill: [f64; 2]| {
                let slope = Vector2::from(uphill).map(|along| along * random.range(0.8..1.5));
                let size = |i, j| 8.0 + slope.dot(&Vector2::new(i as f64, j as f64)) + random.range(-0.3..0.3);
                let mut vorticity = Samples::from_fn([4, 3], size);
                vorticity.bottom_first_rows.iter_mut().flatten().for_each(|value| *value *= sign);
                Swirl { epsilon: random.range(1.5..4.0), dx: cell_size(random), vorticity }
            };
            Vec::from([[-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]].map(case))
        }
    };
    // Only where ω changes sign can a misplaced absolute value be told from a missing one.
    let with_both_signs = move |random: &mut Random| {
        let mut cases = swirls(-1.0)(random);
        cases.push(example(&[[0, 1, 0, 0], [-5, -2, 2, 0], [0, -5, 0, 0]]));
        cases
    };
    let values = Check::new("values", 3, swirls(1.0), probe).example(example(&[[1, 2, 4, 0]; 3]));
    let clockwise = Check::new("clockwise", 1, with_both_signs, probe).example(example(&[[-1, -2, -4, 0]; 3]));
    let level = Check::new("level", 1, move |_| vec![example(&[[2; 4]; 3]), example(&[[0; 4]; 3])], probe);
    Task::extra_credit("confinement", HINTS)
        .check(values.snapshot(Tolerance::FIVE_DIGITS))
        .check(clockwise.covers("where the vorticity is negative").snapshot(Tolerance::FIVE_DIGITS))
        .check(level.covers("where the vorticity has no gradient").snapshot(Tolerance::FIVE_DIGITS))
}
