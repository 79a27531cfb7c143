use grading::prelude::*;

use super::shared::*;
use super::strained::*;
use super::views::{self, Points, around_origin};
use crate::{Matrix3, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![constants(), energy(), stress(), differential()]
}

#[derive(Serialize, Deserialize)]
struct Moduli {
    young: f64,
    poisson: f64,
}

#[derive(Serialize, Deserialize)]
struct Lame {
    mu: f64,
    lambda: f64,
}

fn constants() -> Task<Rules> {
    let cases = || several(4, |random| Moduli { young: random.range(4.0..20.0), poisson: random.range(0.1..0.4) });
    let example = || Moduli { young: 5.0, poisson: 0.25 };
    let lame = |rules: &Rules, case: &Moduli| {
        let material = rules.material(case.young, case.poisson);
        Lame { mu: material.mu, lambda: material.lambda }
    };
    let kappa = |rules: &Rules, case: &Moduli| rules.material(case.young, case.poisson).kappa;
    let hints = &[
        "The handout gives μ and λ. For κ, try the energy on F = diag(1 + e, 1, 1), where J − 1 is exactly e.",
        "Collect the terms in e². Linear elasticity has (μ + λ/2) e² for the same strain. Which κ makes the two agree?",
    ];
    Task::required("material", hints)
        .check(
            Check::new("lame", 3, cases(), lame)
                .example(example())
                .snapshot(FIVE)
                .shown(around_origin, |case, lame, canvas| {
                    draw_constants(case, &[("μ", lame.mu), ("λ", lame.lambda)], canvas)
                }),
        )
        .check(
            Check::new("small-strain", 2, cases(), kappa)
                .example(example())
                .covers("in κ, which makes the energy that of linear elasticity at small strain")
                .snapshot(FIVE)
                .shown(around_origin, |case, kappa, canvas| draw_constants(case, &[("κ", *kappa)], canvas)),
        )
}

/// A cube that is pulled along y and narrows as Poisson's ratio says, beside the constants.
fn draw_constants(case: &Moduli, constants: &[(&str, f64)], canvas: &mut Canvas) -> Points {
    let across = 1.0 - 0.5 * case.poisson;
    views::deformed_cube(canvas, &Matrix3::from_diagonal(&Vector3::new(across, 1.5, across)));
    views::bar(canvas, v(-2, -1, 0), "E", case.young, 8.0);
    let bar =
        |(&(name, value), place)| views::bar(canvas, Vector3::new(1.2 * f64::from(place), -1.0, 0.0), name, value, 8.0);
    constants.iter().zip(1..).map(bar).collect()
}

fn energy() -> Task<Rules> {
    let probe = |rules: &Rules, case: &Strained| rules.energy(&case.f(), case.material);
    let turned = |rules: &Rules, case: &Strained| {
        [case.f(), matrix_of(QUARTER_TURN) * case.f()].map(|f| rules.energy(&f, case.material))
    };
    let hints = &[
        "The energy needs two numbers from F: the sum of the squares of all nine entries, and the determinant.",
        "They are `f.norm_squared()` and `f.determinant()`. The energy uses `material.mu` and `material.kappa`, and not λ.",
    ];
    let values = |name, points, cases: fn(&mut Random) -> Vec<Strained>, example| {
        let check = Check::new(name, points, cases, probe).example(Strained::example(example));
        check.snapshot(FIVE).shown(around_origin, Strained::draw_energy)
    };
    Task::required("energy", hints)
        .check(values("values", 3, Strained::ordinary, SHEARED))
        .check(
            Check::new("rotation", 1, Strained::ordinary, turned)
                .example(Strained::example(SHEARED))
                .law(|_, rows, verdict| {
                    let [before, after] = rows[0];
                    verdict.require(before != 0.0, "The energy is 0, though the element is deformed.");
                    laws::symmetric(verdict, "a quarter turn of the element about z", &[after], &[before]);
                })
                .shown(around_origin, |case, [_, after], canvas| case.draw_energy(after, canvas)),
        )
        .check(values("crushed", 1, Strained::crushed, MIRRORED).covers("when the element is flat or inside out"))
}

/// The handout's energy, in terms of the box that F makes of a unit cube. The laws differentiate it numerically.
fn energy_of_box(case: &Strained, f: Matrix3<f64>) -> f64 {
    let [a, b, c]: [Vector3<f64>; 3] = [0, 1, 2].map(|edge| f.column(edge).into());
    let (squares, gain) = (a.dot(&a) + b.dot(&b) + c.dot(&c), a.cross(&b).dot(&c) - 1.0);
    0.5 * (case.material.mu * (squares - 3.0 - 2.0 * gain) + case.material.kappa * gain * gain)
}

/// The matrix with a 1 in one of its entries, which are numbered row by row.
fn unit(entry: usize) -> Matrix3<f64> {
    Matrix3::from_fn(|row, column| f64::from(3 * row + column == entry))
}

/// A central difference along one entry of F.
fn slope(function: impl Fn(Matrix3<f64>) -> f64, f: Matrix3<f64>, entry: usize) -> f64 {
    (function(f + laws::NUDGE * unit(entry)) - function(f - laws::NUDGE * unit(entry))) / (2.0 * laws::NUDGE)
}

fn stress() -> Task<Rules> {
    let probe =
        |rules: &Rules, case: &Strained| Stress { stress_rows: rows_of(rules.stress(&case.f(), case.material)) };
    let turned = |rules: &Rules, case: &Strained| {
        [case.f(), matrix_of(QUARTER_TURN) * case.f()]
            .map(|f| Stress { stress_rows: rows_of(rules.stress(&f, case.material)) })
    };
    let is_the_slope = |case: &Strained, rows: &[Stress], verdict: &mut Verdict| {
        let expected = Matrix3::from_fn(|row, column| slope(|f| energy_of_box(case, f), case.f(), 3 * row + column));
        verdict.explained(
            "Each expected entry is a finite difference of the energy, along that entry of F.",
            |verdict| {
                verdict.rows_near("P", &listed(matrix_of(rows[0].stress_rows)), &listed(expected), laws::SLOPE);
            },
        );
    };
    let hints = &[
        "Ψ depends on F through two numbers, so P is ∂Ψ/∂I times ∂I/∂F, plus ∂Ψ/∂J times ∂J/∂F.",
        "J is the triple product of F's columns. It is linear in each, so its gradient by one is the cross product of the others.",
        "Take the cross products in cyclic order, and make them the columns of a matrix. That is J F⁻ᵀ, but needs no inverse.",
    ];
    let check = |name, points, cases: fn(&mut Random) -> Vec<Strained>, example| {
        Check::new(name, points, cases, probe)
            .example(Strained::example(example))
            .shown(around_origin, Strained::draw_stress)
    };
    Task::required("stress", hints)
        .check(check("values", 4, Strained::ordinary, SHEARED).snapshot(FIVE))
        .check(check("gradient", 2, Strained::ordinary, SHEARED).law(is_the_slope))
        .check(
            Check::new("rotation", 1, Strained::ordinary, turned)
                .example(Strained::example(SHEARED))
                .law(|_, rows, verdict| {
                    let [before, after] = rows[0].each_ref().map(|stress| matrix_of(stress.stress_rows));
                    verdict.at_least("The size of the stress", before.norm(), 1e-3);
                    verdict.explained("Turning an element by R must turn its stress, from P to R P.", |verdict| {
                        let expected = listed(matrix_of(QUARTER_TURN) * before);
                        verdict.rows_near("After a quarter turn about z, P", &listed(after), &expected, FIVE);
                    });
                })
                .shown(around_origin, |case, [_, after], canvas| {
                    Strained { f_rows: rows_of(matrix_of(QUARTER_TURN) * case.f()), ..*case }.draw_stress(after, canvas)
                }),
        )
        .check(
            check("crushed", 1, Strained::crushed, MIRRORED)
                .covers("when the element is flat or inside out")
                .snapshot(FIVE),
        )
}

fn differential() -> Task<Rules> {
    let change = |rules: &Rules, case: &Strained, df| Change {
        dp_rows: rows_of(rules.differential(&case.f(), &df, case.material)),
    };
    let every_entry =
        move |rules: &Rules, case: &Strained| (0..9).map(|entry| change(rules, case, unit(entry))).collect();
    let is_the_derivative = |case: &Strained, rows: &[Change], verdict: &mut Verdict| {
        for (entry, Change { dp_rows }) in rows.iter().enumerate().take(9) {
            let stress = |f, of_entry| slope(|f| energy_of_box(case, f), f, of_entry);
            let expected = Matrix3::from_fn(|row, column| slope(|f| stress(f, 3 * row + column), case.f(), entry));
            let name = format!("For a dF that is 1 at ({}, {}) and 0 elsewhere, dP", entry / 3, entry % 3);
            verdict.at(entry).explained("The expected value is a finite difference of the right stress.", |verdict| {
                verdict.rows_near(name, &listed(matrix_of(*dp_rows)), &listed(expected), laws::SLOPE);
            });
        }
        verdict.require(rows.len() == 9, "There must be a result for each of F's nine entries.");
    };
    let values = |name, points, cases: fn(&mut Random) -> Vec<Strained>, example| {
        let probe = move |rules: &Rules, case: &Changed<Strained>| change(rules, &case.state, matrix_of(case.df_rows));
        Check::new(name, points, move |random| Changed::each(cases(random), random), probe)
            .example(Changed::example(Strained::example(example)))
            .snapshot(FIVE)
            .shown(around_origin, |case, change, canvas| case.state.draw_change(case.df_rows, change, canvas))
    };
    let hints = &[
        "Your stress is μ F, plus a number that depends on J times the matrix ∂J/∂F. All three of these change with F.",
        "J changes by ∂J/∂F : dF, which is `a.dot(df)` for matrices. A cross product changes by d(a × b) = da × b + a × db.",
        "So dP has three terms: one in dF itself, one in which J changes, and one in which ∂J/∂F changes.",
    ];
    Task::required("differential", hints)
        .check(values("values", 3, Strained::ordinary, SHEARED))
        .check(
            Check::series("derivative", 3, "entry", |random| Strained::ordinary(random).split_off(2), every_entry)
                .example(Strained::example(SHEARED))
                .law(is_the_derivative)
                .shown(around_origin, |case, change, canvas| {
                    views::columns_on_cube(canvas, &case.f(), &matrix_of(change.dp_rows), "dP", case.unit())
                }),
        )
        .check(values("crushed", 1, Strained::crushed, MIRRORED).covers("when the element is flat or inside out"))
}
