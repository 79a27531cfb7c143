//! Lengths are in metres, times in seconds and masses in kilograms.

use serde::{Deserialize, Serialize};

use crate::{Motion, Vector3};

/// A function that gives the acceleration of a particle in any state. Call it as `acceleration(motion)`.
pub type Acceleration<'a> = &'a dyn Fn(Motion) -> Vector3<f64>;

/// A plane, and all the space behind it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Wall {
    /// Any point on the plane.
    pub point: Vector3<f64>,
    /// The unit normal, pointing into the open.
    pub normal: Vector3<f64>,
}

/// A hollow sphere.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Globe {
    pub centre: Vector3<f64>,
    pub radius: f64,
}

/// How a ball overlaps something solid.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    /// The way out, of unit length.
    pub normal: Vector3<f64>,
    /// How far the ball must go that way to be just touching. Positive.
    pub depth: f64,
}

/// What a flake bounces off.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Surface {
    pub velocity: Vector3<f64>,
    /// The speed at which a flake leaves the surface, over the speed at which it approached.
    pub restitution: f64,
    /// Coulomb's coefficient of friction, μ.
    pub friction: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Flake {
    pub position: Vector3<f64>,
    pub velocity: Vector3<f64>,
    pub mass: f64,
}
