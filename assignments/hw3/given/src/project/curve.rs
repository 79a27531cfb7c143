//! One channel's keys, and how they are to be joined.

use std::ops::RangeInclusive;

use numerics::nalgebra::Vector2;
use serde::{Deserialize, Serialize};

use super::{MAX_PINS_A_CURVE, number_in, storable};
use crate::Point;

const MAX_MASK_LENGTH: usize = 9;

authoring::choice! {
    #[derive(Serialize, Deserialize)]
    pub enum Kind {
        Linear = "linear",
        Bezier = "bezier",
        BSpline = "b-spline",
        CatmullRom = "catmull-rom",
        C2 = "c2",
        FourPoint = "four-point",
        Mask = "mask",
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Key {
    pub point: Point,
    /// A third of the curve's derivative here, if the user has set it.
    pub handle: Option<Vector2<f64>>,
    /// A dummy key rides on the curve and has no effect on it.
    pub dummy: bool,
}

impl Key {
    pub fn at(time: f64, value: f64) -> Self {
        Self { point: Point::new(time, storable(value)), handle: None, dummy: false }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    pub name: String,
    /// The value while there are no keys.
    pub rest: f64,
    pub kind: Kind,
    pub wrap: bool,
    /// The keys, in order of time.
    pub keys: Vec<Key>,
    /// Points that the motion is warped through. Their times increase.
    pub pins: Vec<Point>,
    /// The tension of a Catmull-Rom curve.
    pub tension: f64,
    /// The degree of a Bézier curve's segments.
    pub degree: usize,
    /// Whether a Bézier curve is made C1.
    pub smooth: bool,
    /// If a Bézier curve is sampled adaptively, how far the samples may stray, as a share of the curve's extent.
    pub flatness: Option<f64>,
    /// How often a subdivision curve is refined.
    pub level: usize,
    /// The weights as they were typed. Their sum is not zero.
    pub mask: Vec<f64>,
}

impl Curve {
    pub const PLAIN_TENSION: f64 = 0.5;
    pub const TENSIONS: RangeInclusive<f64> = 0.0..=3.0;
    pub const DEGREES: RangeInclusive<usize> = 2..=9;
    pub const FLATNESSES: RangeInclusive<f64> = 1e-4..=0.2;
    pub const LEVELS: RangeInclusive<usize> = 0..=6;

    pub fn new(name: impl Into<String>, rest: f64) -> Self {
        Self {
            name: name.into(),
            rest,
            kind: Kind::Linear,
            wrap: false,
            keys: Vec::new(),
            pins: Vec::new(),
            tension: Self::PLAIN_TENSION,
            degree: 3,
            smooth: false,
            flatness: None,
            level: 4,
            mask: vec![1.0, 2.0, 1.0],
        }
    }

    /// The keys that shape the curve, each with its index among all the keys.
    pub fn real_keys(&self) -> impl Iterator<Item = (usize, &Key)> {
        self.keys.iter().enumerate().filter(|(_, key)| !key.dummy)
    }

    pub fn points(&self) -> Vec<Point> {
        self.real_keys().map(|(_, key)| key.point).collect()
    }

    /// Whether it is a curve of the required work, with no extra-credit option in effect.
    pub fn is_plain(&self) -> bool {
        match self.kind {
            Kind::Linear | Kind::BSpline => true,
            Kind::Bezier => self.degree == 3 && !self.smooth && self.flatness.is_none(),
            Kind::CatmullRom => self.tension == Self::PLAIN_TENSION && !self.has_handles(),
            Kind::C2 | Kind::FourPoint | Kind::Mask => false,
        }
    }

    pub fn has_handles(&self) -> bool {
        self.keys.iter().any(|key| key.handle.is_some())
    }

    /// The handle of a key that can have one: its own, or else one to start from.
    pub fn handle(&self, index: usize, length: f64) -> Option<Vector2<f64>> {
        let key = self.keys.get(index).filter(|key| !key.dummy)?;
        let real = |key: &&Key| !key.dummy;
        let before = self.keys[..index].iter().rfind(real).map(|key| key.point);
        let after = self.keys[index + 1..].iter().find(real).map(|key| key.point);
        let period = Point::new(length, 0.0);
        let derivative = match (self.kind, self.wrap, before, after) {
            (Kind::CatmullRom, false, ..) => self.tension * (after? - before?),
            (Kind::CatmullRom, true, ..) => {
                let (first, last) = (self.keys.iter().find(real)?.point, self.keys.iter().rfind(real)?.point);
                self.tension * (after.unwrap_or(first + period) - before.unwrap_or(last - period))
            }
            (Kind::C2, false, None, Some(after)) => after - key.point,
            (Kind::C2, false, Some(before), None) => key.point - before,
            _ => return None,
        };
        Some(key.handle.unwrap_or(derivative / 3.0))
    }

    /// Keys at equal times keep their order.
    pub fn sort(&mut self) {
        self.keys.sort_by(|a, b| a.point.x.partial_cmp(&b.point.x).unwrap_or(std::cmp::Ordering::Equal));
    }

    /// Returns the new key's index.
    pub fn insert(&mut self, key: Key) -> usize {
        let index = self.keys.partition_point(|other| other.point.x <= key.point.x);
        self.keys.insert(index, key);
        index
    }

    /// Gives the value to the last key within `slack` seconds of `time`, or else to a new key. Returns its index.
    pub fn set(&mut self, time: f64, value: f64, slack: f64) -> usize {
        let Some(index) = self.keys.iter().rposition(|key| (key.point.x - time).abs() < slack) else {
            return self.insert(Key::at(time, value));
        };
        (self.keys[index].point.y, self.keys[index].dummy) = (storable(value), false);
        index
    }

    /// Replaces any pin within `slack` seconds. Returns whether there was room.
    pub fn pin(&mut self, pin: Point, slack: f64) -> bool {
        self.pins.retain(|other| (other.x - pin.x).abs() > slack);
        let has_room = self.pins.len() < MAX_PINS_A_CURVE;
        if has_room {
            self.pins.insert(self.pins.partition_point(|other| other.x < pin.x), pin);
        }
        has_room
    }

    pub fn mask_text(&self) -> String {
        self.mask.iter().map(f64::to_string).collect::<Vec<_>>().join(" ")
    }
}

/// Reads an averaging mask such as `1 2 1`. The error is the cause.
pub fn parse_mask(text: &str) -> Result<Vec<f64>, String> {
    let weights = text.split_whitespace().map(|word| number_in(word, "a weight", -1e6..=1e6));
    let mask: Vec<f64> = weights.collect::<Result<_, _>>()?;
    if !(1..=MAX_MASK_LENGTH).contains(&mask.len()) {
        return Err(format!("a mask has 1 to {MAX_MASK_LENGTH} weights, not {}", mask.len()));
    }
    let (sum, size) = (mask.iter().sum::<f64>(), mask.iter().map(|weight| weight.abs()).sum::<f64>());
    if sum.abs() <= 0.01 * size {
        return Err("a mask is divided by the sum of its weights, so that sum must not be near zero".into());
    }
    Ok(mask)
}
