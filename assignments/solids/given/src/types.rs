//! What the rules take and return.

use serde::{Deserialize, Serialize};

use crate::{Matrix3, Vector3};

/// The four corners of a tetrahedron (m).
pub type Corners = [Vector3<f64>; 4];

/// What is worked out in advance from a tetrahedron at rest.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct RestShape {
    /// The inverse of the matrix whose columns are the edges from corner 0 to corners 1, 2 and 3 (1/m).
    pub inverse_edges: Matrix3<f64>,
    /// The volume, which is never negative (m³).
    pub volume: f64,
}

/// The constants of an elastic material (Pa).
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Material {
    /// Lamé's μ: the resistance to shear.
    pub mu: f64,
    /// Lamé's λ, as linear elasticity has it.
    pub lambda: f64,
    /// The weight κ of the stable neo-Hookean energy's term for volume.
    pub kappa: f64,
}

/// The state from which an implicit step begins. Each list has an entry for every vertex.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// Where the vertices are (m).
    pub positions: Vec<Vector3<f64>>,
    /// How they are moving (m/s).
    pub velocities: Vec<Vector3<f64>>,
    /// Their lumped masses (kg).
    pub masses: Vec<f64>,
    /// The length of the step (s).
    pub dt: f64,
}

/// A point mass of a rope or a cloth.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Particle {
    /// Where it is (m).
    pub position: Vector3<f64>,
    /// One over its mass, or 0 if it is pinned (1/kg).
    pub inverse_mass: f64,
}

/// What one visit to a constraint on `N` particles does.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(bound = "[Vector3<f64>; N]: Serialize")]
pub struct Projection<const N: usize> {
    /// What to add to each particle's position (m).
    pub moves: [Vector3<f64>; N],
    /// The constraint's multiplier after this visit: the sum over all its visits in this step (kg m).
    pub lambda: f64,
}

/// The tangent plane of an obstacle.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Plane {
    /// Any point of the plane (m).
    pub point: Vector3<f64>,
    /// The unit vector that points out of the obstacle.
    pub normal: Vector3<f64>,
}

/// A cube of an endless grid, numbered along x, y and z.
pub type Cell = [i64; 3];

/// Says whether the points with these two indices are close enough to collide. Their order does not matter.
pub type AreClose<'a> = &'a dyn Fn(usize, usize) -> bool;
