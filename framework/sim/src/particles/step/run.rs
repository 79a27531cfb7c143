//! The loop itself.

use std::cell::RefCell;

use nalgebra::Vector3;

use super::{Method, Step};
use crate::particles::{Element, Motion, System};

/// Independent elements go through the whole loop in batches of this many, which stay in the processor's cache.
const BATCH: usize = 128;

/// A batch as the step found it.
#[derive(Default)]
struct Start {
    positions: Vec<Vector3<f64>>,
    velocities: Vec<Vector3<f64>>,
    taking_part: Vec<bool>,
    /// Taking part, and not pinned.
    moving: Vec<bool>,
}

impl<X> Step<'_, X> {
    /// Advances the system. A step may be run again and again.
    pub fn run(&mut self, system: &mut System<X>) {
        let coupled = !self.interactions.is_empty() || self.collider.is_some() || matches!(self.method, Method::All(_));
        let size = if coupled { system.elements.len().max(1) } else { BATCH };
        let (mut start, mut dead) = (Start::default(), Vec::new());
        for (number, batch) in system.elements.chunks_mut(size).enumerate() {
            refill(&mut start.positions, batch.iter().map(|element| element.state.position));
            refill(&mut start.velocities, batch.iter().map(|element| element.state.velocity));
            refill(&mut start.taking_part, batch.iter().map(|element| self.visitor.takes_part(element)));
            refill(&mut start.moving, batch.iter().zip(&start.taking_part).map(|(e, &part)| part && !e.fixed.pinned));

            self.integrate(batch, &start, system.time);
            self.hold_back(batch, &start);
            self.collide(batch, &start);
            for (index, element) in batch.iter_mut().enumerate() {
                if start.taking_part[index] {
                    self.update_element(element);
                }
                if element.state.lifespan <= 0.0 {
                    dead.push(number * size + index);
                }
            }
        }
        for index in dead.into_iter().rev() {
            system.elements.swap_remove(index);
        }
        system.time += self.dt;
    }

    fn integrate(&self, elements: &mut [Element<X>], start: &Start, time: f64) {
        let moving = &start.moving;
        match &self.method {
            Method::Library(integrator) => {
                let state = (start.positions.clone(), start.velocities.clone());
                let (positions, velocities) = integrator.step(state, time, self.dt, |time, positions, velocities| {
                    place(elements, positions.iter().zip(velocities), moving);
                    self.accelerations(elements, moving, time)
                });
                place(elements, positions.iter().zip(&velocities), moving);
            }
            Method::All(rule) => {
                let motions: Vec<_> = elements.iter().map(Element::motion).collect();
                let shared = RefCell::new(&mut *elements);
                let accelerations = |trial: &[Motion]| {
                    place(&mut shared.borrow_mut(), trial.iter().map(|at| (&at.position, &at.velocity)), moving);
                    self.accelerations(&mut shared.borrow_mut(), moving, time)
                };
                let ends = rule(&motions, &accelerations, self.dt);
                assert_eq!(ends.len(), motions.len(), "an integrator must return one motion for each element");
                place(elements, ends.iter().map(|end| (&end.position, &end.velocity)), moving);
            }
            Method::Each(rule) => {
                self.interact(elements, time);
                for (element, _) in elements.iter_mut().zip(moving).filter(|(_, moving)| **moving) {
                    let (motion, from_others) = (element.motion(), element.state.force);
                    let shared = RefCell::new(&mut *element);
                    let acceleration = |trial: Motion| {
                        let mut element = shared.borrow_mut();
                        element.set_motion(trial);
                        element.state.force = from_others;
                        self.accelerate(&mut element, time)
                    };
                    let end = rule(motion, &acceleration, self.dt);
                    element.set_motion(end);
                }
            }
        }
    }

    fn accelerations(&self, elements: &mut [Element<X>], moving: &[bool], time: f64) -> Vec<Vector3<f64>> {
        self.interact(elements, time);
        let each = elements.iter_mut().zip(moving);
        each.map(|(element, &moving)| if moving { self.accelerate(element, time) } else { Vector3::zeros() }).collect()
    }

    /// Clears the forces, and accumulates those between elements.
    fn interact(&self, elements: &mut [Element<X>], time: f64) {
        elements.iter_mut().for_each(|element| element.state.force = Vector3::zeros());
        self.interactions.iter().for_each(|interaction| interaction.accumulate(elements, time));
    }

    /// Accumulates the forces on one element, and applies Newton's second law.
    #[inline]
    fn accelerate(&self, element: &mut Element<X>, time: f64) -> Vector3<f64> {
        element.state.force = self.forces.iter().fold(element.state.force, |sum, force| sum + force.on(element, time));
        element.state.force * element.fixed.mass.recip()
    }

    /// An element born during the step makes only its share of the step's progress.
    fn hold_back(&self, elements: &mut [Element<X>], start: &Start) {
        for (index, element) in elements.iter_mut().enumerate().filter(|(_, element)| element.state.age < 0.0) {
            let share = self.time_alive(element) / self.dt;
            element.state.position = start.positions[index].lerp(&element.state.position, share);
            element.state.velocity = start.velocities[index].lerp(&element.state.velocity, share);
        }
    }

    fn collide(&mut self, elements: &mut [Element<X>], start: &Start) {
        elements.iter_mut().for_each(|element| element.state.hit = None);
        if let Some(collider) = &mut self.collider {
            collider(elements);
        }
        let Some(environment) = self.environment else { return };
        for (index, element) in elements.iter_mut().enumerate().filter(|(index, _)| start.moving[*index]) {
            let (position, duration) = (start.positions[index], self.time_alive(element));
            if let Some(first) = environment.first_crossing(position, element.state.position, duration) {
                let from = Motion { position, velocity: start.velocities[index] };
                let (end, hit) = environment.sweep(from, element.motion(), duration, first, &self.response);
                element.set_motion(end);
                element.state.hit = Some(hit);
            }
        }
    }

    #[inline]
    fn update_element(&mut self, element: &mut Element<X>) {
        element.state.lifespan -= self.time_alive(element);
        element.state.age += self.dt;
        if element.state.lifespan > 0.0 {
            self.visitor.update(element);
        }
    }

    /// How much of this step comes after the element's birth.
    #[inline]
    fn time_alive(&self, element: &Element<X>) -> f64 {
        (self.dt + element.state.age.min(0.0)).max(0.0)
    }
}

/// Gives the moving elements these positions and velocities.
fn place<'a, X>(
    elements: &mut [Element<X>],
    motions: impl Iterator<Item = (&'a Vector3<f64>, &'a Vector3<f64>)>,
    moving: &[bool],
) {
    for ((element, (position, velocity)), &moving) in elements.iter_mut().zip(motions).zip(moving) {
        if moving {
            element.state.position = *position;
            element.state.velocity = *velocity;
        }
    }
}

fn refill<T>(buffer: &mut Vec<T>, items: impl Iterator<Item = T>) {
    buffer.clear();
    buffer.extend(items);
}
