use grading::prelude::*;

use super::shared::*;
use super::strained::*;
use super::views::{self, around_origin};
use crate::{Matrix3, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![polar(), energy(), stress(), differential()]
}

#[derive(Serialize, Deserialize)]
struct Deformed {
    f_rows: Rows,
}

#[derive(Serialize, Deserialize)]
struct Rotation {
    r_rows: Rows,
}

/// A deformation that was made from its rotation, so that no decomposition is needed.
#[derive(Serialize, Deserialize)]
struct Turned {
    strained: Strained,
    r_rows: Rows,
}

/// Stretched to twice its length along x, and given a quarter turn.
const STRETCHED_AND_TURNED: Rows = [[0.0, -1.0, 0.0], [2.0, 0.0, 0.0], [0.0, 0.0, 1.0]];

impl Turned {
    fn example() -> Self {
        Self { strained: Strained::example(STRETCHED_AND_TURNED), r_rows: QUARTER_TURN }
    }

    fn several(random: &mut Random) -> Vec<Self> {
        let turned = |sizes| {
            let r = rotation(random);
            let strained = Strained { f_rows: rows_of(r * stretch(random, sizes)), material: material(random) };
            Self { strained, r_rows: rows_of(r) }
        };
        [SWOLLEN, SHRUNK, SWOLLEN].map(turned).into()
    }

    fn r(&self) -> Matrix3<f64> {
        matrix_of(self.r_rows)
    }
}

fn polar() -> Task<Rules> {
    let check = |name, points, sizes: [f64; 3], f_rows| {
        let case = move |random: &mut Random| Deformed { f_rows: rows_of(rotation(random) * stretch(random, sizes)) };
        let probe = |rules: &Rules, case: &Deformed| Rotation { r_rows: rows_of(rules.polar(&matrix_of(case.f_rows))) };
        // The rotation of a flat or zero F is not unique, so experiments on it would prove nothing.
        Check::new(name, points, several(3, case), probe)
            .example(Deformed { f_rows })
            .law(diagnose_rotation)
            .snapshot(FIVE)
            .without_experiments()
            .shown(around_origin, |case, result, canvas| {
                views::columns_on_cube(canvas, &matrix_of(case.f_rows), &matrix_of(result.r_rows), "R", 1.0)
            })
    };
    let hints = &[
        "`f.svd(true, true)` gives `u`, `v_t`, and `singular_values` from the largest down. Without the stretch, what is left?",
        "If U Vᵀ has a negative determinant it is a reflection. Negate the column of U whose singular value is the smallest.",
    ];
    Task::extra_credit("polar", hints)
        .shortcuts(&["try_polar", "from_matrix"])
        .check(check("values", 2, SWOLLEN, STRETCHED_AND_TURNED))
        .check(check("inverted", 1, INVERTED, MIRRORED).covers("when the element is inside out"))
}

fn diagnose_rotation(case: &Deformed, rows: &[Rotation], verdict: &mut Verdict) {
    let r = matrix_of(rows[0].r_rows);
    let stretch = r.transpose() * matrix_of(case.f_rows);
    verdict.clue(if !(r.transpose() * r).is_identity(1e-3) {
        "Your R does not keep lengths, so some of the stretch is still in it."
    } else if !(stretch - stretch.transpose()).iter().all(|entry| entry.abs() < 1e-3) {
        "Your R keeps lengths, but Rᵀ F is not symmetric. Look at the order of your factors, at which is transposed \
         already, and at whether you negate a row or a column."
    } else {
        "Your Rᵀ F is symmetric, but an axis of it is turned the wrong way. Look at when you negate one, and at which."
    });
}

fn energy() -> Task<Rules> {
    let probe =
        |rules: &Rules, case: &Turned| rules.corotated_energy(&case.strained.f(), &case.r(), case.strained.material);
    let hints = &[
        "F = R S, so the stretch is S = Rᵀ F, and the strain is S − I.",
        "Put that strain into the energy of linear elasticity, from \"2. A material\".",
    ];
    Task::extra_credit("corotated-energy", hints).check(
        Check::new("values", 1, Turned::several, probe)
            .example(Turned::example())
            .snapshot(FIVE)
            .without_experiments()
            .shown(around_origin, |case, energy, canvas| case.strained.draw_energy(energy, canvas)),
    )
}

fn stress() -> Task<Rules> {
    let probe = |rules: &Rules, case: &Turned| Stress {
        stress_rows: rows_of(rules.corotated_stress(&case.strained.f(), &case.r(), case.strained.material)),
    };
    let hints = &[
        "Differentiate as if R were fixed. Its turn adds a skew matrix, whose product with a symmetric one has no trace.",
        "With R fixed, dS = Rᵀ dF. The stress is that of linear elasticity for the strain S − I, turned back by R.",
    ];
    Task::extra_credit("corotated-stress", hints).check(
        Check::new("values", 2, Turned::several, probe)
            .example(Turned::example())
            .snapshot(FIVE)
            .without_experiments()
            .shown(around_origin, |case, stress, canvas| case.strained.draw_stress(stress, canvas)),
    )
}

fn differential() -> Task<Rules> {
    let probe = |rules: &Rules, Changed { state, df_rows }: &Changed<Turned>| {
        let (f, material) = (state.strained.f(), state.strained.material);
        Change { dp_rows: rows_of(rules.corotated_differential(&f, &state.r(), &matrix_of(*df_rows), material)) }
    };
    let hints = &[
        "Now R's turn does count. Write dR = R [w]×, and differentiate F = R S: Rᵀ dF = [w]× S + dS.",
        "Subtract the transpose, and dS drops out. The handout's identity turns what is left into a 3 × 3 system for w.",
        "`w.cross_matrix()` is [w]×. Both terms of your stress hold R, and tr S changes by the trace of Rᵀ dF.",
    ];
    Task::extra_credit("corotated-differential", hints).check(
        Check::new("values", 4, |random| Changed::each(Turned::several(random), random), probe)
            .example(Changed::example(Turned::example()))
            .snapshot(FIVE)
            .without_experiments()
            .shown(around_origin, |case, change, canvas| case.state.strained.draw_change(case.df_rows, change, canvas)),
    )
}
