//! What moves the vessel: the mouse, and a scripted shake.

use std::f64::consts::TAU;

use authoring::prelude::*;

/// How far the mouse can take the vessel, and how far down, in multiples of its size.
const REACH: f64 = 2.5;
pub const DIP: f64 = 0.6;
/// The vessel follows the mouse with this delay in seconds, which turns the mouse's jumps into a steady velocity.
const LAG: f64 = 0.04;
/// Of the scripted shake along each axis, in hertz.
const FREQUENCIES: Vector3<f64> = Vector3::new(1.7, 2.3, 1.3);

#[derive(Default, Serialize, Deserialize)]
pub struct Hand {
    position: Vector3<f64>,
    target: Vector3<f64>,
    /// The point that was pressed, and the target at that moment.
    grip: Option<(Vector3<f64>, Vector3<f64>)>,
    /// It eases towards the parameter, so that moving the slider does not jerk the vessel.
    amplitude: f64,
}

impl Hand {
    /// Takes a step that ends at `time`, and returns where the vessel's centre is then.
    pub fn carry(&mut self, shake: f64, time: f64, dt: f64) -> Vector3<f64> {
        let share = 1.0 - (-dt / LAG).exp();
        self.position += (self.target - self.position) * share;
        self.amplitude += (shake - self.amplitude) * share;
        self.position + (FREQUENCIES * (TAU * time)).map(f64::sin) * self.amplitude
    }

    pub fn pointer(&mut self, pointer: &Pointer, size: f64) -> bool {
        match (pointer.grabbed(), pointer.phase, self.grip) {
            (Some(pick), _, _) => self.grip = Some((pointer.at_depth_of(pick.point), self.target)),
            (_, Phase::Drag, Some((pressed, from))) => {
                self.target = (from + pointer.at_depth_of(pressed) - pressed).cap_magnitude(REACH * size);
                self.target.y = self.target.y.max(-DIP * size);
            }
            (_, Phase::Release, Some(_)) => self.grip = None,
            _ => return false,
        }
        true
    }
}
