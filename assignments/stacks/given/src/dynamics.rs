//! Bodies and contacts, as the solver sees them. All is in the world's axes, and in metres, kilograms and seconds.
//!
//! A contact or a joint is between two bodies, a and b. Its normal points from a to b, its velocity is b's as seen
//! from a, and its impulse is what b receives.

use serde::{Deserialize, Serialize};

use crate::{Matrix3, Vector3};

/// How a body moves, and how easily that is changed. Both inverses are zero for a fixed body, such as the floor.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
// A body then fills exactly two lines of the processor's cache.
#[repr(align(64))]
pub struct Body {
    /// The velocity v of the centre of mass.
    pub velocity: Vector3<f64>,
    /// The angular velocity ω, in radians a second.
    pub angular_velocity: Vector3<f64>,
    /// 1 / m.
    pub inverse_mass: f64,
    /// The inverse of the inertia tensor, already in the world's axes.
    pub inverse_inertia: Matrix3<f64>,
}

/// The vectors from each body's centre of mass to the point at which the two meet.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Arms {
    pub a: Vector3<f64>,
    pub b: Vector3<f64>,
}

/// An impulse at a contact, in two parts (N·s).
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Impulse {
    /// The size of the part along the normal.
    pub normal: f64,
    /// The part at right angles to the normal.
    pub friction: Vector3<f64>,
}

/// A contact, as friction sees it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    /// A unit vector from a to b.
    pub normal: Vector3<f64>,
    /// The mass to use for any direction at right angles to the normal.
    pub tangent_mass: f64,
    /// The sum of the impulses so far. The bodies have already received it.
    pub total: Impulse,
}

/// How contacts answer an impact or an overlap.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Response {
    /// The time step.
    pub dt: f64,
    /// The share e of the speed of approach that a bounce gives back.
    pub restitution: f64,
    /// An approach that is slower than this does not bounce.
    pub bounce_threshold: f64,
    /// The share β of an overlap that one step should undo.
    pub correction: f64,
    /// Undoing an overlap never asks for a greater speed than this.
    pub max_push: f64,
}

/// What decides whether a body may sleep.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Rest {
    /// Whether nothing can move it.
    pub is_fixed: bool,
    /// How long it has been almost still. For a fixed body this means nothing.
    pub still_for: f64,
}

impl Contact {
    /// The whole impulse so far, as one vector.
    #[inline]
    pub(crate) fn impulse(&self) -> Vector3<f64> {
        self.normal * self.total.normal + self.total.friction
    }
}
