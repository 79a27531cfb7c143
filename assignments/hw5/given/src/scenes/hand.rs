//! The mouse, as a damped spring on one point of the body.

use authoring::prelude::*;

use crate::mechanics::Mechanics;
use crate::solid::Weighed;
use crate::{Load, State};

/// The spring's angular frequency, where the step is short enough to follow it.
const FREQUENCY: f64 = 8.0;
/// The spring pulls no harder once it is this many radii long.
const LONGEST: f64 = 1.5;

#[derive(Default, Serialize, Deserialize)]
pub struct Hand(Option<Grip>);

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Grip {
    /// In the body's own coordinates.
    point: Vector3<f64>,
    mouse: Vector3<f64>,
}

impl Hand {
    pub fn is_holding(&self) -> bool {
        self.0.is_some()
    }

    pub fn pointer(&mut self, state: &State, pointer: &Pointer) -> bool {
        self.0 = match (pointer.grabbed(), pointer.phase, self.0) {
            (Some(pick), _, _) => Some(Grip {
                point: state.frame().inverse_transform_point(&pick.point.into()).coords,
                mouse: pick.point,
            }),
            (_, Phase::Drag, Some(grip)) => Some(Grip { mouse: pointer.at_depth_of(grip.mouse), ..grip }),
            (_, Phase::Release, Some(_)) => None,
            _ => return false,
        };
        true
    }

    /// The pull is sized to the mass that is felt at the grip, so that any body follows the mouse alike.
    pub fn load(&self, weighed: &Weighed, state: &State, dt: f64) -> Load {
        let Some(grip) = self.0 else { return Load::default() };
        let (point, frequency) = (state.place(grip.point), FREQUENCY.min(0.3 / dt));
        let handle = Mechanics::of(&weighed.body, state).handle(point);
        let stretch = (grip.mouse - point).cap_magnitude(LONGEST * weighed.radius);
        let acceleration = frequency * (frequency * stretch - 2.0 * handle.velocity(state));
        let [force, torque] = handle.generalised(handle.mobility().try_inverse().unwrap_or_default() * acceleration);
        Load { force, torque }
    }

    pub fn draw(&self, state: &State, canvas: &mut Canvas) {
        if let Some(grip) = self.0 {
            canvas.line(state.place(grip.point), grip.mouse, Color::INK, 2.0);
            canvas.dot(grip.mouse, 9.0, Color::INK);
        }
    }
}
