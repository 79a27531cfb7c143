//! Posing and keying the model and the camera.

use std::f64::consts::TAU;

use authoring::params::Value;
use authoring::prelude::*;
use authoring::{Command, DragEvent, Grip, attempt};

use super::film::{self, camera_channels};
use super::{Animator, is_directed};
use crate::Point;
use crate::project::camera_values;
use crate::robot::{CONTROLS, Part, Pose, Side};
use crate::sparks::Bake;

/// One of the model's hands, while it is being dragged.
#[derive(Clone, Copy)]
pub struct HeldHand {
    side: Side,
    /// The offset from the point that was pressed to the hand's centre.
    to_centre: Vector3<f64>,
}

impl Animator {
    pub(super) fn pose(&self, cx: &Context<Self>) -> Pose {
        let motion = self.editor.motion(&cx.document.0, &cx.rules);
        let value = |control| self.posed.get(&control).copied().unwrap_or_else(|| motion.value(control, cx.time));
        film::pose(&motion, &cx.rules, value)
    }

    /// Returns whether the event concerned the model.
    pub(super) fn point_at_model(&mut self, cx: &mut Context<Self>, pointer: &Pointer) -> bool {
        let mut grip = None;
        if let Some(pick) = pointer.grabbed() {
            let part = Part::ALL[pick.id];
            self.editor.show(part.controls());
            self.drag.cancel();
            if let Part::Hand(side) = part {
                let held = HeldHand { side, to_centre: self.pose(cx).hand(side) - pick.point };
                grip = Some(Grip { held, target: pick.point });
                cx.request(Command::Pause);
            }
        }
        if let DragEvent::Moved(Grip { held, target }) = self.drag.update(pointer, |_| grip) {
            self.reach(cx, held.side, target + held.to_centre);
        }
        // A press on any part is used, and so are the drags and the release that follow it.
        pointer.grabbed().is_some() || matches!(pointer.phase, Phase::Drag | Phase::Release)
    }

    fn reach(&mut self, cx: &Context<Self>, side: Side, target: Vector3<f64>) {
        let (pose, joints) = (self.pose(cx), side.arm_joints());
        let angles: Vec<_> = pose.0[joints.clone()].iter().map(|degrees| degrees.to_radians()).collect();
        let limits = CONTROLS[joints.clone()].iter().map(|control| [*control.limits.start(), *control.limits.end()]);
        let limits: Vec<_> = limits.map(|ends| ends.map(f64::to_radians)).collect();
        let hand = |angles: &[f64]| {
            let mut trial = pose;
            for (joint, angle) in joints.clone().zip(angles) {
                trial.0[joint] = angle.to_degrees();
            }
            trial.hand(side)
        };
        let solved = attempt(|| cx.rules.inverse_kinematics(&angles, &limits, &hand, target)).unwrap_or_default();
        self.posed.extend(joints.clone().zip(solved.into_iter().map(f64::to_degrees)));
    }

    /// Keys or pins the controls that the user has moved; if there are none, those in view.
    pub(super) fn keep_pose(&mut self, cx: &mut Context<Self>, as_pin: bool) {
        let pose = self.pose(cx);
        let mut controls: Vec<_> = std::mem::take(&mut self.posed).into_keys().collect();
        if controls.is_empty() {
            controls.extend(self.editor.shown().range(..CONTROLS.len()));
        }
        for control in controls {
            let point = Point::new(cx.time, pose.0[control]);
            self.editor.set(&mut cx.document.0, control, point, 0.5 / cx.params.fps, as_pin);
        }
    }

    pub(super) fn controls(&mut self, cx: &mut Context<Self>, panel: &mut Panel) {
        self.editor.notices(panel, &cx.document.0);
        self.bake_controls(cx, panel);
        panel.section("Pose", true, |panel| self.pose_controls(cx, panel));
        self.editor.curve_section(panel, &mut cx.document.0);
        panel.section("Camera", false, |panel| self.camera_controls(cx, panel));
        panel.section("Particles", false, |panel| {
            let settings = &mut cx.document.0.settings;
            for (name, value, range) in settings.numbers().into_iter().filter(|(name, ..)| *name != "reach") {
                panel.slider(name, value, range);
            }
            panel.edit("collide (extra credit)", &mut settings.collide);
        });
        self.editor.channel_section(panel, &mut cx.document.0, false);
    }

    fn bake_controls(&mut self, cx: &mut Context<Self>, panel: &mut Panel) {
        let mut simulate = cx.params.simulate;
        if panel.edit("Simulate", &mut simulate) {
            cx.request(Command::Set("simulate".into(), Value::Flag(simulate)));
        }
        panel.same_line();
        if panel.button("Clear bake") {
            self.bake = Bake::default();
        }
        match (self.bake.frame_count(), self.bake.stale_count()) {
            (0, _) => panel.colored_text("Nothing is baked.", Color::MUTED),
            (count, 0) => panel.colored_text(format!("Frames baked: {count}"), Color::GREEN),
            (count, stale) => panel.colored_text(format!("Frames baked: {count}, stale: {stale}"), Color::ORANGE),
        }
    }

    fn pose_controls(&mut self, cx: &mut Context<Self>, panel: &mut Panel) {
        let motion = self.editor.motion(&cx.document.0, &cx.rules);
        for &index in self.editor.shown().range(..CONTROLS.len()) {
            let mut value = self.posed.get(&index).copied().unwrap_or_else(|| motion.value(index, cx.time));
            if panel.slider(CONTROLS[index].name, &mut value, CONTROLS[index].limits.clone()) {
                self.posed.insert(index, value);
                cx.request(Command::Pause);
            }
        }
        for (label, as_pin) in [("Key pose", false), ("Pin pose", true)] {
            if panel.button(label) {
                self.keep_pose(cx, as_pin);
            }
            panel.same_line();
        }
        panel.edit("solid", &mut cx.document.0.settings.solid);
        if !self.posed.is_empty() {
            panel.colored_text("This pose is not keyed yet.", Color::ORANGE);
        }
    }

    fn camera_controls(&mut self, cx: &mut Context<Self>, panel: &mut Panel) {
        let first = cx.document.0.curves.len();
        if is_directed(cx) {
            panel.text("This is the keyed camera. Drag the background to find a new view to key.");
        } else if panel.button("Key this view") {
            let mut values = camera_values(panel.camera());
            if cx.document.0.has_camera_keys() {
                // Whole turns make no difference to the view, but the camera would spin through them.
                let [azimuth, ..] = camera_channels(&self.editor.motion(&cx.document.0, &cx.rules), cx.time);
                values[0] += TAU * ((azimuth - values[0]) / TAU).round();
            }
            self.editor.show(first..first + values.len());
            for (channel, value) in (first..).zip(values) {
                self.editor.set(&mut cx.document.0, channel, Point::new(cx.time, value), 0.5 / cx.params.fps, false);
            }
            cx.request(Command::Set("keyed_camera".into(), Value::Flag(true)));
        }
        if panel.button("Show its curves") {
            self.editor.show(first..first + cx.document.0.camera.len());
        }
    }
}
