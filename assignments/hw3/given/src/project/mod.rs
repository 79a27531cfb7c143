//! The document that the editor works on: curves, camera keys and settings, and the files that hold them.

pub mod ani;
mod curve;
mod files;
pub mod native;
mod setup;

use std::f64::consts::PI;
use std::ops::RangeInclusive;

use authoring::Camera;
pub use curve::{Curve, Key, Kind, parse_mask};
pub(crate) use files::has_extension;
use serde::{Deserialize, Serialize};
pub use setup::{Floor, Setup};

/// The range of an animation's length (s).
pub const LENGTHS: RangeInclusive<f64> = 0.01..=3600.0;
pub const VALUES: RangeInclusive<f64> = -1e9..=1e9;
pub const MAX_CURVES: usize = 1000;
pub const MAX_KEYS_A_CURVE: usize = 10_000;
pub const MAX_KEYS: usize = 100_000;
pub const MAX_PINS_A_CURVE: usize = 100;

/// The camera's channels as `.ani.cam` files order them, each with its value while it has no keys.
pub const CAMERA_CHANNELS: [(&str, f64); 6] =
    [("azimuth", 0.0), ("elevation", 0.7), ("dolly", -20.0), ("look x", 0.0), ("look y", 0.0), ("look z", 0.0)];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Project {
    /// The length of the animation (s). Every key lies between 0 and this.
    pub length: f64,
    pub curves: Vec<Curve>,
    pub camera: [Curve; 6],
    pub settings: Settings,
    /// What the user should know about how the file was read. It is not saved.
    pub notices: Vec<String>,
}

/// What a film needs besides its curves.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// How long a particle lasts (s).
    pub lifespan: f64,
    /// The coefficient of quadratic drag (kg/m).
    pub drag: f64,
    /// The wind's velocity along x (m/s).
    pub wind: f64,
    pub restitution: f64,
    pub friction: f64,
    /// How far a pin bends a motion, in seconds.
    pub reach: f64,
    /// Whether particles bounce off each other.
    pub collide: bool,
    /// Whether the body stops the arms.
    pub solid: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let (collide, solid) = (false, false);
        Self { lifespan: 2.0, drag: 0.001, wind: 0.0, restitution: 0.5, friction: 0.2, reach: 1.0, collide, solid }
    }
}

impl Settings {
    /// Each number with its name and range, for both the panel and the file.
    pub fn numbers(&mut self) -> [(&'static str, &mut f64, RangeInclusive<f64>); 6] {
        [
            ("lifespan", &mut self.lifespan, 0.1..=5.0),
            ("drag", &mut self.drag, 0.0..=0.01),
            ("wind", &mut self.wind, -20.0..=20.0),
            ("restitution", &mut self.restitution, 0.0..=1.0),
            ("friction", &mut self.friction, 0.0..=2.0),
            ("reach", &mut self.reach, 0.1..=9.0),
        ]
    }
}

impl Project {
    pub fn new(length: f64) -> Self {
        let camera = CAMERA_CHANNELS.map(|(name, rest)| Curve::new(format!("camera {name}"), rest));
        Self { length, curves: Vec::new(), camera, settings: Settings::default(), notices: Vec::new() }
    }

    /// The curves, and then the camera's. The editor numbers channels in this order.
    pub fn channels(&self) -> impl Iterator<Item = &Curve> {
        self.curves.iter().chain(&self.camera)
    }

    pub fn channels_mut(&mut self) -> impl Iterator<Item = &mut Curve> {
        self.curves.iter_mut().chain(&mut self.camera)
    }

    pub fn channel(&self, index: usize) -> Option<&Curve> {
        self.channels().nth(index)
    }

    pub fn channel_mut(&mut self, index: usize) -> Option<&mut Curve> {
        self.channels_mut().nth(index)
    }

    pub fn key_count(&self) -> usize {
        self.channels().map(|curve| curve.keys.len()).sum()
    }

    /// Whether a channel can take `count` more keys and still be read back.
    pub fn has_room(&self, channel: usize, count: usize) -> bool {
        self.key_count() + count <= MAX_KEYS
            && self.channel(channel).is_some_and(|curve| curve.keys.len() + count <= MAX_KEYS_A_CURVE)
    }

    pub fn has_camera_keys(&self) -> bool {
        self.camera.iter().any(|curve| !curve.keys.is_empty())
    }

    pub fn last_frame(&self, fps: f64) -> u64 {
        (self.length * fps + 1e-6) as u64
    }

    /// Either stretches the motion to the new length, or leaves it as it is and ends no earlier than it does.
    pub fn set_length(&mut self, length: f64, stretch: bool) {
        let factor = if stretch { length / self.length } else { 1.0 };
        let mut latest = length;
        for curve in self.channels_mut() {
            curve
                .keys
                .iter_mut()
                .flat_map(|key| &mut key.handle)
                .for_each(|handle| handle.x = storable(handle.x * factor));
            for point in curve.keys.iter_mut().map(|key| &mut key.point).chain(&mut curve.pins) {
                point.x = if stretch { (point.x * factor).min(length) } else { point.x };
                latest = latest.max(point.x);
            }
        }
        self.length = latest;
    }
}

/// The view that the camera's channels describe. At azimuth 0, a negative dolly puts the eye on the −z side.
pub fn camera_from([azimuth, elevation, dolly, x, y, z]: [f64; 6]) -> Camera {
    let (azimuth, elevation) = if dolly < 0.0 { (azimuth + PI, elevation) } else { (azimuth, -elevation) };
    Camera { azimuth, elevation, ..Camera::orbit([x, y, z], dolly.abs().max(1e-3)) }
}

pub fn camera_values(camera: Camera) -> [f64; 6] {
    let Camera { target, azimuth, elevation, distance, .. } = camera;
    [azimuth - PI, elevation, -distance, target.x, target.y, target.z]
}

/// The nearest value that a file can hold.
pub fn storable(value: f64) -> f64 {
    value.clamp(*VALUES.start(), *VALUES.end())
}

/// Parses a number that must lie in `range`. The error is the cause.
pub(crate) fn number_in(word: &str, what: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    let number = base::text::number(word).map_err(|cause| format!("{what}: {cause}"))?;
    let complaint =
        || format!("{what} must be from {} to {}, not {}", range.start(), range.end(), base::text::quoted(word));
    range.contains(&number).then_some(number).ok_or_else(complaint)
}

fn whole_in(word: &str, what: &str, range: RangeInclusive<usize>) -> Result<usize, String> {
    let number = number_in(word, what, *range.start() as f64..=*range.end() as f64)?;
    (number.fract() == 0.0)
        .then_some(number as usize)
        .ok_or_else(|| format!("{what} must be a whole number, not {number}"))
}
