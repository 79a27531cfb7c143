//! What moves the vessel: the mouse, and a scripted shake.

use std::f64::consts::TAU;

use authoring::prelude::*;
use authoring::{DragEvent, Grip, MouseDrag};

/// How far the mouse can take the vessel, in multiples of its size.
const MAX_OFFSET: f64 = 2.5;
/// How far down it can take it, in the same units.
pub const MAX_DROP: f64 = 0.6;
/// The vessel follows the mouse with this delay in seconds, which turns the mouse's jumps into a steady velocity.
const LAG: f64 = 0.04;
/// The frequency of the scripted shake along each axis (Hz).
const FREQUENCIES: Vector3<f64> = Vector3::new(1.7, 2.3, 1.3);

#[derive(Default, Serialize, Deserialize)]
pub struct Shaker {
    position: Vector3<f64>,
    target: Vector3<f64>,
    drag: MouseDrag<Press>,
    /// The shake's amplitude. It eases towards the parameter, so that moving the slider does not jerk the vessel.
    amplitude: f64,
}

/// How things stood when a drag began.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Press {
    point: Vector3<f64>,
    vessel_target: Vector3<f64>,
}

impl Shaker {
    /// Takes a step that ends at `time`, and returns where the vessel's centre is then.
    pub fn carry(&mut self, shake: f64, time: f64, dt: f64) -> Vector3<f64> {
        let share = 1.0 - (-dt / LAG).exp();
        self.position += (self.target - self.position) * share;
        self.amplitude += (shake - self.amplitude) * share;
        self.position + (FREQUENCIES * (TAU * time)).map(f64::sin) * self.amplitude
    }

    pub fn pointer(&mut self, pointer: &Pointer, size: f64) -> bool {
        let event = self.drag.update(pointer, |pick| {
            let point = pointer.at_depth_of(pick.point);
            Some(Grip { held: Press { point, vessel_target: self.target }, target: point })
        });
        if let DragEvent::Moved(Grip { held: press, .. }) = event {
            let wanted = press.vessel_target + pointer.at_depth_of(press.point) - press.point;
            self.target = wanted.cap_magnitude(MAX_OFFSET * size);
            self.target.y = self.target.y.max(-MAX_DROP * size);
        }
        event.is_used()
    }
}
