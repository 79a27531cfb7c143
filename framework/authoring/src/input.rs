//! What the user does to a scene. Input is in world coordinates, so a replay does not depend on the window.

use numerics::Ray;
use numerics::nalgebra::{Vector2, Vector3};
use serde::{Deserialize, Serialize};

use crate::Camera;
use crate::params::Value;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Input {
    Pointer(Pointer),
    Key(Key),
    /// One of the scene's own [`Panel`](crate::Panel) controls was used.
    Control {
        label: String,
        value: Value,
        camera: Camera,
    },
    /// One of the scene's [`watched`](crate::Scene::watched) files has been saved.
    FilesChanged,
    /// The parameters differ from the [`stored_params`](crate::Scene::stored_params).
    StoreParams,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Pointer {
    pub phase: Phase,
    pub button: Button,
    pub modifiers: Modifiers,
    /// The ray from the eye through the cursor.
    pub ray: Ray,
    /// The direction in which the camera looks.
    pub forward: Vector3<f64>,
    /// The world size of a pixel, at the depth of the camera's target.
    pub pixel: f64,
    /// What was under the cursor at the press.
    pub picked: Option<Pick>,
    /// The pane's size, if the gesture is in the pane. [`flat`](Self::flat) is then in the pane's pixels.
    pub pane: Option<Vector2<f64>>,
}

impl Pointer {
    /// Where the cursor is in a 2D view.
    pub fn flat(&self) -> Vector2<f64> {
        self.ray.origin.xy()
    }

    /// The point under the cursor that is as far from the camera as `point`: where a drag takes it.
    pub fn at_depth_of(&self, point: Vector3<f64>) -> Vector3<f64> {
        self.ray.hit_plane(point, self.forward).map_or(point, |distance| self.ray.at(distance))
    }

    /// What a press of the left button took hold of.
    pub fn grabbed(&self) -> Option<Pick> {
        if self.is_left_press() { self.picked } else { None }
    }

    /// Whether this is a press of the left button, or the second press of a double click.
    pub fn is_left_press(&self) -> bool {
        matches!(self.phase, Phase::Press | Phase::DoublePress) && self.button == Button::Left
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Phase {
    Press,
    /// The second press of a double click.
    DoublePress,
    Drag,
    Release,
    /// A turn of the wheel, in notches away from the user.
    Wheel(f64),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Button {
    Left,
    Right,
    Middle,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Modifiers {
    pub shift: bool,
    /// Whether the control key is down, or the command key of a Mac.
    pub ctrl: bool,
    pub alt: bool,
}

/// Something drawn inside [`Canvas::pickable`](crate::Canvas::pickable), and the point at which it was hit.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Pick {
    pub id: usize,
    pub point: Vector3<f64>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Key {
    /// The key's name in lower case: a character such as `a`, or a word such as `delete`, `escape` or `enter`.
    pub name: String,
    pub modifiers: Modifiers,
}
