use grading::prelude::*;

use super::shape::{example_corners, random_corners};
use super::shared::*;
use super::views::{self, Points};
use crate::mesh::signed_volume;
use crate::nalgebra::{DMatrix, Matrix4};
use crate::{Corners, Matrix3, RestShape, Rules};

pub fn tasks() -> Vec<Task<Rules>> {
    vec![deformation(), forces()]
}

#[derive(Serialize, Deserialize)]
struct Element {
    rest_corners: Corners,
    corners: Corners,
}

#[derive(Serialize, Deserialize)]
struct Deformation {
    f_rows: Rows,
}

#[derive(Serialize, Deserialize)]
struct Stressed {
    element: Element,
    stress_rows: Rows,
}

fn homogeneous(corners: &Corners) -> Matrix4<f64> {
    Matrix4::from_columns(&corners.map(|corner| corner.push(1.0)))
}

impl Element {
    fn new(rest_corners: Corners, f: Matrix3<f64>, shift: Vector3<f64>) -> Self {
        Self { rest_corners, corners: rest_corners.map(|corner| f * corner + shift) }
    }

    fn random(random: &mut Random, sizes: [f64; 3]) -> Self {
        Self::new(random_corners(random), rotation(random) * stretch(random, sizes), vector(random, 0.5..1.5))
    }

    /// Takes a point at rest to its barycentric coordinates.
    fn barycentric(&self) -> Matrix4<f64> {
        homogeneous(&self.rest_corners).try_inverse().unwrap_or_default()
    }

    /// Stands in for the student's `rest_shape`.
    fn rest(&self) -> RestShape {
        RestShape {
            inverse_edges: self.barycentric().fixed_view::<3, 3>(1, 0).into(),
            volume: signed_volume(&self.rest_corners),
        }
    }

    /// The linear part of the affine map from rest to `corners`.
    fn map_to(&self, corners: &Corners) -> Matrix3<f64> {
        (homogeneous(corners) * self.barycentric()).fixed_view::<3, 3>(0, 0).into()
    }
}

fn deformation() -> Task<Rules> {
    let probe =
        |rules: &Rules, case: &Element| Deformation { f_rows: rows_of(rules.deformation(&case.corners, &case.rest())) };
    let turned = |random: &mut Random| Element::new(random_corners(random), rotation(random), vector(random, 0.5..1.5));
    let example = |rows| Element::new(example_corners(), matrix_of(rows), v(1, 0, 0));
    let camera = |case: &Element| views::around(case.rest_corners.into_iter().chain(case.corners));
    let hints = &[
        "F takes all three edges at once: F Dm = Ds, where Ds is built from the present corners as Dm was from those at rest.",
        "Solve that for F. Matrices do not commute, so mind which side the inverse goes on; `rest.inverse_edges` is Dm⁻¹.",
    ];
    Task::required("deformation", hints)
        .check(
            Check::new("values", 4, several(4, |random| Element::random(random, SWOLLEN)), probe)
                .example(example([[2.0, 1.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]))
                .snapshot(FIVE)
                .shown(camera, draw_deformation),
        )
        .check(
            Check::new("rigid", 1, several(3, turned), probe)
                .example(example([[0.0, -1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]))
                .law(|_, rows, verdict| {
                    let f = matrix_of(rows[0].f_rows);
                    verdict.explained(
                        "This element has only been turned and moved, so F must be a rotation.",
                        |verdict| {
                            verdict.rows_near("FᵀF", &listed(f.transpose() * f), &listed(Matrix3::identity()), FIVE);
                        },
                    );
                })
                .shown(camera, draw_deformation),
        )
}

fn draw_deformation(case: &Element, result: &Deformation, canvas: &mut Canvas) -> Points {
    views::tetrahedron(canvas, &case.rest_corners, "X", Color::MUTED);
    views::tetrahedron(canvas, &case.corners, "x", Color::SKY);
    let edge = |corner: usize| {
        let image = matrix_of(result.f_rows) * (case.rest_corners[corner] - case.rest_corners[0]);
        views::arrow(canvas, case.corners[0], image, &format!("F (X{corner} − X0)"), Color::GREEN)
    };
    (1..4).map(edge).collect()
}

/// The stand-in material, which is St Venant and Kirchhoff's with no λ, has the energy ¼ |FᵀF − I|².
fn strain(f: Matrix3<f64>) -> Matrix3<f64> {
    f.transpose() * f - Matrix3::identity()
}

fn stressed(element: Element, f: Matrix3<f64>) -> Stressed {
    Stressed { element, stress_rows: rows_of(f * strain(f)) }
}

fn forces() -> Task<Rules> {
    let probe = |rules: &Rules, case: &Stressed| rules.forces(&matrix_of(case.stress_rows), &case.element.rest());
    let check = |name, points| {
        let case = |random: &mut Random| {
            let element = Element::random(random, [1.4, 1.1, 0.6]);
            let f = element.map_to(&element.corners);
            stressed(element, f)
        };
        let f = Matrix3::from_diagonal(&v(2, 1, 1));
        Check::new(name, points, several(3, case), probe)
            .example(stressed(Element::new(example_corners(), f, v(0, 0, 0)), f))
            .shown(|case| views::around(case.element.corners), draw_forces)
    };
    let hints = &[
        "The element's energy is V Ψ(F), so it changes by V P : dF. Moving corners 1, 2 and 3 changes Ds, and dF = dDs Dm⁻¹.",
        "A : (B C) = (A Cᵀ) : B. Use that to bring dDs out alone. What multiplies it is the gradient, a column for each corner.",
        "The forces on corners 1, 2 and 3 are MINUS those columns. Moving all four together changes no energy, which gives \
         the force on corner 0.",
    ];
    Task::required("forces", hints)
        .check(check("values", 4).snapshot(FIVE))
        .check(check("gradient", 2).law(are_minus_the_gradient))
        .check(check("balance", 2).law(are_in_balance))
}

fn are_minus_the_gradient(case: &Stressed, rows: &[Corners], verdict: &mut Verdict) {
    let element = &case.element;
    let energy = |flat: &[f64]| {
        let corners = std::array::from_fn(|corner| Vector3::from_column_slice(&flat[3 * corner..][..3]));
        vec![element.rest().volume * strain(element.map_to(&corners)).norm_squared() / 4.0]
    };
    let flat: Vec<_> = element.corners.iter().flatten().copied().collect();
    let slopes = laws::jacobian(&laws::nudged(&flat, energy));
    let expected = DMatrix::from_fn(4, 3, |corner, axis| -slopes[3 * corner + axis]);
    let found = rows[0].map(|force| force.as_slice().to_vec());
    verdict.explained(
        "Each row is a corner's force. The expected one is minus a finite difference of the energy.",
        |verdict| {
            verdict.rows_near("The table of forces", &found, &laws::rows(&expected), laws::SLOPE);
        },
    );
}

fn are_in_balance(case: &Stressed, rows: &[Corners], verdict: &mut Verdict) {
    let (forces, corners) = (&rows[0], &case.element.corners);
    verdict.at_least("The greatest force", forces.iter().map(|force| force.norm()).fold(0.0, f64::max), 1e-3);
    let torque: Vector3<f64> = corners.iter().zip(forces).map(|(corner, force)| corner.cross(force)).sum();
    let nothing = Tolerance::rounding(1e-3, 0.0);
    verdict.explained("An element cannot push or turn itself.", |verdict| {
        verdict.all_near("The net force", forces.iter().sum::<Vector3<f64>>().as_slice(), &[0.0; 3], nothing);
        verdict.all_near("The net torque", torque.as_slice(), &[0.0; 3], nothing);
    });
}

fn draw_forces(case: &Stressed, forces: &Corners, canvas: &mut Canvas) -> Points {
    views::tetrahedron(canvas, &case.element.corners, "x", Color::SKY);
    let unit = matrix_of(case.stress_rows).norm() / 2.0;
    let force =
        |a: usize| views::arrow(canvas, case.element.corners[a], forces[a] / unit, &format!("f{a}"), Color::GREEN);
    (0..4).map(force).collect()
}
