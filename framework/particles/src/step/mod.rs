//! What acts on a system in one step.

mod packed;
mod run;

use numerics::nalgebra::Vector3;

use super::{Contact, Element, Environment, Force, Interaction, Motion};
use numerics::ode::Integrator;

/// Chooses which elements take part in a step, and prepares them for the next.
pub trait Visitor<X = ()> {
    /// An element that takes no part does not move, collide or age, and is not updated.
    fn takes_part(&self, _element: &Element<X>) -> bool {
        true
    }

    /// Updates an element at the end of the step, if it took part and is still alive.
    fn update(&mut self, element: &mut Element<X>);
}

impl<X, F: FnMut(&mut Element<X>)> Visitor<X> for F {
    #[inline]
    fn update(&mut self, element: &mut Element<X>) {
        self(element);
    }
}

type EachRule<'a> = dyn Fn(Motion, &dyn Fn(Motion) -> Vector3<f64>, f64) -> Motion + 'a;
type AllRule<'a> = dyn Fn(&[Motion], &dyn Fn(&[Motion]) -> Vec<Vector3<f64>>, f64) -> Vec<Motion> + 'a;
type ForcesRule<'a> = dyn Fn(Motion, &[&dyn Fn(Motion) -> Vector3<f64>], f64) -> Motion + 'a;
type Response<'a> = dyn Fn(Vector3<f64>, &Contact) -> Vector3<f64> + 'a;
type Collider<'a, X> = dyn FnMut(&mut [Element<X>]) + 'a;

enum Method<'a> {
    Library(Integrator),
    Each(Box<EachRule<'a>>),
    EachWithForces(Box<ForcesRule<'a>>),
    All(Box<AllRule<'a>>),
}

/// One turn of the loop: clear the forces, accumulate them, integrate, handle collisions, and update.
///
/// Any stage can be a closure, and so a student's rule. Where a closure needs the type, write `Step::<X>::new`.
#[must_use = "a step does nothing until it is run"]
pub struct Step<'a, X = ()> {
    dt: f64,
    forces: Vec<Box<dyn Force<X> + 'a>>,
    interactions: Vec<Box<dyn Interaction<X> + 'a>>,
    method: Method<'a>,
    collider: Option<Box<Collider<'a, X>>>,
    environment: Option<&'a Environment>,
    response: Box<Response<'a>>,
    visitor: Box<dyn Visitor<X> + 'a>,
}

impl<'a, X> Step<'a, X> {
    /// A step of `dt` seconds by symplectic Euler, with no forces and no obstacles.
    pub fn new(dt: f64) -> Self {
        Self {
            dt,
            forces: Vec::new(),
            interactions: Vec::new(),
            method: Method::Library(Integrator::SymplecticEuler),
            collider: None,
            environment: None,
            response: Box::new(|velocity, contact| velocity + contact.impulse(velocity, 1.0)),
            visitor: Box::new(|_: &mut Element<X>| {}),
        }
    }

    pub fn force(mut self, force: impl Force<X> + 'a) -> Self {
        self.forces.push(Box::new(force));
        self
    }

    pub fn interaction(mut self, interaction: impl Interaction<X> + 'a) -> Self {
        self.interactions.push(Box::new(interaction));
        self
    }

    pub fn integrator(self, integrator: Integrator) -> Self {
        Self { method: Method::Library(integrator), ..self }
    }

    /// Integrates each element alone with `rule(motion, acceleration, dt)`. Through the step, interactions and the
    /// clock keep their starting values.
    pub fn integrate_each(self, rule: impl Fn(Motion, &dyn Fn(Motion) -> Vector3<f64>, f64) -> Motion + 'a) -> Self {
        Self { method: Method::Each(Box::new(rule)), ..self }
    }

    /// Integrates each element alone with `rule(motion, forces, dt)`, which sums the forces itself. They come in the
    /// order in which they were added, followed by the sum of the interactions if there are any.
    pub fn integrate_forces(
        self,
        rule: impl Fn(Motion, &[&dyn Fn(Motion) -> Vector3<f64>], f64) -> Motion + 'a,
    ) -> Self {
        Self { method: Method::EachWithForces(Box::new(rule)), ..self }
    }

    /// Integrates all the elements together with `rule(motions, accelerations, dt)`, which must return one motion for
    /// each. Through the step, the clock keeps its starting value.
    pub fn integrate_all(
        self,
        rule: impl Fn(&[Motion], &dyn Fn(&[Motion]) -> Vec<Vector3<f64>>, f64) -> Vec<Motion> + 'a,
    ) -> Self {
        Self { method: Method::All(Box::new(rule)), ..self }
    }

    /// Handles collisions of your own, such as those between elements. It runs before the environment has its turn,
    /// so it cannot push an element through an obstacle.
    pub fn collisions(self, handle: impl FnMut(&mut [Element<X>]) + 'a) -> Self {
        Self { collider: Some(Box::new(handle)), ..self }
    }

    pub fn environment(self, environment: &'a Environment) -> Self {
        Self { environment: Some(environment), ..self }
    }

    /// Replaces the response to the environment: `rule(velocity, contact)` gives the velocity after a hit.
    pub fn response(self, rule: impl Fn(Vector3<f64>, &Contact) -> Vector3<f64> + 'a) -> Self {
        Self { response: Box::new(rule), ..self }
    }

    pub fn visitor(self, visitor: impl Visitor<X> + 'a) -> Self {
        Self { visitor: Box::new(visitor), ..self }
    }

    /// A [`Visitor`] in which every element takes part.
    pub fn update(self, update: impl FnMut(&mut Element<X>) + 'a) -> Self {
        self.visitor(update)
    }
}
