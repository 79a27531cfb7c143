//! The ways in which a student may write with J, given only what a rule file imports.

#![allow(clippy::op_ref, reason = "students borrow more than they need to")]

use given::*;

/// J is [1 0 0 0 2 0; 0 0 3 0 0 0], and J̇ is twice that.
fn system() -> System {
    let mut j = SparseMatrix::zeros(2, 2);
    for (row, column, value) in [(0, 0, 1.0), (0, 4, 2.0), (1, 2, 3.0)] {
        j.add(row, column, value);
    }
    System { c: DVector::zeros(2), j_dot: 2.0 * &j, j }
}

#[test]
fn every_natural_way_to_write_minus_j_dot_v_agrees() {
    let system = &system();
    let System { j, j_dot, .. } = system;
    let v = DVector::from_vec(vec![1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
    let borrowed = &v;
    let forms = [
        -&system.j_dot * &v,
        -(&system.j_dot * &v),
        &system.j_dot * -&v,
        -system.j_dot.clone() * v.clone(),
        -j_dot * borrowed,
        -&j_dot * &borrowed,
        -2.0 * j * &v,
        j * -2.0 * &v,
        j / -0.5 * v.rows(0, 6),
        j * nalgebra::DMatrix::from_diagonal_element(6, 6, -2.0) * &v,
    ];
    for (index, product) in forms.iter().enumerate() {
        assert_eq!(product.as_slice(), [-22.0, -18.0], "form {index}");
    }
}

#[test]
fn it_can_be_transposed_and_indexed() {
    let j = system().j;
    assert_eq!((j.transpose() * DVector::from_vec(vec![1.0, 10.0])).as_slice(), [1.0, 0.0, 30.0, 0.0, 2.0, 0.0]);
    assert_eq!([j[(0, 4)], j[(1, 4)]], [2.0, 0.0]);
}

#[test]
fn it_prints_as_nalgebras_matrices_do() {
    let system = system();
    let dense = nalgebra::dmatrix![1.0, 0.0, 0.0, 0.0, 2.0, 0.0; 0.0, 0.0, 3.0, 0.0, 0.0, 0.0];
    assert_eq!(format!("{}", system.j), dense.to_string());
    assert_eq!(format!("{:.2}", system.j.transpose()), format!("{:.2}", dense.transpose()));
    assert!((-system.j).to_string().contains("-1  0  0  0 -2  0"));
}

#[test]
fn a_huge_matrix_prints_only_its_corner() {
    let text = SparseMatrix::zeros(5000, 5000).to_string();
    assert!(text.len() < 10_000 && text.contains("corner of 5000 rows and 15000 columns"));
}
