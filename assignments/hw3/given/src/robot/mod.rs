//! The jointed model: its controls, and where they put its parts. It faces +z, and is about two metres tall.

mod figure;
mod solid;

use std::ops::{Range, RangeInclusive};

use numerics::nalgebra::{Isometry3, Point3, Vector3};
pub use solid::Capsule;

/// A function that gives the position of the hand for some joint angles, in radians.
pub type ForwardKinematics<'a> = &'a dyn Fn(&[f64]) -> Vector3<f64>;

pub struct Control {
    pub name: &'static str,
    /// The value while its curve has no keys.
    pub rest: f64,
    pub limits: RangeInclusive<f64>,
}

const fn control(name: &'static str, rest: f64, limits: RangeInclusive<f64>) -> Control {
    Control { name, rest, limits }
}

/// Curves bind to these by position. Lengths are in metres, angles in degrees, and sparks in particles a second.
pub const CONTROLS: [Control; 20] = [
    control("x", 0.0, -10.0..=10.0),
    control("y", 0.0, -1.0..=10.0),
    control("z", 0.0, -10.0..=10.0),
    control("turn", 0.0, -1080.0..=1080.0),
    control("lean", 0.0, -45.0..=90.0),
    control("head turn", 0.0, -90.0..=90.0),
    control("head nod", 0.0, -45.0..=45.0),
    control("right swing", 0.0, -90.0..=200.0),
    control("right lift", 8.0, -60.0..=180.0),
    control("right twist", 0.0, -90.0..=90.0),
    control("right elbow", 15.0, 0.0..=130.0),
    control("sparks", 200.0, 0.0..=600.0),
    control("left swing", 0.0, -90.0..=200.0),
    control("left lift", 8.0, -60.0..=180.0),
    control("left twist", 0.0, -90.0..=90.0),
    control("left elbow", 15.0, 0.0..=130.0),
    control("right hip", 0.0, -60.0..=120.0),
    control("right knee", 0.0, 0.0..=140.0),
    control("left hip", 0.0, -60.0..=120.0),
    control("left knee", 0.0, 0.0..=140.0),
];

const SPARKS: usize = 11;
const HIP_HEIGHT: f64 = 0.95;
/// The length of an upper arm, and of a forearm (m).
const ARM_BONE: f64 = 0.4;
const LEG_BONE: f64 = 0.43;
const SPARKLER: f64 = 0.25;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Side {
    /// The hand that holds the sparkler.
    Right,
    Left,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Right, Self::Left];

    fn outward(self) -> f64 {
        if self == Self::Left { 1.0 } else { -1.0 }
    }

    /// The controls for swing, lift, twist and elbow.
    pub fn arm_joints(self) -> Range<usize> {
        if self == Self::Left { 12..16 } else { 7..11 }
    }
}

/// What a click can select.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Part {
    Pelvis,
    Torso,
    Head,
    Arm(Side),
    Hand(Side),
    Leg(Side),
    Sparkler,
}

impl Part {
    /// Every part, in the order of their ids for picking.
    pub const ALL: [Self; 10] = {
        use Side::{Left, Right};
        let (arms, hands) = ([Self::Arm(Right), Self::Arm(Left)], [Self::Hand(Right), Self::Hand(Left)]);
        let legs = [Self::Leg(Right), Self::Leg(Left)];
        [Self::Pelvis, Self::Torso, Self::Head, arms[0], arms[1], hands[0], hands[1], legs[0], legs[1], Self::Sparkler]
    };

    pub fn controls(self) -> Range<usize> {
        match self {
            Self::Pelvis => 0..3,
            Self::Torso => 3..5,
            Self::Head => 5..7,
            Self::Arm(side) | Self::Hand(side) => side.arm_joints(),
            Self::Sparkler => SPARKS..SPARKS + 1,
            Self::Leg(Side::Right) => 16..18,
            Self::Leg(Side::Left) => 18..20,
        }
    }
}

/// A value for each of the [`CONTROLS`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pose(pub [f64; CONTROLS.len()]);

impl Pose {
    /// Each control takes its `value`, within its limits.
    pub fn new(value: impl Fn(usize) -> f64) -> Self {
        Self(std::array::from_fn(|index| {
            value(index).clamp(*CONTROLS[index].limits.start(), *CONTROLS[index].limits.end())
        }))
    }

    pub fn emission_rate(&self) -> f64 {
        self.0[SPARKS]
    }

    pub fn hand(&self, side: Side) -> Vector3<f64> {
        down(self.arm(side)[1], ARM_BONE)
    }

    /// The sparkler's tip.
    pub fn emitter(&self) -> Vector3<f64> {
        down(self.arm(Side::Right)[1], ARM_BONE + SPARKLER)
    }

    fn pelvis(&self) -> Isometry3<f64> {
        Isometry3::translation(self.0[0], HIP_HEIGHT + self.0[1], self.0[2]) * turn(Vector3::y(), self.0[3])
    }

    fn torso(&self) -> Isometry3<f64> {
        self.pelvis() * turn(Vector3::x(), self.0[4])
    }

    /// The frame at the middle of the head.
    fn head(&self) -> Isometry3<f64> {
        let neck = self.torso() * raise(0.86) * turn(Vector3::y(), self.0[5]) * turn(Vector3::x(), self.0[6]);
        neck * raise(0.22)
    }

    /// The shoulder and the elbow. Each bone runs down its joint's y axis.
    fn arm(&self, side: Side) -> [Isometry3<f64>; 2] {
        let [swing, lift, twist, elbow] = std::array::from_fn(|joint| self.0[side.arm_joints().start + joint]);
        let socket = self.torso() * Isometry3::translation(0.41 * side.outward(), 0.66, 0.0);
        let shoulder = socket
            * turn(-Vector3::x(), swing)
            * turn(Vector3::z() * side.outward(), lift)
            * turn(Vector3::y() * side.outward(), twist);
        [shoulder, shoulder * raise(-ARM_BONE) * turn(-Vector3::x(), elbow)]
    }

    /// The hip and the knee.
    fn leg(&self, side: Side) -> [Isometry3<f64>; 2] {
        let first = Part::Leg(side).controls().start;
        let socket = self.pelvis() * Isometry3::translation(0.17 * side.outward(), 0.0, 0.0);
        let hip = socket * turn(-Vector3::x(), self.0[first]);
        [hip, hip * raise(-LEG_BONE) * turn(Vector3::x(), self.0[first + 1])]
    }
}

fn turn(axis: Vector3<f64>, degrees: f64) -> Isometry3<f64> {
    Isometry3::rotation(axis * degrees.to_radians())
}

fn raise(height: f64) -> Isometry3<f64> {
    Isometry3::translation(0.0, height, 0.0)
}

/// The point that lies `distance` down a joint's y axis.
fn down(joint: Isometry3<f64>, distance: f64) -> Vector3<f64> {
    (joint * Point3::new(0.0, -distance, 0.0)).coords
}
