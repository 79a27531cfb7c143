//! Ball joints and hinges, which the sweeps visit as they do contacts.

use serde::{Deserialize, Serialize};

use super::solver::Sweep;
use super::{Solid, World, apply_impulse, twist_apart};
use crate::{Arms, Body, Rules, Vector3};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Joint {
    pub bodies: [usize; 2],
    /// The point that the two share, in each one's own coordinates.
    anchors: [Vector3<f64>; 2],
    /// A hinge's axis, in each one's own axes.
    axes: Option<[Vector3<f64>; 2]>,
    /// The totals so far: an impulse at the shared point, and a hinge's angular impulse.
    impulse: Vector3<f64>,
    twist: Vector3<f64>,
    /// Where it is during this step, unless it sleeps.
    #[serde(skip)]
    pose: Option<Pose>,
}

/// A joint in the world's axes.
#[derive(Debug, Clone, Copy)]
struct Pose {
    arms: Arms,
    /// The way from b's end to a's.
    error: Vector3<f64>,
    axes: Option<[Vector3<f64>; 2]>,
}

impl World {
    /// Joins two bodies at a point of the world: with a hinge if there is an `axis`, and otherwise with a ball joint.
    pub fn join(&mut self, bodies: [usize; 2], point: Vector3<f64>, axis: Option<Vector3<f64>>) {
        let frames = bodies.map(|body| self.solids[body].frame());
        let anchors = frames.map(|frame| frame.inverse_transform_point(&point.into()).coords);
        let axes = axis.map(|axis| frames.map(|frame| frame.inverse_transform_vector(&axis)));
        self.joints.push(Joint {
            bodies,
            anchors,
            axes,
            impulse: Vector3::zeros(),
            twist: Vector3::zeros(),
            pose: None,
        });
    }

    /// Fixes in place the bodies of any joint whose rule is not written, and removes that joint.
    pub(super) fn lock_unwritten_joints(&mut self, rules: &Rules) {
        for joint in std::mem::take(&mut self.joints) {
            let body = Body { inverse_mass: 1.0, inverse_inertia: crate::Matrix3::identity(), ..Body::default() };
            let (arms, axis) = (Arms { a: Vector3::x(), b: -Vector3::x() }, Vector3::z());
            let trial = || {
                rules.ball_joint(&body, &body, &arms, axis);
                joint.axes.map(|_| rules.hinge(&body, &body, axis, axis, 1.0))
            };
            if authoring::attempt(trial).is_some() {
                self.joints.push(joint);
                continue;
            }
            for index in joint.bodies {
                self.bodies[index] = Body::default();
                let solid = &mut self.solids[index];
                (solid.inverse_mass, solid.inverse_moments, solid.bounds_expire) = (0.0, Vector3::zeros(), -1.0);
            }
        }
        self.joints.retain(|joint| joint.bodies.iter().any(|&body| !self.solids[body].is_fixed()));
    }
}

impl Joint {
    pub(super) fn links(&self, [a, b]: [usize; 2]) -> bool {
        self.bodies == [a, b] || self.bodies == [b, a]
    }

    fn arms(&self, solids: &[Solid]) -> Arms {
        let [a, b] = [0, 1].map(|end| solids[self.bodies[end]].orientation * self.anchors[end]);
        Arms { a, b }
    }

    /// Where each body has the shared point now.
    pub fn ends(&self, solids: &[Solid]) -> [Vector3<f64>; 2] {
        let (arms, [a, b]) = (self.arms(solids), self.bodies);
        [solids[a].centre() + arms.a, solids[b].centre() + arms.b]
    }

    /// Where each body has a hinge's axis now.
    pub fn axes(&self, solids: &[Solid]) -> Option<[Vector3<f64>; 2]> {
        self.axes.map(|axes| [0, 1].map(|end| solids[self.bodies[end]].orientation * axes[end]))
    }

    fn is_awake(&self, solids: &[Solid]) -> bool {
        self.bodies.iter().any(|&body| solids[body].is_awake())
    }

    pub(super) fn forget(&mut self) {
        (self.impulse, self.twist) = (Vector3::zeros(), Vector3::zeros());
    }

    /// Begins a step from the last one's totals, times `share`.
    pub(super) fn restart(&mut self, rules: &Rules, solids: &[Solid], [a, b]: [&mut Body; 2], share: f64) {
        self.pose = self.is_awake(solids).then(|| {
            let [end_a, end_b] = self.ends(solids);
            Pose { arms: self.arms(solids), error: end_a - end_b, axes: self.axes(solids) }
        });
        if let Some(Pose { arms, .. }) = &self.pose {
            self.impulse *= share;
            self.twist *= share;
            apply_impulse(rules, a, b, arms, self.impulse);
            twist_apart(a, b, self.twist);
        }
    }

    /// Improves the totals, and gives the bodies the change in them. Like a contact, it forgets a little of each.
    pub(super) fn visit(&mut self, rules: &Rules, [a, b]: [&mut Body; 2], sweep: &Sweep) {
        let Sweep { rate, kept, .. } = *sweep;
        let Some(Pose { arms, error, axes }) = self.pose else { return };
        if let Some([axis_a, axis_b]) = axes {
            let twist = rules.hinge(a, b, axis_a, axis_b, rate) - (1.0 - kept) * self.twist;
            self.twist += twist;
            twist_apart(a, b, twist);
        }
        let change = rate * error - rules.relative_velocity(a, b, &arms);
        let impulse = rules.ball_joint(a, b, &arms, change) - (1.0 - kept) * self.impulse;
        self.impulse += impulse;
        apply_impulse(rules, a, b, &arms, impulse);
    }
}
