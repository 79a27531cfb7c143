use nalgebra::{DMatrix, DVector};

use super::*;
use crate::Random;

/// A random row for each pair of particles.
fn jacobian(pairs: &[[usize; 2]], particles: usize, random: &mut Random) -> SparseMatrix {
    let mut j = SparseMatrix::zeros(pairs.len(), particles);
    for (row, pair) in pairs.iter().enumerate() {
        for column in pair.iter().flat_map(|particle| 3 * particle..3 * particle + 3) {
            j.add(row, column, random.signed(0.3..2.0));
        }
    }
    j
}

fn factorised(j: &SparseMatrix, inverse_masses: &[f64]) -> ConstraintSolver {
    let mut solver = ConstraintSolver::default();
    solver.factorise(j, inverse_masses, |_| 0.0).unwrap();
    solver
}

#[test]
fn a_tangled_system_agrees_with_a_dense_solve() {
    for seed in 0..20 {
        let random = &mut Random::new(seed);
        let pairs: Vec<_> = (0..18).map(|row| [row % 12, (row + random.index(1..12)) % 12]).collect();
        let j = jacobian(&pairs, 12, random);
        let inverse_masses: Vec<_> = (0..12).map(|_| random.range(0.2..3.0)).collect();
        let right_side = DVector::from_fn(18, |_, _| random.signed(0.0..1.0));
        let mut lambda = right_side.clone();
        factorised(&j, &inverse_masses).solve(lambda.as_mut_slice());

        let dense = DMatrix::from_fn(18, 36, |row, column| j.get(row, column));
        let w = DMatrix::from_diagonal(&DVector::from_fn(36, |column, _| inverse_masses[column / 3]));
        let expected = (&dense * w * dense.transpose()).lu().solve(&right_side).unwrap();
        assert!((lambda - &expected).amax() < 1e-10 * expected.amax(), "seed {seed}");
    }
}

#[test]
fn a_chains_work_is_linear_in_whatever_order_its_links_come() {
    for links in [200, 2000] {
        let scrambled: Vec<_> = (0..links).map(|row| row * 37 % links).map(|link| [link, link + 1]).collect();
        let j = jacobian(&scrambled, links + 1, &mut Random::new(1));
        assert_eq!(factorised(&j, &vec![1.0; links + 1]).work(), 4 * links - 2);
    }
}

#[test]
fn only_the_rows_of_a_dependency_are_involved_in_it() {
    // Four rows on one particle's three coordinates, and two innocent rows that hang from it.
    let j = jacobian(&[[0, 1], [0, 0], [0, 0], [1, 2], [0, 0], [0, 0]], 3, &mut Random::new(2));
    let solver = factorised(&j, &[1.0, 2.0, 3.0]);
    let involved = solver.involved(|row| solver.independence(row).unwrap() < MIN_INDEPENDENCE);
    assert_eq!(involved, [false, true, true, false, true, true]);
}

#[test]
fn a_dense_system_is_refused() {
    let spokes: Vec<_> = (1..3000).map(|spoke| [0, spoke]).collect();
    let j = jacobian(&spokes, 3000, &mut Random::new(3));
    let error = ConstraintSolver::default().factorise(&j, &[1.0; 3000], |_| 0.0).unwrap_err();
    assert_eq!(error, TooDense);
}

/// The rods of a square net, with its particles numbered in no useful order.
fn net(side: usize) -> Vec<[usize; 2]> {
    let count = side * side;
    let across = (1..count).filter(|index| index % side > 0).map(|index| [index - 1, index]);
    let down = (side..count).map(|index| [index - side, index]);
    across.chain(down).map(|pair| pair.map(|index| index * 211 % count)).collect()
}

/// The largest error in J Jᵀ λ = b, for a b that some λ meets, as a share of b.
fn residual(j: &SparseMatrix, solver: &ConstraintSolver, random: &mut Random) -> f64 {
    let times = |lambda: &DVector<f64>| j * (j.transpose() * lambda);
    let right_side = times(&DVector::from_fn(j.rows(), |_, _| random.signed(0.0..1.0)));
    let mut lambda = right_side.clone();
    solver.solve(lambda.as_mut_slice());
    (times(&lambda) - &right_side).amax() / right_side.amax()
}

#[test]
fn a_net_is_solved_exactly_in_the_work_of_nested_dissection() {
    for side in [5, 9, 20, 41, 63] {
        let random = &mut Random::new(side as u64);
        let j = jacobian(&net(side), side * side, random);
        let solver = factorised(&j, &vec![1.0; side * side]);
        assert!(residual(&j, &solver, random) < 1e-12, "side {side}");
        // George's count for a regular mesh is 829/84 n^1.5.
        assert!(solver.work() < 829 * side.pow(3) / 84, "side {side}: {}", solver.work());
    }
}

#[test]
fn separate_nets_and_loose_particles_are_solved_together() {
    let random = &mut Random::new(4);
    let second = net(30).into_iter().map(|pair| pair.map(|particle| particle + 1000));
    let pairs: Vec<_> = net(24).into_iter().chain(second).collect();
    let j = jacobian(&pairs, 2000, random);
    let solver = factorised(&j, &[1.0; 2000]);
    assert!(residual(&j, &solver, random) < 1e-12);
    assert!(solver.work() < 829 * (24usize.pow(3) + 30usize.pow(3)) / 84, "{}", solver.work());
}

#[test]
fn a_repeated_row_is_found_anywhere_in_a_net() {
    let (random, rods) = (&mut Random::new(5), net(24));
    let plain = jacobian(&rods, 24 * 24, random);
    for repeated in (0..rods.len()).step_by(53) {
        let mut j = SparseMatrix::zeros(rods.len() + 1, 24 * 24);
        for block in plain.blocks() {
            for row in [block.row].into_iter().chain((block.row == repeated).then_some(rods.len())) {
                (0..3).for_each(|axis| j.add(row, 3 * block.particle + axis, block.value[axis]));
            }
        }
        let solver = factorised(&j, &[1.0; 24 * 24]);
        let involved = solver.involved(|row| solver.independence(row).unwrap() < MIN_INDEPENDENCE);
        assert_eq!(Vec::from_iter((0..j.rows()).filter(|&row| involved[row])), [repeated, rods.len()]);
        assert!(residual(&j, &solver, random) < 1e-12, "row {repeated}");
    }
}
