//! What an implicit step may ask about the energy U.

use numerics::ode::Linear;
use numerics::sparse::{InnerProduct, conjugate_gradient};

use super::{Body, Material};
use crate::Vector2;

/// The energy U of a mesh. Every list has one entry for each vertex.
pub trait Potential {
    /// The energy U, which is infinite where a triangle is inside out.
    fn energy(&self, positions: &[Vector2<f64>]) -> f64;

    /// The forces −∇U. Ask only where U is finite.
    fn forces(&self, positions: &[Vector2<f64>]) -> Vec<Vector2<f64>>;

    /// The d for which (`shift` + ∇²U) d = `right_side`, to about four digits. Ask only where U is finite.
    ///
    /// If the matrix is not positive definite, d is at least a direction whose dot product with `right_side` is positive.
    fn solve(&self, positions: &[Vector2<f64>], shift: f64, right_side: &[Vector2<f64>]) -> Vec<Vector2<f64>>;
}

/// How far the linear solver brings its residual down. Newton's method makes up the rest.
const ACCURACY: f64 = 1e-4;
const MAX_ITERATIONS: usize = 200;

pub(crate) struct ElasticPotential<'a> {
    pub body: &'a Body,
    pub material: Material,
}

impl Potential for ElasticPotential<'_> {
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
        let multiply = |direction: &Vec<Vector2<f64>>| {
            let mut product = stiffness(direction);
            product.add_scaled(direction, shift);
            product
        };
        let right_side = right_side.to_vec();
        let tolerance_squared = ACCURACY * ACCURACY * right_side.inner(&right_side);
        let mut solution = conjugate_gradient(multiply, &right_side, tolerance_squared, MAX_ITERATIONS);
        if solution.is_indefinite && solution.iterations == 0 {
            // With no step taken, steepest descent is the only direction that is known to go downhill.
            solution.x.add_scaled(&right_side, shift.recip());
        }
        solution.x
    }
}
