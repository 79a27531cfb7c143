//! The mouse, as a damped spring on the particles near where it was pressed.

use authoring::prelude::*;
use authoring::{DragEvent, Grip, MouseDrag, Pick, Tether};
use particles::Element;

use super::bodies::Bodies;

/// The stiffness of the spring (N/m).
const STIFFNESS: f64 = 100.0;
/// Its damping (N·s/m).
const DAMPING: f64 = 1.5;
/// The hardest that it pulls, as an acceleration of everything in the scene (m/s²).
const MAX_PULL: f64 = 25.0;
/// A jelly that has been thrown is brought back to the middle of the view.
const TETHER: Tether = Tether { home: Vector3::new(-0.3, 0.0, 0.0), reach: 1.8 };

#[derive(Default, Serialize, Deserialize)]
pub struct MouseSpring {
    drag: MouseDrag,
    /// The particles that share the pull. One particle of a fine jelly would be drawn out into a spike.
    patch: Vec<usize>,
}

impl MouseSpring {
    pub fn is_holding(&self) -> bool {
        self.drag.grip().is_some()
    }

    pub fn pointer(&mut self, bodies: &Bodies, pointer: &Pointer) -> bool {
        let grab = |pick: Pick| {
            let (held, target) = bodies.nearest_free(pick.point)?;
            Some(Grip { held, target })
        };
        let event = self.drag.update(pointer, grab);
        if let DragEvent::Grabbed(grip) = event {
            self.patch = bodies.patch_around(grip.held);
        }
        event.is_used()
    }

    /// Adds the mouse's pull or, once it has let go, the tether's. The jelly has `side` particles along an edge.
    pub fn accumulate(&self, particles: &mut [Element], side: usize) {
        if let Some(Grip { held, target }) = self.drag.grip() {
            let count = self.patch.len() as f64;
            let velocity =
                self.patch.iter().map(|&index| particles[index].state.velocity).sum::<Vector3<f64>>() / count;
            let pull = (target - particles[held].state.position) * STIFFNESS - velocity * DAMPING;
            let mass: f64 = particles.iter().map(|particle| particle.fixed.mass).sum();
            for &index in &self.patch {
                particles[index].state.force += pull.cap_magnitude(MAX_PULL * mass) / count;
            }
        } else if !self.patch.is_empty() {
            let jelly = &mut particles[..side.pow(3)];
            let position = jelly.iter().map(|particle| particle.state.position).sum::<Vector3<f64>>();
            let velocity = jelly.iter().map(|particle| particle.state.velocity).sum::<Vector3<f64>>();
            let count = jelly.len() as f64;
            let acceleration = TETHER.acceleration(position / count, velocity / count).cap_magnitude(MAX_PULL);
            for Element { fixed, state } in jelly {
                state.force += acceleration * fixed.mass;
            }
        }
    }

    pub fn draw(&self, bodies: &Bodies, canvas: &mut Canvas) {
        if let Some(Grip { held, target }) = self.drag.grip() {
            canvas.line(bodies.system.elements[held].state.position, target, Color::INK, 2.0);
            canvas.dot(target, 9.0, Color::INK);
        }
    }
}
