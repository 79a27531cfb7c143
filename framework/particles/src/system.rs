//! Particle systems as plain data.

use numerics::nalgebra::Vector3;
use serde::{Deserialize, Serialize};

use super::Hit;

/// Elements and a clock. `X` holds the fields that a simulation adds to each element's state.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct System<X = ()> {
    /// The living elements. When one dies the last takes its place, so join only immortal ones with springs.
    pub elements: Vec<Element<X>>,
    /// The time that the system has reached (s).
    pub time: f64,
}

impl<X> System<X> {
    pub fn new(elements: impl IntoIterator<Item = Element<X>>) -> Self {
        Self { elements: elements.into_iter().collect(), time: 0.0 }
    }

    pub fn positions(&self) -> impl ExactSizeIterator<Item = Vector3<f64>> + Clone + '_ {
        self.elements.iter().map(|element| element.state.position)
    }

    pub fn kinetic_energy(&self) -> f64 {
        self.elements.iter().fold(0.0, |sum, e| sum + e.fixed.mass * e.state.velocity.norm_squared() / 2.0)
    }

    pub fn momentum(&self) -> Vector3<f64> {
        self.elements.iter().map(|element| element.fixed.mass * element.state.velocity).sum()
    }
}

impl<X> Default for System<X> {
    fn default() -> Self {
        Self::new([])
    }
}

/// One particle.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Element<X = ()> {
    pub fixed: Fixed,
    pub state: State<X>,
}

/// What no step changes.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Fixed {
    /// The mass, which is positive (kg).
    pub mass: f64,
    /// The colour's red, green and blue.
    pub color: [u8; 3],
    /// A pinned element stays where it is put, and still pulls on its springs.
    pub pinned: bool,
}

/// What a step changes.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct State<X = ()> {
    pub position: Vector3<f64>,
    pub velocity: Vector3<f64>,
    /// The sum of the forces when they were last accumulated.
    pub force: Vector3<f64>,
    /// The last thing that it hit during the latest step.
    pub hit: Option<Hit>,
    /// The time since its birth (s). It is negative if the birth comes partway through the next step.
    pub age: f64,
    /// The time left to live (s). Each step counts it down, and removes the element when it runs out.
    pub lifespan: f64,
    pub extra: X,
}

/// The part of the state that an integrator advances.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Motion {
    /// The position (m).
    pub position: Vector3<f64>,
    /// The velocity (m/s).
    pub velocity: Vector3<f64>,
}

impl<X> Element<X> {
    /// A white, immortal element of one kilogram.
    #[inline]
    pub fn new(position: Vector3<f64>, velocity: Vector3<f64>, extra: X) -> Self {
        Self {
            fixed: Fixed { mass: 1.0, color: [255; 3], pinned: false },
            state: State {
                position,
                velocity,
                force: Vector3::zeros(),
                hit: None,
                age: 0.0,
                lifespan: f64::MAX,
                extra,
            },
        }
    }

    pub fn with_mass(mut self, mass: f64) -> Self {
        self.fixed.mass = mass;
        self
    }

    pub fn with_color(mut self, color: [u8; 3]) -> Self {
        self.fixed.color = color;
        self
    }

    pub fn pinned(mut self, pinned: bool) -> Self {
        self.fixed.pinned = pinned;
        self
    }

    pub fn lasting(mut self, seconds: f64) -> Self {
        self.state.lifespan = seconds;
        self
    }

    #[inline]
    pub fn motion(&self) -> Motion {
        Motion { position: self.state.position, velocity: self.state.velocity }
    }

    #[inline]
    pub fn set_motion(&mut self, motion: Motion) {
        self.state.position = motion.position;
        self.state.velocity = motion.velocity;
    }
}
