//! What the rules take and return.

use serde::{Deserialize, Serialize};

use crate::{DVector, SparseMatrix, Vector3};

/// The most particles that one constraint ties together.
pub(crate) const MAX_TIED: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Particle {
    /// The position (m), with y up.
    pub position: Vector3<f64>,
    /// The velocity (m/s).
    pub velocity: Vector3<f64>,
}

/// One scalar equation C = 0, with its blocks of J and J̇.
///
/// There is one block for each particle that the constraint ties, in the constraint's own order. The rest are zero.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub c: f64,
    /// `j[k]` is the gradient of C with respect to the position of the constraint's kth particle.
    pub j: [Vector3<f64>; MAX_TIED],
    /// `j_dot[k]` is the rate at which `j[k]` changes with time.
    pub j_dot: [Vector3<f64>; MAX_TIED],
}

impl Row {
    /// A row on one, two or three particles, such as `Row::new(c, [j_a, j_b], [j_dot_a, j_dot_b])`.
    #[inline]
    pub fn new<const N: usize>(c: f64, j: [Vector3<f64>; N], j_dot: [Vector3<f64>; N]) -> Self {
        const { assert!(N <= MAX_TIED, "a row has blocks for at most three particles") };
        let mut row = Self { c, ..Self::default() };
        row.j[..N].copy_from_slice(&j);
        row.j_dot[..N].copy_from_slice(&j_dot);
        row
    }
}

/// The gains that steer a constraint back to C = 0.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Feedback {
    /// The gain on C (1/s²).
    pub k_s: f64,
    /// The gain on Ċ (1/s).
    pub k_d: f64,
}

/// All the constraints of a toy, stacked. Each matrix has a row for each equation and three columns for each particle.
#[derive(Debug, Clone)]
pub struct System {
    pub c: DVector<f64>,
    pub j: SparseMatrix,
    pub j_dot: SparseMatrix,
}

impl System {
    pub(crate) fn zeros(rows: usize, particles: usize) -> Self {
        let matrix = SparseMatrix::zeros(rows, particles);
        Self { c: DVector::zeros(rows), j: matrix.clone(), j_dot: matrix }
    }

    pub(crate) fn clear(&mut self) {
        self.c.as_mut_slice().fill(0.0);
        self.j.clear();
        self.j_dot.clear();
    }
}

/// All the particles of a toy. Each vector has three entries for each particle: x, y and z.
#[derive(Debug, Clone)]
pub struct Particles {
    /// The velocities q̇.
    pub velocities: DVector<f64>,
    /// The applied forces Q, which are all but the constraints'.
    pub forces: DVector<f64>,
    /// The diagonal of W. A particle's three entries are all 1/m.
    pub inverse_masses: DVector<f64>,
}

/// A damped spring of no rest length, from the mouse to a particle.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct MouseSpring {
    /// The position M of the mouse.
    pub mouse: Vector3<f64>,
    /// The stiffness k_m (N/m).
    pub stiffness: f64,
    /// The damping k_d (N·s/m).
    pub damping: f64,
}
