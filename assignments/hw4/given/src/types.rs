//! Lengths are in metres, times in seconds and angles in radians.

use serde::{Deserialize, Serialize};

use crate::Vector3;

/// The velocities that an emitter gives out.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Cone {
    /// The cone's axis, of unit length.
    pub axis: Vector3<f64>,
    /// The angle from the axis to the edge, between 0 and π.
    pub half_angle: f64,
    pub slowest: f64,
    pub fastest: f64,
}

/// A whirl about a line.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Vortex {
    /// Any point on the line.
    pub centre: Vector3<f64>,
    /// The direction of the line, of unit length.
    pub axis: Vector3<f64>,
    /// The distance from the line at which it is strongest. Positive.
    pub core: f64,
    /// The acceleration there. Negative to turn the other way.
    pub strength: f64,
}

/// The line that an ember is drawn as.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Streak {
    /// Where the ember was when the streak was last updated.
    pub head: Vector3<f64>,
    pub tail: Vector3<f64>,
}

/// A boid's field of view.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct View {
    pub radius: f64,
    /// The angle from one edge to the other, between 0 and 2π.
    pub angle: f64,
}

/// A boid's own axes, in world coordinates.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub forward: Vector3<f64>,
    pub up: Vector3<f64>,
    pub right: Vector3<f64>,
}

/// Particles in rows, columns and layers.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Lattice {
    /// How many there are along x, y and z.
    pub counts: [usize; 3],
    /// The particles' positions, by [`number`](Self::number).
    pub positions: Vec<Vector3<f64>>,
}

impl Lattice {
    /// The number of the particle at a place. Each coordinate runs from 0 to one less than its count.
    #[track_caller]
    pub fn number(&self, x: usize, y: usize, z: usize) -> usize {
        let [nx, ny, nz] = self.counts;
        assert!(
            x < nx && y < ny && z < nz,
            "there is no particle at ({x}, {y}, {z}) in a {nx} by {ny} by {nz} lattice"
        );
        (z * ny + y) * nx + x
    }

    /// Puts each particle at `position(its place)`.
    pub(crate) fn new(counts: [usize; 3], position: impl FnMut(Vector3<f64>) -> Vector3<f64>) -> Self {
        let empty = Self { counts, positions: Vec::new() };
        let places = (0..counts.iter().product()).map(|number| empty.place(number).cast());
        Self { counts, positions: places.map(position).collect() }
    }

    pub(crate) fn place(&self, number: usize) -> Vector3<usize> {
        let [nx, ny, _] = self.counts;
        Vector3::new(number % nx, number / nx % ny, number / (nx * ny))
    }
}

/// Where a spring goes. The scene gives it a stiffness and damping.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub ends: [usize; 2],
    pub rest_length: f64,
}
