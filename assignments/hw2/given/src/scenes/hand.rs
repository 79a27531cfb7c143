//! The mouse spring's gesture: shift and press takes the nearest particle, and holds it until release.

use authoring::Modifiers;
use authoring::prelude::*;

use crate::MouseSpring;
use crate::dynamics::Pull;

pub const HELP: (&str, &str) = ("shift+drag", "pull the nearest particle with the mouse spring");

/// The particle that is held, and where the mouse is.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Hand(Option<(usize, Vector2<f64>)>);

impl Hand {
    /// Returns whether the event was part of a pull.
    pub fn pointer(&mut self, pointer: &Pointer, places: &[Vector2<f64>]) -> bool {
        // Shift with ctrl or alt moves the camera.
        let takes =
            pointer.button == Button::Left && pointer.modifiers == Modifiers { shift: true, ..Modifiers::default() };
        let mouse = pointer.flat();
        match (pointer.phase, self.0) {
            (Phase::Press | Phase::DoublePress, _) if takes && !places.is_empty() => {
                self.0 = nearest(places, mouse).map(|particle| (particle, mouse));
            }
            (Phase::Drag, Some((particle, _))) => self.0 = Some((particle, mouse)),
            (Phase::Release, Some(_)) => self.0 = None,
            _ => return false,
        }
        true
    }

    pub fn pull(self, stiffness: f64, damping: f64) -> Option<Pull> {
        let (particle, mouse) = self.0?;
        Some(Pull { particle, spring: MouseSpring { mouse: mouse.push(0.0), stiffness, damping } })
    }

    pub fn draw(self, canvas: &mut Canvas, places: &[Vector2<f64>]) {
        if let Some((particle, mouse)) = self.0 {
            canvas.spring(mouse, places[particle], 7.0 * canvas.pixel_at(mouse), Color::GREEN);
            canvas.dot(mouse, 9.0, Color::GREEN);
        }
    }
}

pub fn nearest(places: &[Vector2<f64>], point: Vector2<f64>) -> Option<usize> {
    (0..places.len()).min_by(|&a, &b| (places[a] - point).norm().total_cmp(&(places[b] - point).norm()))
}
