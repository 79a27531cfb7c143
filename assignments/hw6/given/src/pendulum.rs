//! Spring pendulums. The anchor is at the origin, and y is up.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Vector2, Vector3};

/// The state of one mass.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Bob {
    /// The position q (m).
    pub position: Vector2<f64>,
    /// The momentum p (kg·m/s).
    pub momentum: Vector2<f64>,
}

/// A [`Bob`] in space, for extra credit.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Bob3d {
    pub position: Vector3<f64>,
    pub momentum: Vector3<f64>,
}

/// The bobs' angular momentum about the anchor.
pub(crate) fn angular_momentum(bobs: &[Bob3d; 2]) -> Vector3<f64> {
    bobs.iter().map(|bob| bob.position.cross(&bob.momentum)).sum()
}

/// One mass on a spring from the origin.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Pendulum {
    /// The mass m of the bob (kg).
    pub mass: f64,
    /// The stiffness κ of the spring (N/m).
    pub stiffness: f64,
    /// The rest length l of the spring (m).
    pub rest_length: f64,
    /// The acceleration g of gravity (m/s²). It is positive, and pulls towards −y.
    pub gravity: f64,
}

/// A spring and the mass at its lower end, in the same units as a [`Pendulum`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub mass: f64,
    pub stiffness: f64,
    pub rest_length: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct DoublePendulum {
    /// The link from the origin to the first bob.
    pub upper: Link,
    /// The link from the first bob to the second.
    pub lower: Link,
    /// The acceleration g of gravity (m/s²). It is positive, and pulls towards −y.
    pub gravity: f64,
}

impl Link {
    /// The potential energy of this spring at `length`, and its mass at `height`.
    pub(crate) fn potential_energy(&self, length: f64, height: f64, gravity: f64) -> f64 {
        0.5 * self.stiffness * (length - self.rest_length).powi(2) + self.mass * gravity * height
    }
}

/// What the two flat pendulums have in common, so that they share their scenes' and checks' code.
pub trait Chain: Copy + Serialize + DeserializeOwned + 'static {
    fn new(link: impl FnMut() -> Link, gravity: f64) -> Self;
    fn links(&self) -> Vec<Link>;
    fn gravity(&self) -> f64;

    fn kinetic_energy(&self, bobs: &[Bob]) -> f64 {
        self.links().iter().zip(bobs).map(|(link, bob)| bob.momentum.norm_squared() / (2.0 * link.mass)).sum()
    }

    fn potential_energy(&self, bobs: &[Bob]) -> f64 {
        let energy = |(link, (top, bottom)): (&Link, (Vector2<f64>, Vector2<f64>))| {
            link.potential_energy((bottom - top).norm(), bottom.y, self.gravity())
        };
        self.links().iter().zip(spring_ends(bobs)).map(energy).sum()
    }

    fn energy(&self, bobs: &[Bob]) -> f64 {
        self.kinetic_energy(bobs) + self.potential_energy(bobs)
    }
}

/// The upper and lower end of each spring.
pub(crate) fn spring_ends(bobs: &[Bob]) -> impl Iterator<Item = (Vector2<f64>, Vector2<f64>)> {
    let positions = bobs.iter().map(|bob| bob.position);
    [Vector2::zeros()].into_iter().chain(positions.clone()).zip(positions)
}

impl Chain for Pendulum {
    fn new(mut link: impl FnMut() -> Link, gravity: f64) -> Self {
        let Link { mass, stiffness, rest_length } = link();
        Self { mass, stiffness, rest_length, gravity }
    }

    fn links(&self) -> Vec<Link> {
        vec![Link { mass: self.mass, stiffness: self.stiffness, rest_length: self.rest_length }]
    }

    fn gravity(&self) -> f64 {
        self.gravity
    }
}

impl Chain for DoublePendulum {
    fn new(mut link: impl FnMut() -> Link, gravity: f64) -> Self {
        Self { upper: link(), lower: link(), gravity }
    }

    fn links(&self) -> Vec<Link> {
        vec![self.upper, self.lower]
    }

    fn gravity(&self) -> f64 {
        self.gravity
    }
}
