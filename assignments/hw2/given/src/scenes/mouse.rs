//! The mouse spring's gesture: shift and press takes the nearest particle, and holds it until release.

use authoring::prelude::*;
use authoring::{Grip, Modifiers, MouseDrag};

use crate::MouseSpring;
use crate::dynamics::Pull;

pub const HELP: (&str, &str) = ("shift+drag", "pull the nearest particle with the mouse spring");

/// The particle that is held, and where the mouse is.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct MousePull(MouseDrag);

impl MousePull {
    /// Returns whether the event was part of a pull.
    pub fn pointer(&mut self, pointer: &Pointer, places: &[Vector2<f64>]) -> bool {
        // Shift with ctrl or alt moves the camera.
        let is_pull = pointer.modifiers == Modifiers { shift: true, ..Modifiers::default() };
        let grab = || {
            if !is_pull {
                return None;
            }
            Some(Grip { held: nearest(places, pointer.flat())?, target: pointer.flat().push(0.0) })
        };
        self.0.update_anywhere(pointer, grab).is_used()
    }

    pub fn pull(self, stiffness: f64, damping: f64) -> Option<Pull> {
        let Grip { held: particle, target } = self.0.grip()?;
        Some(Pull { particle, spring: MouseSpring { mouse: target, stiffness, damping } })
    }

    pub fn draw(self, canvas: &mut Canvas, places: &[Vector2<f64>]) {
        if let Some(Grip { held: particle, target: mouse }) = self.0.grip() {
            canvas.spring(mouse, places[particle], 7.0 * canvas.pixel_at(mouse), Color::GREEN);
            canvas.dot(mouse, 9.0, Color::GREEN);
        }
    }
}

pub fn nearest(places: &[Vector2<f64>], point: Vector2<f64>) -> Option<usize> {
    (0..places.len()).min_by(|&a, &b| (places[a] - point).norm().total_cmp(&(places[b] - point).norm()))
}
