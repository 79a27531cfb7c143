//! What the particle and baking rules work on.

use numerics::nalgebra::Vector3;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Particle {
    /// The position (m).
    pub position: Vector3<f64>,
    /// The velocity (m/s).
    pub velocity: Vector3<f64>,
    /// The mass (kg).
    pub mass: f64,
    /// The time since it left the emitter (s). The particle system keeps count.
    pub age: f64,
}

/// A function that gives one force on a particle, in newtons.
pub type Force<'a> = &'a dyn Fn(&Particle) -> Vector3<f64>;

/// A level floor.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Ground {
    pub height: f64,
    /// The share of its downward speed with which a particle rebounds.
    pub restitution: f64,
    /// Coulomb's coefficient of friction.
    pub friction: f64,
}

/// Every particle of one frame.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct BakedFrame {
    /// The first time that the frame holds, in seconds.
    pub start: f64,
    /// The first time after `start` that it no longer holds.
    pub end: f64,
    pub particles: Vec<Particle>,
}
