//! What the cloth rules work on.

use numerics::nalgebra::DVector;
use serde::{Deserialize, Serialize};

/// A function that gives the rate of change of a state at a time.
pub type Derivative<'a> = &'a dyn Fn(f64, &DVector<f64>) -> DVector<f64>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum SpringKind {
    /// A spring to the next particle in a row or column.
    Structural,
    /// A spring along a diagonal of a cell.
    Shear,
    /// A spring to the next but one in a row or column.
    Bend,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Spring {
    /// The indices of two particles.
    pub ends: [usize; 2],
    pub kind: SpringKind,
    /// The length at which it exerts no force (m).
    pub rest_length: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Fabric {
    /// The stiffnesses of structural, shear and bend springs (N/m).
    pub stiffnesses: [f64; 3],
    /// A spring's damping coefficient over its stiffness (s).
    pub damping: f64,
}

impl Fabric {
    #[inline]
    pub fn stiffness(&self, kind: SpringKind) -> f64 {
        self.stiffnesses[kind as usize]
    }

    /// How fast the quickest vibration turns or decays, in 1/s, with a fifth to spare for the stiffening of a taut cloth.
    pub(crate) fn fastest_rate(&self, mass: f64) -> f64 {
        let frequency_squared = 1.2 * 4.0 * self.stiffnesses.iter().sum::<f64>() / mass;
        frequency_squared.sqrt().max(self.damping * frequency_squared)
    }
}
