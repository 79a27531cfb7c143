//! The loop itself.

use std::cell::{Cell, RefCell};
use std::convert::Infallible;

use numerics::nalgebra::Vector3;
use numerics::ode::Integrator;

use super::{ForcesRule, Method, Step};
use crate::environment::{FirstCrossing, Path};
use crate::{Deaths, Element, Motion, Piece, System};

/// Independent elements go through the whole loop in batches of this many, which stay in the processor's cache.
const BATCH: usize = 128;
/// `Vector3::zeros()` is a loop that is not always inlined.
const ZERO: Vector3<f64> = Vector3::new(0.0, 0.0, 0.0);

/// An element as the step found it.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub motion: Motion,
    takes_part: bool,
    /// Whether it takes part and is not pinned.
    pub moves: bool,
}

/// The lists with which a batch meets the environment. They are allocated once for all batches.
#[derive(Default)]
struct Sweeps {
    paths: Vec<Path>,
    firsts: Vec<FirstCrossing>,
}

impl<X> Step<'_, X> {
    /// Advances the system. A step may be run again and again.
    pub fn run(&mut self, system: &mut System<X>) {
        let deaths = self.run_piece(system.whole());
        system.finish_step(self.dt, [deaths]);
    }

    /// Advances one of a system's [`pieces`](System::pieces). Once all have had their turn, the caller must
    /// [`finish_step`](System::finish_step). Elements that do not act on each other end as [`run`](Self::run) leaves
    /// them, to the bit. Interactions, `integrate_all` and `collisions` see this piece's elements and no others.
    ///
    /// ```
    /// # use noether_particles::{Element, Step, System, forces::Gravity};
    /// # use numerics::nalgebra::Vector3;
    /// let (mut rain, dt) = (System::new(vec![Element::new(Vector3::y(), Vector3::zeros(), ()); 1000]), 0.01);
    /// // Each piece makes a step of its own, so a parallel map can take the place of this one.
    /// let step = || Step::new(dt).force(Gravity::down(9.8));
    /// let deaths: Vec<_> = rain.pieces(256).map(|piece| step().run_piece(piece)).collect();
    /// rain.finish_step(dt, deaths);
    /// assert!(rain.time == dt && rain.positions().all(|position| position.y < 1.0));
    /// ```
    pub fn run_piece(&mut self, piece: Piece<X>) -> Deaths {
        let is_coupled = !self.interactions.is_empty() || matches!(self.method, Method::All(_));
        let Ok(deaths) = self.advance_piece(piece, is_coupled, |step, elements, starts, time| {
            step.integrate(elements, starts, time);
            Ok::<_, Infallible>(())
        });
        deaths
    }

    /// Advances the system with a `rule` like that of [`integrate_all`](Self::integrate_all), but one that can fail.
    /// After an error the elements move as they did before, and the clock has not advanced.
    pub fn try_run_with<E>(
        &mut self,
        system: &mut System<X>,
        rule: impl Fn(&[Motion], &dyn Fn(&[Motion]) -> Vec<Vector3<f64>>, f64) -> Result<Vec<Motion>, E>,
    ) -> Result<(), E> {
        self.advance(system, true, |step, elements, starts, time| {
            step.integrate_together(elements, starts, time, &rule)
        })
    }

    pub(super) fn advance<E>(
        &mut self,
        system: &mut System<X>,
        is_coupled: bool,
        integrate: impl Fn(&Self, &mut [Element<X>], &[Start], f64) -> Result<(), E>,
    ) -> Result<(), E> {
        let deaths = self.advance_piece(system.whole(), is_coupled, integrate)?;
        system.finish_step(self.dt, [deaths]);
        Ok(())
    }

    fn advance_piece<E>(
        &mut self,
        piece: Piece<X>,
        is_coupled: bool,
        integrate: impl Fn(&Self, &mut [Element<X>], &[Start], f64) -> Result<(), E>,
    ) -> Result<Deaths, E> {
        let all = piece.elements.len().max(1);
        let integrated_together = if is_coupled { all } else { BATCH };
        let size = if self.collider.is_some() { all } else { integrated_together };
        let blank = Start { motion: Motion { position: ZERO, velocity: ZERO }, takes_part: false, moves: false };
        let (mut starts, mut sweeps, mut dead) = (vec![blank; size.min(all)], Sweeps::default(), Vec::new());
        for (number, batch) in piece.elements.chunks_mut(size).enumerate() {
            let starts = &mut starts[..batch.len()];
            for (part, starts) in batch.chunks_mut(integrated_together).zip(starts.chunks_mut(integrated_together)) {
                // Filling in the fields is quicker than building each start and copying it.
                for (element, start) in part.iter().zip(starts.iter_mut()) {
                    start.motion.position = element.state.position;
                    start.motion.velocity = element.state.velocity;
                    start.takes_part = self.visitor.takes_part(element);
                    start.moves = start.takes_part && !element.fixed.pinned;
                }
                integrate(self, part, starts, piece.time)?;
                self.hold_back(part, starts);
                for element in part.iter_mut() {
                    element.state.hit = None;
                }
            }
            self.collide(batch, starts, &mut sweeps);
            for (index, element) in batch.iter_mut().enumerate() {
                if starts[index].takes_part {
                    self.update_element(element);
                }
                if element.state.lifespan <= 0.0 {
                    dead.push(piece.first + number * size + index);
                }
            }
        }
        Ok(Deaths { indices: dead })
    }

    fn integrate(&self, elements: &mut [Element<X>], starts: &[Start], time: f64) {
        match &self.method {
            // With a single stage, each element can move as soon as its force is known.
            Method::Library(Integrator::SymplecticEuler) => {
                self.interact(elements, time);
                for (element, start) in elements.iter_mut().zip(starts).filter(|(_, start)| start.moves) {
                    let velocity = start.motion.velocity + self.accelerate(element, time) * self.dt;
                    element.state.position = start.motion.position + velocity * self.dt;
                    element.state.velocity = velocity;
                }
            }
            Method::Library(integrator) => {
                let state: (Vec<_>, Vec<_>) =
                    starts.iter().map(|start| (start.motion.position, start.motion.velocity)).unzip();
                let (positions, velocities) = integrator.step(state, time, self.dt, |time, positions, velocities| {
                    place(elements, positions.iter().zip(velocities), starts);
                    self.accelerations(elements, starts, time)
                });
                place(elements, positions.iter().zip(&velocities), starts);
            }
            Method::All(rule) => {
                let Ok(()) = self.integrate_together(elements, starts, time, |motions, accelerations, dt| {
                    Ok::<_, Infallible>(rule(motions, accelerations, dt))
                });
            }
            Method::EachWithForces(rule) => self.integrate_from_forces(elements, starts, time, rule),
            Method::Each(rule) => {
                self.interact(elements, time);
                for (element, _) in elements.iter_mut().zip(starts).filter(|(_, start)| start.moves) {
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

    fn integrate_together<E>(
        &self,
        elements: &mut [Element<X>],
        starts: &[Start],
        time: f64,
        rule: impl Fn(&[Motion], &dyn Fn(&[Motion]) -> Vec<Vector3<f64>>, f64) -> Result<Vec<Motion>, E>,
    ) -> Result<(), E> {
        let motions: Vec<_> = elements.iter().map(Element::motion).collect();
        let shared = RefCell::new(&mut *elements);
        let accelerations = |trial: &[Motion]| {
            place_motions(&mut shared.borrow_mut(), trial, starts);
            self.accelerations(&mut shared.borrow_mut(), starts, time)
        };
        match rule(&motions, &accelerations, self.dt) {
            Ok(ends) => {
                assert_eq!(ends.len(), motions.len(), "an integrator must return one motion for each element");
                place_motions(elements, &ends, starts);
                Ok(())
            }
            Err(error) => {
                place_motions(elements, &motions, starts);
                Err(error)
            }
        }
    }

    fn integrate_from_forces(&self, elements: &mut [Element<X>], starts: &[Start], time: f64, rule: &ForcesRule) {
        self.interact(elements, time);
        // The list of forces is made once, and acts on whichever element is current.
        let (shared, current) = (&RefCell::new(elements), &Cell::new(0));
        let mut forces: Vec<Box<dyn Fn(Motion) -> Vector3<f64>>> = Vec::new();
        for force in &self.forces {
            forces.push(Box::new(move |trial| {
                let element = &mut shared.borrow_mut()[current.get()];
                element.set_motion(trial);
                force.on(element, time)
            }));
        }
        if !self.interactions.is_empty() {
            forces.push(Box::new(move |_| shared.borrow()[current.get()].state.force));
        }
        let forces: Vec<_> = forces.iter().map(Box::as_ref).collect();
        for (index, start) in starts.iter().enumerate().filter(|(_, start)| start.moves) {
            current.set(index);
            let end = rule(start.motion, &forces, self.dt);
            shared.borrow_mut()[index].set_motion(end);
        }
    }

    fn accelerations(&self, elements: &mut [Element<X>], starts: &[Start], time: f64) -> Vec<Vector3<f64>> {
        self.interact(elements, time);
        let each = elements.iter_mut().zip(starts);
        each.map(|(element, start)| if start.moves { self.accelerate(element, time) } else { ZERO }).collect()
    }

    /// Clears the forces, and accumulates those between elements.
    pub(super) fn interact(&self, elements: &mut [Element<X>], time: f64) {
        for element in elements.iter_mut() {
            element.state.force = ZERO;
        }
        for interaction in &self.interactions {
            interaction.accumulate(elements, time);
        }
    }

    /// Accumulates the forces on one element, and applies Newton's second law.
    #[inline]
    pub(super) fn accelerate(&self, element: &mut Element<X>, time: f64) -> Vector3<f64> {
        element.state.force = self.forces.iter().fold(element.state.force, |sum, force| sum + force.on(element, time));
        element.state.force * element.fixed.mass.recip()
    }

    /// An element born during the step makes only its share of the step's progress.
    fn hold_back(&self, elements: &mut [Element<X>], starts: &[Start]) {
        for (element, start) in elements.iter_mut().zip(starts).filter(|(element, _)| element.state.age < 0.0) {
            let share = self.time_alive(element) / self.dt;
            element.state.position = start.motion.position.lerp(&element.state.position, share);
            element.state.velocity = start.motion.velocity.lerp(&element.state.velocity, share);
        }
    }

    fn collide(&mut self, elements: &mut [Element<X>], starts: &[Start], Sweeps { paths, firsts }: &mut Sweeps) {
        if let Some(collider) = &mut self.collider {
            collider(elements);
        }
        let Some(environment) = self.environment else { return };
        for (elements, starts) in elements.chunks_mut(BATCH).zip(starts.chunks(BATCH)) {
            paths.resize(elements.len(), Path { from: ZERO, to: ZERO, duration: 0.0 });
            for ((element, start), path) in elements.iter().zip(starts).zip(paths.iter_mut()) {
                path.from = start.motion.position;
                path.to = element.state.position;
                path.duration = self.time_alive(element);
            }
            environment.first_crossings(paths, firsts);
            for ((element, start), first) in elements.iter_mut().zip(starts).zip(firsts.iter()) {
                if start.moves
                    && let Some(first) = *first
                {
                    let duration = self.time_alive(element);
                    let (end, hit) =
                        environment.sweep(start.motion, element.motion(), duration, first, &*self.response);
                    element.set_motion(end);
                    element.state.hit = Some(hit);
                }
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

fn place_motions<X>(elements: &mut [Element<X>], motions: &[Motion], starts: &[Start]) {
    place(elements, motions.iter().map(|motion| (&motion.position, &motion.velocity)), starts);
}

/// Gives the moving elements these positions and velocities.
fn place<'a, X>(
    elements: &mut [Element<X>],
    motions: impl Iterator<Item = (&'a Vector3<f64>, &'a Vector3<f64>)>,
    starts: &[Start],
) {
    for ((element, (position, velocity)), start) in elements.iter_mut().zip(motions).zip(starts) {
        if start.moves {
            element.state.position = *position;
            element.state.velocity = *velocity;
        }
    }
}
