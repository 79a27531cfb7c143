//! A rigid body and its state. Units are metres, kilograms and seconds, and y is up.

use serde::{Deserialize, Serialize};

use crate::nalgebra::Isometry3;
use crate::{Matrix3, Quaternion, UnitQuaternion, Vector3};

/// Three corners, anticlockwise when seen from outside.
pub type Triangle = [Vector3<f64>; 3];

/// How a solid's mass is spread, in the axes that its shape was given in.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct MassProperties {
    pub mass: f64,
    /// The centre of mass.
    pub centre: Vector3<f64>,
    /// The inertia tensor about the centre of mass, in kg·m².
    pub inertia: Matrix3<f64>,
}

/// What stays the same as a body moves. Its own axes have their origin at its centre of mass.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub mass: f64,
    /// The inertia tensor, in the body's own axes. It need not be diagonal.
    pub inertia: Matrix3<f64>,
    /// The inverse of `inertia`.
    pub inverse_inertia: Matrix3<f64>,
}

/// Where a body is and how it moves. Every vector is in the world's axes.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// The position x of the centre of mass.
    pub position: Vector3<f64>,
    /// The orientation q. `orientation * v` takes a vector from the body's axes to the world's.
    pub orientation: UnitQuaternion<f64>,
    /// The linear momentum P.
    pub momentum: Vector3<f64>,
    /// The angular momentum L about the centre of mass.
    pub angular_momentum: Vector3<f64>,
}

/// The seven numbers (x, q) that place a body, or their first or second derivatives in time.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Coordinates {
    pub position: Vector3<f64>,
    pub orientation: Quaternion<f64>,
}

/// What acts on a body, in the world's axes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Load {
    /// The force F, including the weight.
    pub force: Vector3<f64>,
    /// The torque τ about the centre of mass.
    pub torque: Vector3<f64>,
}

impl Body {
    /// Makes a body, or returns `None` unless the mass and every principal moment are positive.
    pub(crate) fn new(mass: f64, inertia: Matrix3<f64>) -> Option<Self> {
        let inverse_inertia = inertia.cholesky()?.inverse();
        (mass > 0.0).then_some(Self { mass, inertia, inverse_inertia })
    }

    /// Each principal moment with its axis, smallest first.
    pub(crate) fn principal_axes(&self) -> [(f64, Vector3<f64>); 3] {
        let eigen = self.inertia.symmetric_eigen();
        let mut axes = [0, 1, 2].map(|index| {
            let axis: Vector3<f64> = eigen.eigenvectors.column(index).into();
            (eigen.eigenvalues[index], axis * axis[axis.iamax()].signum())
        });
        axes.sort_by(|a, b| a.0.total_cmp(&b.0));
        axes
    }
}

impl State {
    pub(crate) fn at_rest(position: Vector3<f64>, orientation: UnitQuaternion<f64>) -> Self {
        Self { position, orientation, momentum: Vector3::zeros(), angular_momentum: Vector3::zeros() }
    }

    pub(crate) fn pose(&self) -> Coordinates {
        Coordinates { position: self.position, orientation: *self.orientation }
    }

    /// The transform from the body's own coordinates to the world's.
    pub(crate) fn frame(&self) -> Isometry3<f64> {
        Isometry3::from_parts(self.position.into(), self.orientation)
    }

    pub(crate) fn place(&self, point: Vector3<f64>) -> Vector3<f64> {
        self.frame().transform_point(&point.into()).coords
    }

    /// How far above the floor each of `points`, in the body's own coordinates, is.
    pub(crate) fn heights(&self, points: &[Vector3<f64>]) -> impl Iterator<Item = f64> {
        let (up, centre) = (self.orientation.inverse() * Vector3::y(), self.position.y);
        points.iter().map(move |point| centre + up.dot(point))
    }

    pub(crate) fn lowest(&self, points: &[Vector3<f64>]) -> f64 {
        self.heights(points).fold(f64::INFINITY, f64::min)
    }
}
