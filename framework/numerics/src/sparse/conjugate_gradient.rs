//! The conjugate gradient method, for a symmetric matrix that is known only by its products.

use nalgebra::{DVector, SVector};

use crate::ode::Linear;

/// Where the iteration ended.
#[derive(Debug, Clone)]
pub struct Solution<V> {
    pub x: V,
    /// How many steps were taken.
    pub iterations: usize,
    /// Whether it stopped at a direction in which the matrix is not positive definite.
    pub is_indefinite: bool,
}

/// Solves A x = `right_side` from x = 0, where `multiply` gives A times a vector.
///
/// It stops once the squared norm of the residual is at most `tolerance_squared`, or after `max_iterations`.
pub fn conjugate_gradient<V: InnerProduct>(
    multiply: impl Fn(&V) -> V,
    right_side: &V,
    tolerance_squared: f64,
    max_iterations: usize,
) -> Solution<V> {
    let mut solution = Solution { x: right_side.zeros_like(), iterations: 0, is_indefinite: false };
    let mut residual = right_side.clone();
    let mut direction = residual.clone();
    let mut error = residual.inner(&residual);
    while error > tolerance_squared && solution.iterations < max_iterations {
        let product = multiply(&direction);
        let curvature = direction.inner(&product);
        if curvature <= 0.0 {
            solution.is_indefinite = true;
            break;
        }
        solution.x.add_scaled(&direction, error / curvature);
        residual.add_scaled(&product, -error / curvature);

        let next_error = residual.inner(&residual);
        let mut next_direction = residual.clone();
        next_direction.add_scaled(&direction, next_error / error);
        (direction, error) = (next_direction, next_error);
        solution.iterations += 1;
    }
    solution
}

/// A vector that has a dot product.
pub trait InnerProduct: Linear {
    fn inner(&self, other: &Self) -> f64;

    /// The zero vector of the same size.
    fn zeros_like(&self) -> Self;
}

impl<const N: usize> InnerProduct for SVector<f64, N> {
    #[inline]
    fn inner(&self, other: &Self) -> f64 {
        self.dot(other)
    }

    #[inline]
    fn zeros_like(&self) -> Self {
        Self::zeros()
    }
}

impl InnerProduct for DVector<f64> {
    #[inline]
    fn inner(&self, other: &Self) -> f64 {
        self.dot(other)
    }

    #[inline]
    fn zeros_like(&self) -> Self {
        Self::zeros(self.len())
    }
}

impl<T: InnerProduct> InnerProduct for Vec<T> {
    #[inline]
    fn inner(&self, other: &Self) -> f64 {
        self.iter().zip(other).map(|(a, b)| a.inner(b)).sum()
    }

    #[inline]
    fn zeros_like(&self) -> Self {
        self.iter().map(T::zeros_like).collect()
    }
}

#[cfg(test)]
mod tests {
    use nalgebra::{Matrix2, Vector2};

    use super::*;

    #[test]
    fn two_unknowns_take_two_steps() {
        let matrix = Matrix2::new(4.0, 1.0, 1.0, 3.0);
        let solution = conjugate_gradient(|x| matrix * x, &Vector2::new(1.0, 2.0), 1e-24, 10);
        assert!((solution.x - Vector2::new(1.0, 7.0) / 11.0).norm() < 1e-14);
        assert_eq!((solution.iterations, solution.is_indefinite), (2, false));
    }

    #[test]
    fn negative_curvature_stops_it() {
        let solution = conjugate_gradient(|x| -x, &Vector2::new(1.0, 2.0), 1e-24, 10);
        assert_eq!((solution.x, solution.iterations, solution.is_indefinite), (Vector2::zeros(), 0, true));
    }
}
