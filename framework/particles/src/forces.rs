//! Forces on single elements, and interactions between them. All are in newtons.
//!
//! ```
//! use numerics::nalgebra::Vector3;
//! use numerics::ode::Integrator;
//! use noether_particles::{Element, Spring, Step, System};
//!
//! // A weight settles where its spring balances it. A closure serves as gravity.
//! let at = |y| Element::new(Vector3::new(0.0, y, 0.0), Vector3::zeros(), ());
//! let mut system = System::new([at(0.0).pinned(true), at(-1.0)]);
//! let springs = [Spring { ends: [0, 1], rest_length: 1.0, stiffness: 100.0, damping: 20.0 }];
//! for _ in 0..300 {
//!     Step::new(0.01)
//!         .force(|element: &Element, _time: f64| Vector3::new(0.0, -10.0 * element.fixed.mass, 0.0))
//!         .interaction(&springs[..])
//!         .integrator(Integrator::RungeKutta4)
//!         .run(&mut system);
//! }
//! assert!((system.elements[1].state.position.y + 1.1).abs() < 1e-9);
//! ```

use numerics::nalgebra::Vector3;
use serde::{Deserialize, Serialize};

use super::Element;

/// A force that depends on one element and the time. A closure of the two is one.
pub trait Force<X = ()> {
    fn on(&self, element: &Element<X>, time: f64) -> Vector3<f64>;
}

impl<X, F: Fn(&Element<X>, f64) -> Vector3<f64>> Force<X> for F {
    #[inline]
    fn on(&self, element: &Element<X>, time: f64) -> Vector3<f64> {
        self(element, time)
    }
}

/// Forces that depend on several elements. A closure of the elements and the time is one, as is a slice of springs.
pub trait Interaction<X = ()> {
    /// Adds to each element's `state.force`.
    fn accumulate(&self, elements: &mut [Element<X>], time: f64);
}

impl<X, F: Fn(&mut [Element<X>], f64)> Interaction<X> for F {
    fn accumulate(&self, elements: &mut [Element<X>], time: f64) {
        self(elements, time);
    }
}

/// A uniform field.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Gravity {
    pub acceleration: Vector3<f64>,
}

impl Gravity {
    pub fn down(magnitude: f64) -> Self {
        Self { acceleration: -magnitude * Vector3::y() }
    }

    /// The potential energy of some elements, which is zero at the origin.
    pub fn energy<X>(&self, elements: &[Element<X>]) -> f64 {
        elements.iter().fold(0.0, |sum, e| sum - e.fixed.mass * self.acceleration.dot(&e.state.position))
    }
}

impl<X> Force<X> for Gravity {
    #[inline]
    fn on(&self, element: &Element<X>, _: f64) -> Vector3<f64> {
        self.acceleration * element.fixed.mass
    }
}

/// The resistance of a still fluid, as a polynomial in the speed.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Drag {
    pub linear: f64,
    pub quadratic: f64,
}

impl Drag {
    pub fn linear(linear: f64) -> Self {
        Self { linear, quadratic: 0.0 }
    }

    #[inline]
    fn at(&self, velocity: Vector3<f64>) -> Vector3<f64> {
        // Most drag is linear, and a square root would be most of its cost.
        let quadratic = if self.quadratic == 0.0 { 0.0 } else { self.quadratic * velocity.norm() };
        velocity * -(self.linear + quadratic)
    }
}

impl<X> Force<X> for Drag {
    #[inline]
    fn on(&self, element: &Element<X>, _: f64) -> Vector3<f64> {
        self.at(element.state.velocity)
    }
}

/// The drag of a moving fluid.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Wind {
    pub velocity: Vector3<f64>,
    pub drag: Drag,
}

impl<X> Force<X> for Wind {
    #[inline]
    fn on(&self, element: &Element<X>, _: f64) -> Vector3<f64> {
        self.drag.at(element.state.velocity - self.velocity)
    }
}

/// Dry friction, as on a table: it opposes the motion, and its size does not depend on the speed.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Friction {
    /// The coefficient of friction times gravity, in m/s².
    pub deceleration: f64,
    /// Below this speed the force fades, or it would reverse the motion. Keep it above `deceleration * dt`.
    pub creep: f64,
}

impl<X> Force<X> for Friction {
    #[inline]
    fn on(&self, element: &Element<X>, _: f64) -> Vector3<f64> {
        let velocity = element.state.velocity;
        velocity / velocity.norm().max(self.creep).max(f64::MIN_POSITIVE) * (-element.fixed.mass * self.deceleration)
    }
}

/// An inverse-square pull towards a point.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Attraction {
    pub centre: Vector3<f64>,
    /// The acceleration at one metre. Negative to repel.
    pub strength: f64,
    /// Within about this distance the pull fades, so that it stays finite.
    pub softening: f64,
}

impl<X> Force<X> for Attraction {
    #[inline]
    fn on(&self, element: &Element<X>, _: f64) -> Vector3<f64> {
        let offset = self.centre - element.state.position;
        let squared = offset.norm_squared() + self.softening * self.softening;
        if squared == 0.0 {
            return Vector3::zeros();
        }
        offset * (element.fixed.mass * self.strength / (squared * squared.sqrt()))
    }
}

/// A damped spring between two elements.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Spring {
    /// The indices of the two elements that it joins.
    pub ends: [usize; 2],
    /// The length at which it exerts no force (m).
    pub rest_length: f64,
    /// The spring constant (N/m).
    pub stiffness: f64,
    /// The damping coefficient (N·s/m). It resists only a change of length, so it does not slow a spin.
    pub damping: f64,
}

impl Spring {
    pub fn length<X>(&self, elements: &[Element<X>]) -> f64 {
        (elements[self.ends[1]].state.position - elements[self.ends[0]].state.position).norm()
    }

    pub fn energy<X>(&self, elements: &[Element<X>]) -> f64 {
        self.stiffness * (self.length(elements) - self.rest_length).powi(2) / 2.0
    }
}

impl<X> Interaction<X> for &[Spring] {
    fn accumulate(&self, elements: &mut [Element<X>], _: f64) {
        for &Spring { ends: [a, b], rest_length, stiffness, damping } in *self {
            let offset = elements[b].state.position - elements[a].state.position;
            let length = offset.norm();
            // Ends that coincide give no direction to push in.
            if length > 0.0 {
                let direction = offset * length.recip();
                let rate = (elements[b].state.velocity - elements[a].state.velocity).dot(&direction);
                let pull = direction * (stiffness * (length - rest_length) + damping * rate);
                elements[a].state.force += pull;
                elements[b].state.force -= pull;
            }
        }
    }
}
