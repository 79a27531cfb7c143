//! Integrators for ordinary differential equations.
//!
//! An [`Integrator`] steps a second-order system, and is a value, so it can be chosen while the program runs. A
//! [`Tableau`] steps any first-order system. The state is any [`Linear`] type: a number, an nalgebra vector, a `Vec`.
//! Each has a `try_step` for a derivative that can fail, and [`try_with`] does the same for a student's stepper.
//!
//! ```
//! use noether_numerics::ode::{Integrator, RUNGE_KUTTA_4};
//!
//! // The oscillator q̈ = −q, from q = 1 at rest.
//! let (q, v) = Integrator::RungeKutta4.step((1.0, 0.0), 0.0, 0.1, |_time, q: &f64, _v| -q);
//! assert!((q - 0.1f64.cos()).abs() < 1e-6 && (v + 0.1f64.sin()).abs() < 1e-6);
//!
//! // The decay ẏ = −y, on a plain state vector.
//! let y = RUNGE_KUTTA_4.step(vec![1.0, 2.0], 0.0, 0.1, |_time, y: &Vec<f64>| y.iter().map(|y| -y).collect());
//! assert!((y[1] - 2.0 * (-0.1f64).exp()).abs() < 1e-6);
//! ```

use std::cell::OnceCell;
use std::convert::Infallible;

use nalgebra::{DVector, SMatrix};
use serde::{Deserialize, Serialize};

/// A method for q̈ = a(t, q, q̇).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Integrator {
    /// Explicit Euler is of first order, and adds energy to every oscillation.
    Euler,
    /// Symplectic Euler is of first order and as cheap as Euler, but an oscillation's energy stays bounded.
    SymplecticEuler,
    /// The midpoint method is of second order.
    Midpoint,
    /// The classical Runge-Kutta method is of fourth order.
    RungeKutta4,
}

impl Integrator {
    pub const ALL: [Self; 4] = [Self::Euler, Self::SymplecticEuler, Self::Midpoint, Self::RungeKutta4];

    /// Takes positions and velocities from `time` to `time + dt`.
    #[inline]
    pub fn step<S: Linear>(
        self,
        state: (S, S),
        time: f64,
        dt: f64,
        mut acceleration: impl FnMut(f64, &S, &S) -> S,
    ) -> (S, S) {
        let Ok(end) = self.try_step(state, time, dt, |time, q, v| Ok::<_, Infallible>(acceleration(time, q, v)));
        end
    }

    /// Steps as [`step`](Self::step) does, but stops at the first error.
    #[inline]
    pub fn try_step<S: Linear, E>(
        self,
        state: (S, S),
        time: f64,
        dt: f64,
        mut acceleration: impl FnMut(f64, &S, &S) -> Result<S, E>,
    ) -> Result<(S, S), E> {
        let derivative = |time, (q, v): &(S, S)| Ok((v.clone(), acceleration(time, q, v)?));
        match self {
            Self::Euler => EULER.try_step(state, time, dt, derivative),
            Self::Midpoint => MIDPOINT.try_step(state, time, dt, derivative),
            Self::RungeKutta4 => RUNGE_KUTTA_4.try_step(state, time, dt, derivative),
            Self::SymplecticEuler => {
                let (mut q, mut v) = state;
                let kick = acceleration(time, &q, &v)?;
                v.add_scaled(&kick, dt);
                q.add_scaled(&v, dt);
                Ok((q, v))
            }
        }
    }
}

/// The Butcher tableau of an explicit Runge-Kutta method for ẏ = f(t, y).
#[derive(Debug, Clone, Copy)]
pub struct Tableau<const STAGES: usize> {
    /// Row i weights the earlier slopes to find where slope i is sampled. Its sum says when.
    pub stages: [[f64; STAGES]; STAGES],
    /// The weight of each slope in the step.
    pub weights: [f64; STAGES],
}

pub const EULER: Tableau<1> = Tableau { stages: [[0.0]], weights: [1.0] };

pub const MIDPOINT: Tableau<2> = Tableau { stages: [[0.0, 0.0], [0.5, 0.0]], weights: [0.0, 1.0] };

pub const RUNGE_KUTTA_4: Tableau<4> = Tableau {
    stages: [[0.0, 0.0, 0.0, 0.0], [0.5, 0.0, 0.0, 0.0], [0.0, 0.5, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]],
    weights: [1.0 / 6.0, 1.0 / 3.0, 1.0 / 3.0, 1.0 / 6.0],
};

impl<const STAGES: usize> Tableau<STAGES> {
    /// Takes `state` from `time` to `time + dt`.
    #[inline]
    pub fn step<S: Linear>(&self, state: S, time: f64, dt: f64, mut derivative: impl FnMut(f64, &S) -> S) -> S {
        let Ok(end) = self.try_step(state, time, dt, |time, state| Ok::<_, Infallible>(derivative(time, state)));
        end
    }

    /// Steps as [`step`](Self::step) does, but stops at the first error.
    #[inline]
    pub fn try_step<S: Linear, E>(
        &self,
        state: S,
        time: f64,
        dt: f64,
        mut derivative: impl FnMut(f64, &S) -> Result<S, E>,
    ) -> Result<S, E> {
        let along = |mut point: S, weights: &[f64; STAGES], slopes: &[Option<S>; STAGES]| {
            for (slope, &weight) in slopes.iter().flatten().zip(weights).filter(|(_, weight)| **weight != 0.0) {
                point.add_scaled(slope, weight * dt);
            }
            point
        };
        let mut slopes = [const { None }; STAGES];
        slopes[0] = Some(derivative(time, &state)?);
        for (stage, row) in self.stages.iter().enumerate().skip(1) {
            let sample = along(state.clone(), row, &slopes);
            slopes[stage] = Some(derivative(time + row.iter().sum::<f64>() * dt, &sample)?);
        }
        Ok(along(state, &self.weights, &slopes))
    }
}

/// Lends a `function` that can fail to a `stepper` that knows nothing of errors, such as a student's rule.
///
/// From the first error on, the stepper is answered by `fallback`. That error then replaces its result.
pub fn try_with<A: ?Sized, B, E, R>(
    function: impl Fn(&A) -> Result<B, E>,
    fallback: impl Fn(&A) -> B,
    stepper: impl FnOnce(&dyn Fn(&A) -> B) -> R,
) -> Result<R, E> {
    let first_error = OnceCell::new();
    let result = stepper(&|argument| {
        if first_error.get().is_some() {
            return fallback(argument);
        }
        function(argument).unwrap_or_else(|error| {
            first_error.get_or_init(|| error);
            fallback(argument)
        })
    });
    match first_error.into_inner() {
        Some(error) => Err(error),
        None => Ok(result),
    }
}

/// A state that can be moved along a slope of its own type.
pub trait Linear: Clone {
    /// Adds `other * factor` to this state.
    fn add_scaled(&mut self, other: &Self, factor: f64);
}

impl Linear for f64 {
    #[inline]
    fn add_scaled(&mut self, other: &Self, factor: f64) {
        *self += other * factor;
    }
}

impl<const ROWS: usize, const COLUMNS: usize> Linear for SMatrix<f64, ROWS, COLUMNS> {
    #[inline]
    fn add_scaled(&mut self, other: &Self, factor: f64) {
        add_each(self.as_mut_slice(), other.as_slice(), factor);
    }
}

impl Linear for DVector<f64> {
    #[inline]
    fn add_scaled(&mut self, other: &Self, factor: f64) {
        add_each(self.as_mut_slice(), other.as_slice(), factor);
    }
}

impl<T: Linear> Linear for Vec<T> {
    #[inline]
    fn add_scaled(&mut self, other: &Self, factor: f64) {
        add_each(self, other, factor);
    }
}

impl<A: Linear, B: Linear> Linear for (A, B) {
    #[inline]
    fn add_scaled(&mut self, other: &Self, factor: f64) {
        self.0.add_scaled(&other.0, factor);
        self.1.add_scaled(&other.1, factor);
    }
}

#[inline]
fn add_each<T: Linear>(state: &mut [T], slope: &[T], factor: f64) {
    assert_eq!(state.len(), slope.len(), "a derivative must be as long as its state");
    for (value, rate) in state.iter_mut().zip(slope) {
        value.add_scaled(rate, factor);
    }
}
