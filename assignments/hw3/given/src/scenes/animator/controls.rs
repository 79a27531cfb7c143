//! The panel's controls for posing and keying the model.
//!
//! Whatever a control makes appear or vanish comes after it, so that nothing moves from under the cursor.

use authoring::Command;
use authoring::prelude::*;

use super::Animator;
use super::film::FIRST_LENGTH;
use crate::Point;
use crate::project::{Project, Setup};

/// Which controls to key, and how.
#[derive(Clone, Copy, PartialEq)]
pub enum Keying {
    /// Every control of every joint, and any other that has been moved.
    WholeBody,
    /// The controls that the user has moved; if there are none, those in view.
    Moved,
    /// The same, with pins.
    Pins,
}

impl Animator {
    pub(super) fn keep_pose(&mut self, cx: &mut Context<Self>, keying: Keying) {
        let values = self.values(cx);
        let mut controls: Vec<_> =
            std::mem::take(&mut self.posed).into_keys().filter(|&index| index < values.len()).collect();
        if controls.is_empty() {
            controls.extend(self.editor.shown().range(..values.len()));
        } else if !controls.iter().all(|control| self.editor.shown().contains(control)) {
            self.editor.show(controls.clone());
        }
        if keying == Keying::WholeBody {
            controls.extend(cx.document.rig().model.joints.iter().flat_map(|joint| joint.controls()));
        }
        self.editor.deselect();
        for control in controls {
            let point = Point::new(cx.time, values[control]);
            self.editor.set(&mut cx.document.0, control, point, 0.5 / cx.params.fps, keying == Keying::Pins);
        }
        self.editor.fit();
    }

    pub(super) fn controls(&mut self, cx: &mut Context<Self>, panel: &mut Panel) {
        for (label, keying) in
            [("Key pose", Keying::WholeBody), ("Key moved", Keying::Moved), ("Pin pose", Keying::Pins)]
        {
            if panel.button(label) {
                self.keep_pose(cx, keying);
            }
            panel.same_line();
        }
        panel.section("Pose", true, |panel| self.pose_controls(cx, panel));
        self.editor.key_section(panel, &mut cx.document.0, cx.time);
        self.editor.curve_section(panel, &mut cx.document.0);
        panel.section("Camera", false, |panel| self.camera_controls(cx, panel));
        panel.section("Particles", false, |panel| self.particle_controls(cx, panel));
        panel.section("Emitters", false, |panel| self.emitter_controls(cx, panel));
        panel.section("Light and ground", false, |panel| super::world::controls(&mut cx.document.1, panel));
        self.editor.channel_section(panel, &mut cx.document.0, false);
        panel.section("Project", false, |panel| {
            if panel.button("New project") {
                self.begin_again(cx);
            }
            panel.text("It keeps the model, and Undo brings the rest back. To animate another model, open its file.");
        });
    }

    /// A slider that poses a control. It is keyed later, with the others that have been moved.
    pub(super) fn pose_slider(&mut self, cx: &mut Context<Self>, panel: &mut Panel, label: &str, index: usize) {
        let control = &cx.document.rig().controls[index];
        let keyed = || control.within_limits(self.editor.motion(&cx.document.0, &cx.rules).value(index, cx.time));
        let mut value = self.posed.get(&index).copied().unwrap_or_else(keyed);
        if panel.slider(label, &mut value, control.limits.clone()) {
            self.posed.insert(index, value);
            cx.request(Command::Pause);
        }
    }

    fn begin_again(&mut self, cx: &mut Context<Self>) {
        let Setup { model, fps, gravity, seed, .. } = cx.document.1.clone();
        *cx.document = (Project::new(FIRST_LENGTH), Setup { model, fps, gravity, seed, ..Setup::default() }).into();
        *self = Self::on(cx);
        [Command::Pause, Command::Seek(0), Command::ResetCamera].into_iter().for_each(|command| cx.request(command));
    }

    fn pose_controls(&mut self, cx: &mut Context<Self>, panel: &mut Panel) {
        let model = cx.document.rig().model.clone();
        let is_listed = |&joint: &usize| model.joints[joint].controls().next().is_some() || self.picked == Some(joint);
        let listed: Vec<_> = (0..model.joints.len()).filter(is_listed).collect();
        let names: Vec<_> = listed.iter().map(|&joint| &*model.joints[joint].name).collect();
        let mut chosen = listed.iter().position(|&joint| self.picked == Some(joint)).unwrap_or(usize::MAX);
        if panel.menu("joint", &mut chosen, &names) && chosen < listed.len() {
            self.pick(cx, listed[chosen]);
        }
        for index in self.sliders.clone() {
            let Some(control) = cx.document.rig().controls.get(index) else { continue };
            // A model may give a control the name of anything else in the panel.
            let label = format!("{}{}", control.name, if cx.document.1.model.is_some() { "##pose" } else { "" });
            self.pose_slider(cx, panel, &label, index);
        }
        panel.edit("solid", &mut cx.document.0.settings.solid);
        if let Some(joint) = self.picked.and_then(|joint| model.joints.get(joint)).filter(|joint| joint.is_ball()) {
            let mut slerps = cx.document.1.slerped.contains(&joint.name);
            panel.same_line();
            if panel.edit("slerp this joint", &mut slerps) {
                cx.document.1.slerped.retain(|name| *name != joint.name);
                cx.document.1.slerped.extend(slerps.then(|| joint.name.clone()));
                cx.document.rebind();
            }
        }
    }
}
