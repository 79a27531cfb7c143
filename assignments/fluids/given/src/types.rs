//! What the rules take and return, apart from the grid itself.

use serde::{Deserialize, Serialize};

use crate::{DVector, Field, Matrix2, Vector2};

/// Gives the fluid's velocity at any point (m/s).
pub type VelocityAt<'a> = &'a dyn Fn(Vector2<f64>) -> Vector2<f64>;

/// Gives a field's value at any point.
pub type Sampler = fn(&Field, Vector2<f64>) -> f64;

/// Carries a whole field along the flow, by one semi-Lagrangian step.
pub type Carry<'a> = &'a dyn Fn(&Field) -> Field;

/// Multiplies a vector by a symmetric, positive definite matrix.
pub type Operator<'a> = &'a dyn Fn(&DVector<f64>) -> DVector<f64>;

/// One thing for each side of a cell.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Sides<T> {
    pub left: T,
    pub right: T,
    pub below: T,
    pub above: T,
}

impl<T: Copy> Sides<T> {
    /// The four in order: left, right, below, above.
    #[inline]
    pub fn to_array(&self) -> [T; 4] {
        [self.left, self.right, self.below, self.above]
    }

    /// Applies `change` to each side.
    #[inline]
    pub fn map<U>(&self, change: impl Fn(T) -> U) -> Sides<U> {
        Sides {
            left: change(self.left),
            right: change(self.right),
            below: change(self.below),
            above: change(self.above),
        }
    }
}

/// What a cell holds, as it is seen across a face from a cell of fluid.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Cell {
    Fluid,
    /// A wall or an obstacle.
    Solid {
        /// The solid's velocity along x if it is to the left or right, and along y if it is below or above (m/s).
        velocity: f64,
    },
    /// Open air, where the pressure is zero.
    Air {
        /// The distance from the fluid cell's centre to the free surface, in cells. It is above 0, and at most 1.
        fraction: f64,
    },
}

/// One row of the pressure equation: what multiplies a cell's own pressure, and each of its neighbours' (1/m²).
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Stencil {
    pub centre: f64,
    pub sides: Sides<f64>,
}

/// The face between two cells, of which at least one is fluid. The first is to its left, or below it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Face {
    /// The velocity through the face, from the first cell towards the second (m/s).
    pub velocity: f64,
    pub cells: [Cell; 2],
    /// The pressure at each cell's centre (Pa). It is zero in air, and means nothing in a solid.
    pub pressures: [f64; 2],
}

/// How the air answers to heat and to smoke.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Air {
    /// The temperature at which clean air neither rises nor sinks (K).
    pub ambient: f64,
    /// The upward acceleration for each kelvin above that (m/s² per K).
    pub lift: f64,
    /// The downward acceleration for each unit of dye (m/s²).
    pub weight: f64,
}

/// A parcel of water. All have the same mass.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Particle {
    /// Where it is on the grid (m).
    pub position: Vector2<f64>,
    /// How fast it moves (m/s).
    pub velocity: Vector2<f64>,
    /// How the velocity changes around it (1/s). Only APIC, for extra credit, uses this.
    pub affine: Matrix2<f64>,
}

impl Particle {
    pub fn new(position: Vector2<f64>, velocity: Vector2<f64>) -> Self {
        Self { position, velocity, affine: Matrix2::zeros() }
    }
}

/// What the particles give to one set of faces.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Transfer {
    /// The mass that each face receives, counted in particles.
    pub mass: Field,
    /// The velocity through each face (m/s).
    pub velocity: Field,
}
