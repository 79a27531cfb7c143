//! Grabbing something with the mouse, moving it and letting go.

use numerics::nalgebra::Vector3;
use serde::{Deserialize, Serialize};

use crate::{Phase, Pick, Pointer};

/// What the mouse holds, if anything. Keep it in the scene's state, so that a drag scrubs and replays.
///
/// `T` says what is held. By default it is an index, such as a particle's.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct MouseDrag<T = usize>(Option<Grip<T>>);

/// Something that the mouse holds.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Grip<T = usize> {
    pub held: T,
    /// Where the mouse is taking it. This follows the cursor, and keeps its depth from the camera.
    pub target: Vector3<f64>,
}

/// What a pointer event did to a [`MouseDrag`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum DragEvent<T = usize> {
    Grabbed(Grip<T>),
    Moved(Grip<T>),
    Released(Grip<T>),
    /// The event was no part of a drag, and changed nothing.
    Ignored,
}

impl<T> DragEvent<T> {
    /// Whether the event was part of a drag, which is what [`Scene::pointer`](crate::Scene::pointer) returns.
    pub fn is_used(&self) -> bool {
        !matches!(self, Self::Ignored)
    }
}

impl<T> Default for MouseDrag<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Copy> MouseDrag<T> {
    pub fn grip(&self) -> Option<Grip<T>> {
        self.0
    }

    /// Follows one event. When the left button is pressed on something pickable, `grab` says what that takes hold of.
    pub fn update(&mut self, pointer: &Pointer, grab: impl FnOnce(Pick) -> Option<Grip<T>>) -> DragEvent<T> {
        self.update_anywhere(pointer, || grab(pointer.picked?))
    }

    /// Follows one event as [`update`](Self::update) does, but asks `grab` about a press on the background too.
    pub fn update_anywhere(&mut self, pointer: &Pointer, grab: impl FnOnce() -> Option<Grip<T>>) -> DragEvent<T> {
        if pointer.is_left_press() {
            let Some(grip) = grab() else { return DragEvent::Ignored };
            self.0 = Some(grip);
            return DragEvent::Grabbed(grip);
        }
        let Some(mut grip) = self.0 else { return DragEvent::Ignored };
        match pointer.phase {
            Phase::Drag => {
                grip.target = pointer.at_depth_of(grip.target);
                self.0 = Some(grip);
                DragEvent::Moved(grip)
            }
            Phase::Release => {
                self.0 = None;
                DragEvent::Released(grip)
            }
            Phase::Press | Phase::DoublePress | Phase::Wheel(_) => DragEvent::Ignored,
        }
    }

    /// Lets go without waiting for the release, and returns what was held.
    pub fn cancel(&mut self) -> Option<Grip<T>> {
        self.0.take()
    }
}

/// Brings back a body that the mouse has thrown out of view. Within its reach it does nothing.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Tether {
    /// The middle of the view. Its height makes no difference.
    pub home: Vector3<f64>,
    /// How far from there the body may go, along the ground.
    pub reach: f64,
}

impl Tether {
    /// The level acceleration of a critically damped spring, for a body whose centre has this position and velocity.
    pub fn acceleration(&self, position: Vector3<f64>, velocity: Vector3<f64>) -> Vector3<f64> {
        const FREQUENCY: f64 = 4.0;
        let level = |vector: Vector3<f64>| Vector3::new(vector.x, 0.0, vector.z);
        let offset = level(position - self.home);
        if offset.norm() <= self.reach {
            return Vector3::zeros();
        }
        -FREQUENCY * (FREQUENCY * (offset - offset.cap_magnitude(self.reach)) + 2.0 * level(velocity))
    }
}

#[cfg(test)]
mod tests {
    use numerics::Ray;

    use super::*;
    use crate::{Button, Modifiers};

    fn pointer(phase: Phase, x: f64) -> Pointer {
        let ray = Ray { origin: Vector3::new(x, 0.0, 9.0), direction: -Vector3::z() };
        let picked = Some(Pick { id: 7, point: Vector3::new(0.0, 0.0, 2.0) });
        let (button, modifiers) = (Button::Left, Modifiers::default());
        Pointer { phase, button, modifiers, ray, forward: ray.direction, pixel: 0.01, picked, pane: None }
    }

    fn grab(pick: Pick) -> Option<Grip> {
        Some(Grip { held: pick.id, target: pick.point })
    }

    #[test]
    fn a_grip_follows_the_cursor_at_its_own_depth_until_the_release() {
        let mut drag = MouseDrag::default();
        let at = |x| Grip { held: 7, target: Vector3::new(x, 0.0, 2.0) };
        assert_eq!(drag.update(&pointer(Phase::Press, 0.0), grab), DragEvent::Grabbed(at(0.0)));
        assert_eq!(drag.update(&pointer(Phase::Drag, 3.0), grab), DragEvent::Moved(at(3.0)));
        assert_eq!(drag.update(&pointer(Phase::Wheel(1.0), 4.0), grab), DragEvent::Ignored);
        assert_eq!(drag.update(&pointer(Phase::Release, 5.0), grab), DragEvent::Released(at(3.0)));
        assert_eq!(drag.grip(), None);
    }

    #[test]
    fn other_buttons_the_background_and_stray_drags_are_left_to_the_camera() {
        let (mut drag, press) = (MouseDrag::default(), pointer(Phase::Press, 0.0));
        for event in
            [Pointer { button: Button::Right, ..press }, Pointer { picked: None, ..press }, pointer(Phase::Drag, 1.0)]
        {
            assert!(!drag.update(&event, grab).is_used());
        }
    }
}
