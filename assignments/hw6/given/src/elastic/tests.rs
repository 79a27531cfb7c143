//! Holds the elastic energy and its derivatives to each other.

use grading::{Verdict, laws};

use super::*;
use crate::nalgebra::DMatrix;

const MATERIAL: Material = Material { mu: 1.3, lambda: 0.6 };
const BENT: [f64; 8] = [0.1, -0.2, 1.3, 0.1, 0.8, 0.9, -0.1, 1.4];

fn points(flat: &[f64]) -> Vec<Vector2<f64>> {
    flat.chunks(2).map(Vector2::from_column_slice).collect()
}

/// A unit square whose two triangles wind opposite ways.
fn square() -> Body {
    Body::new(obj::parse("v 0 0 5\nv 1 0 0\nv 1 1 2\nv 0 1 0\nf 1 2 3\nf 1 4 3", "square".as_ref()).unwrap()).unwrap()
}

#[test]
fn forces_are_minus_the_gradient_of_the_energy() {
    let body = square();
    let gradient = body.forces(MATERIAL, &points(&BENT)).into_iter().flat_map(|force| [-force.x, -force.y]);
    let energies = laws::nudged(&BENT, |moved| vec![body.energy(MATERIAL, &points(moved))]);
    let mut verdict = Verdict::default();
    laws::derivative(&mut verdict, "the gradient", &DMatrix::from_iterator(1, 8, gradient), &energies);
    assert_eq!(verdict.failure, None);
}

#[test]
fn doubling_a_square_stores_the_closed_form_energy() {
    let body = square();
    let doubled: Vec<_> = body.rest.iter().map(|point| 2.0 * point).collect();
    let expected = 3.0 * MATERIAL.mu - MATERIAL.mu * 4f64.ln() + 0.5 * MATERIAL.lambda * 4f64.ln().powi(2);
    assert!((body.energy(MATERIAL, &doubled) - expected).abs() < 1e-12);
    assert_eq!(body.inverted(&doubled), None);
}

#[test]
fn the_stiffness_is_minus_the_derivative_of_the_forces() {
    let body = square();
    let stiffness = body.stiffness(MATERIAL, &points(&BENT));
    let column = |index| stiffness(&points(&std::array::from_fn::<_, 8, _>(|at| -f64::from(at == index))));
    let claimed = DMatrix::from_fn(8, 8, |row, index| column(index)[row / 2][row % 2]);
    let forces = laws::nudged(&BENT, |moved| body.forces(MATERIAL, &points(moved)).iter().flatten().copied().collect());
    let mut verdict = Verdict::default();
    laws::derivative(&mut verdict, "−K", &claimed, &forces);
    assert_eq!(verdict.failure, None);
}

#[test]
fn the_solver_inverts_the_shifted_stiffness_and_an_inverted_triangle_costs_infinity() {
    let (body, at) = (square(), points(&BENT));
    let elastic = ElasticPotential { body: &body, material: MATERIAL };
    let answer = elastic.solve(&at, 2.0, &body.rest);
    let image = body.stiffness(MATERIAL, &at)(&answer);
    assert!((0..4).all(|i| (image[i] + 2.0 * answer[i] - body.rest[i]).norm() < 2e-4));
    assert_eq!(elastic.energy(&[at[1], at[0], at[2], at[3]]), f64::INFINITY);
}
