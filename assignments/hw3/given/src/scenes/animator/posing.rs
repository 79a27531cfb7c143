//! The mouse on the model: picking a joint, turning it by its rings, and dragging a limb or a prop.

use authoring::prelude::*;
use authoring::{Command, Pick, attempt};

use super::Animator;
use super::rings::{self, Ring};
use crate::model::{carry_point, carry_vector};

/// The drag that is under way.
#[derive(Clone, Copy)]
pub enum Hold {
    /// A point of a joint's frame, and where it was in the world at the press.
    Point { joint: usize, local: Vector3<f64>, pressed: Vector3<f64> },
    /// A ring, and the point of it that was last under the cursor.
    Ring(Ring, Vector3<f64>),
}

/// The last place that was clicked on the model, in its joint's frame. A new emitter goes there.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Spot {
    pub at: Vector3<f64>,
    pub outward: Vector3<f64>,
}

impl Default for Spot {
    fn default() -> Self {
        Self { at: Vector3::zeros(), outward: Vector3::y() }
    }
}

impl Animator {
    /// The value of each control, as it is shown now.
    pub(super) fn values(&self, cx: &Context<Self>) -> Vec<f64> {
        cx.document.rig().values(&self.editor.motion(&cx.document.0, &cx.rules), &cx.rules, cx.time, &self.posed)
    }

    pub(super) fn pick(&mut self, cx: &Context<Self>, joint: usize) {
        self.sliders = cx.document.rig().controls_of(joint);
        self.editor.show(self.sliders.clone());
        (self.picked, self.spot) = (Some(joint), Spot::default());
    }

    /// Returns whether the event concerned the model.
    pub(super) fn point_at_model(&mut self, cx: &mut Context<Self>, pointer: &Pointer) -> bool {
        match (pointer.grabbed(), pointer.phase, self.hold) {
            (Some(pick), ..) => {
                self.hold = self.take_hold(cx, pick, pointer);
                cx.request(Command::Pause);
            }
            (_, Phase::Drag, Some(Hold::Ring(ring, held))) => {
                let (degrees, now) = ring.follow(held, pointer);
                let control = &cx.document.rig().controls[ring.control];
                let value = self.posed.get(&ring.control).copied().unwrap_or_else(|| self.values(cx)[ring.control]);
                self.posed.insert(ring.control, control.within_limits(value + degrees));
                self.hold = Some(Hold::Ring(ring, now));
            }
            (_, Phase::Drag, Some(Hold::Point { joint, local, pressed })) => {
                self.pull(cx, joint, local, pointer.at_depth_of(pressed))
            }
            (_, Phase::Release, _) => self.hold = None,
            _ => {}
        }
        // A press on any part is used, and so are the drags and the release that follow it.
        pointer.grabbed().is_some() || matches!(pointer.phase, Phase::Drag | Phase::Release)
    }

    fn take_hold(&mut self, cx: &Context<Self>, pick: Pick, pointer: &Pointer) -> Option<Hold> {
        let (model, values) = (&cx.document.rig().model, self.values(cx));
        let frames = model.frames(&values, &cx.rules);
        if let Some(index) = pick.id.checked_sub(model.parts.len()) {
            let ring = *rings::of(model, self.picked?, &values, &frames).get(index)?;
            self.editor.activate(ring.control);
            return Some(Hold::Ring(ring, ring.grip(pick.point, pointer)));
        }
        let (joint, vertex) = model.pressed(pick, &frames, &cx.rules)?;
        self.pick(cx, joint);
        let into_joint = frames[joint].try_inverse()?;
        let normal = model.parts[pick.id].posed_normals(&frames)[vertex].try_normalize(0.0).unwrap_or(-pointer.forward);
        let local = carry_point(&into_joint, pick.point);
        self.spot = Spot { at: local, outward: carry_vector(&into_joint, normal).try_normalize(0.0)? };
        Some(Hold::Point { joint, local, pressed: pick.point })
    }

    /// Brings a point of a joint to `target`: by inverse kinematics if it is on a limb, or else by moving what carries it.
    fn pull(&mut self, cx: &Context<Self>, joint: usize, local: Vector3<f64>, target: Vector3<f64>) {
        let (model, values) = (&cx.document.rig().model, self.values(cx));
        let place = |values: &[f64]| carry_point(&model.plain_frame(joint, values), local);
        let limb = model.limb(joint);
        if limb.is_empty() {
            let Some(carrier) = model.lineage(joint).find(|&at| model.joints[at].moves().next().is_some()) else {
                return;
            };
            for (control, _) in model.joints[carrier].moves() {
                let mut nudged = values.clone();
                nudged[control] += 1.0;
                let rate = place(&nudged) - place(&values);
                let change = (target - place(&values)).dot(&rate) / rate.norm_squared().max(f64::MIN_POSITIVE);
                self.posed.insert(control, model.controls[control].within_limits(values[control] + change));
            }
            return;
        }
        let angles: Vec<_> = limb.iter().map(|&control| values[control].to_radians()).collect();
        let limits = limb.iter().map(|&control| model.controls[control].limits.clone().into_inner());
        let limits: Vec<_> = limits.map(|(least, most)| [least, most].map(f64::to_radians)).collect();
        // The rule is written for a model of about the robot's size.
        let scale = 2.5 / model.size() / model.plain_frame(0, &values).column(0).norm().max(1e-9);
        let hand = |angles: &[f64]| {
            let mut trial = values.clone();
            limb.iter().zip(angles).for_each(|(&control, angle)| trial[control] = angle.to_degrees());
            scale * place(&trial)
        };
        let solved =
            attempt(|| cx.rules.inverse_kinematics(&angles, &limits, &hand, scale * target)).unwrap_or_default();
        self.posed.extend(limb.iter().copied().zip(solved.into_iter().map(f64::to_degrees)));
    }
}
