//! The mouse, as a damped spring on one point of the body.

use authoring::prelude::*;
use authoring::{Grip, MouseDrag};

use crate::mechanics::Mechanics;
use crate::solid::BodyWithMass;
use crate::{Load, State};

/// The spring's angular frequency, where the step is short enough to follow it.
const FREQUENCY: f64 = 8.0;
/// The spring pulls no harder once it is this many radii long.
const MAX_STRETCH: f64 = 1.5;

/// What it holds is a point in the body's own coordinates.
#[derive(Default, Serialize, Deserialize)]
pub struct MouseSpring(MouseDrag<Vector3<f64>>);

impl MouseSpring {
    pub fn is_holding(&self) -> bool {
        self.0.grip().is_some()
    }

    pub fn pointer(&mut self, state: &State, pointer: &Pointer) -> bool {
        let in_body = |point: Vector3<f64>| state.frame().inverse_transform_point(&point.into()).coords;
        self.0.update(pointer, |pick| Some(Grip { held: in_body(pick.point), target: pick.point })).is_used()
    }

    /// The pull is sized to the mass that is felt at the grip, so that any body follows the mouse alike.
    pub fn load(&self, rigid_body: &BodyWithMass, state: &State, dt: f64) -> Load {
        let Some(grip) = self.0.grip() else { return Load::default() };
        let (point, frequency) = (state.place(grip.held), FREQUENCY.min(0.3 / dt));
        let handle = Mechanics::of(&rigid_body.body, state).handle(point);
        let stretch = (grip.target - point).cap_magnitude(MAX_STRETCH * rigid_body.radius);
        let acceleration = frequency * (frequency * stretch - 2.0 * handle.velocity(state));
        let [force, torque] = handle.generalised(handle.mobility().try_inverse().unwrap_or_default() * acceleration);
        Load { force, torque }
    }

    pub fn draw(&self, state: &State, canvas: &mut Canvas) {
        if let Some(grip) = self.0.grip() {
            canvas.line(state.place(grip.held), grip.target, Color::INK, 2.0);
            canvas.dot(grip.target, 9.0, Color::INK);
        }
    }
}
