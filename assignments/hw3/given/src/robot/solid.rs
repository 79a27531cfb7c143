//! The model as solid parts.

use numerics::nalgebra::Vector3;
use serde::{Deserialize, Serialize};

use super::{ARM_BONE, Pose, SPARKLER, Side, down};
use crate::Rules;

/// The lift at which an arm is clear of the body whatever its other joints do, in degrees.
const CLEAR_LIFT: f64 = 90.0;
/// An arm is lowered by this many degrees at a time, which is too few to skip over the body.
const STRIDE: f64 = 6.0;

/// Every point within `radius` of the line segment between two `ends`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Capsule {
    pub ends: [Vector3<f64>; 2],
    pub radius: f64,
}

impl Pose {
    /// The torso and the head.
    pub(super) fn body(&self) -> [Capsule; 2] {
        let torso = [-0.32, -0.54].map(|distance| down(self.torso(), distance));
        [Capsule { ends: torso, radius: 0.3 }, Capsule { ends: [self.head().translation.vector; 2], radius: 0.25 }]
    }

    /// The least distance from an arm to the body.
    pub fn clearance(&self, side: Side, rules: &Rules) -> f64 {
        let [shoulder, elbow] = self.arm(side);
        let forearm = if side == Side::Right { ARM_BONE + SPARKLER } else { ARM_BONE };
        let bones = [(shoulder, ARM_BONE), (elbow, forearm)]
            .map(|(joint, length)| Capsule { ends: [down(joint, 0.0), down(joint, length)], radius: 0.09 });
        let gaps = self.body().into_iter().flat_map(|part| bones.map(|bone| rules.solid_parts(bone, part)));
        gaps.fold(f64::MAX, f64::min)
    }

    /// The pose with each arm brought in from the side until it is where it should be, or the body stops it.
    pub fn made_solid(mut self, rules: &Rules) -> Self {
        for side in Side::BOTH {
            let lift = side.arm_joints().start + 1;
            let overlaps = |degrees: f64| {
                let mut trial = self;
                trial.0[lift] = degrees;
                trial.clearance(side, rules) < 0.0
            };
            let strides = ((self.0[lift] - CLEAR_LIFT).abs() / STRIDE).ceil() as u32;
            let stride = (self.0[lift] - CLEAR_LIFT) / f64::from(strides.max(1));
            let mut path = (1..=strides).map(|count| CLEAR_LIFT + f64::from(count) * stride);
            if let Some(mut inside) = path.find(|&degrees| overlaps(degrees)) {
                let mut outside = inside - stride;
                for _ in 0..16 {
                    let middle = (inside + outside) / 2.0;
                    if overlaps(middle) {
                        inside = middle;
                    } else {
                        outside = middle;
                    }
                }
                self.0[lift] = outside;
            }
        }
        self
    }
}
