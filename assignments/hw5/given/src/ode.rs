//! All that a solver sees: a second-order system, q̈ = a(t, q, q̇), in any number of coordinates.

use serde::{Deserialize, Serialize};

use crate::{DVector, Rules};

/// The coordinates q and their rates q̇. The two have the same length.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Motion {
    pub position: DVector<f64>,
    pub velocity: DVector<f64>,
}

/// The system's a(t, q, q̇). Call it as `acceleration(t, &position, &velocity)`.
pub type Acceleration<'a> = &'a dyn Fn(f64, &DVector<f64>, &DVector<f64>) -> DVector<f64>;

/// Which of the student's steps to take.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Solver {
    Midpoint,
    Newmark { beta: f64, gamma: f64 },
}

impl Solver {
    pub fn step(self, rules: &Rules, acceleration: Acceleration, t: f64, now: &Motion, dt: f64) -> Motion {
        match self {
            Self::Midpoint => rules.midpoint(acceleration, t, now, dt),
            Self::Newmark { beta, gamma } => rules.newmark(acceleration, t, now, dt, beta, gamma),
        }
    }

    pub fn rule(self) -> &'static str {
        match self {
            Self::Midpoint => "midpoint",
            Self::Newmark { .. } => "newmark",
        }
    }
}
