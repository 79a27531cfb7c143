//! What an implicit step may ask about the energy U.

use super::{Body, Material};
use crate::Vector2;

/// The energy U of a mesh. Every list has one entry for each vertex.
pub trait Potential {
    /// U. It is infinite where a triangle is inside out.
    fn energy(&self, positions: &[Vector2<f64>]) -> f64;

    /// −∇U. Ask only where U is finite.
    fn forces(&self, positions: &[Vector2<f64>]) -> Vec<Vector2<f64>>;

    /// The d for which (`shift` + ∇²U) d = `right_side`, to about four digits. Ask only where U is finite.
    ///
    /// If the matrix is not positive definite, d is at least a direction whose dot product with `right_side` is positive.
    fn solve(&self, positions: &[Vector2<f64>], shift: f64, right_side: &[Vector2<f64>]) -> Vec<Vector2<f64>>;
}

/// How far the linear solver brings its residual down. Newton's method makes up the rest.
const ACCURACY: f64 = 1e-4;
const MAX_ITERATIONS: usize = 200;

pub(crate) struct Rubber<'a> {
    pub body: &'a Body,
    pub material: Material,
}

impl Potential for Rubber<'_> {
    fn energy(&self, positions: &[Vector2<f64>]) -> f64 {
        let energy = self.body.energy(self.material, positions);
        if energy.is_nan() { f64::INFINITY } else { energy }
    }

    fn forces(&self, positions: &[Vector2<f64>]) -> Vec<Vector2<f64>> {
        self.body.forces(self.material, positions)
    }

    /// Conjugate gradients, stopped at the first direction in which the energy curves downward.
    fn solve(&self, positions: &[Vector2<f64>], shift: f64, right_side: &[Vector2<f64>]) -> Vec<Vector2<f64>> {
        let stiffness = self.body.stiffness(self.material, positions);
        let (mut answer, mut residual) = (vec![Vector2::zeros(); right_side.len()], right_side.to_vec());
        let (mut direction, mut error) = (residual.clone(), inner(&residual, &residual));
        let enough = ACCURACY * ACCURACY * error;
        for iteration in 0..MAX_ITERATIONS {
            if error <= enough {
                break;
            }
            let mut image = stiffness(&direction);
            add_scaled(&mut image, shift, &direction);
            let curvature = inner(&direction, &image);
            if curvature <= 0.0 {
                add_scaled(&mut answer, if iteration == 0 { shift.recip() } else { 0.0 }, right_side);
                break;
            }
            add_scaled(&mut answer, error / curvature, &direction);
            add_scaled(&mut residual, -error / curvature, &image);
            let before = std::mem::replace(&mut error, inner(&residual, &residual));
            direction.iter_mut().zip(&residual).for_each(|(old, new)| *old = new + *old * (error / before));
        }
        answer
    }
}

fn inner(left: &[Vector2<f64>], right: &[Vector2<f64>]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left.dot(right)).sum()
}

fn add_scaled(total: &mut [Vector2<f64>], factor: f64, term: &[Vector2<f64>]) {
    total.iter_mut().zip(term).for_each(|(total, term)| *total += factor * term);
}
