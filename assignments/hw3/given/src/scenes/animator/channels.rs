//! Keeps the editor's channels in step with the model's controls.

use authoring::prelude::*;

use super::Animator;
use super::film::Film;
use crate::editor::{Editor, Guides};

impl Animator {
    /// It opens on the limb that holds the model's first emitter, or else on the first joint.
    pub(super) fn on(cx: &Context<Self>) -> Self {
        let rig = cx.document.rig();
        let limb = rig.emitters.first().map(|mounted| rig.model.limb(mounted.joint)).filter(|limb| !limb.is_empty());
        let first = || rig.model.joints.first().map(|_| rig.controls_of(0));
        let sliders = limb.or_else(first).unwrap_or_default();
        let mut editor = Editor::showing(sliders.clone());
        (editor.guides, editor.snaps) = (guides(cx), true);
        let (bake, posed, spot) = Default::default();
        Self { editor, bake, posed, frame: cx.frame, picked: None, spot, sliders, hold: None }
    }

    /// Reads the model again. The picked joint is found by its name.
    pub(super) fn follow_model(&mut self, cx: &mut Context<Self>) {
        let names = |film: &Film| Vec::from_iter(film.0.curves.iter().map(|curve| curve.name.clone()));
        let picked = self.picked.and_then(|joint| Some(cx.document.rig().model.joints.get(joint)?.name.clone()));
        let before = names(&cx.document);
        cx.document.rebind();
        self.rules_changed();
        self.picked = picked.and_then(|name| cx.document.rig().model.joint_named(&name));
        if names(&cx.document) != before {
            self.forget_channels();
            self.sliders = self.picked.map(|joint| cx.document.rig().controls_of(joint)).unwrap_or_default();
            self.editor.show(self.sliders.clone());
        }
    }

    /// Drops what names channels by their indices, once those have changed.
    pub(super) fn forget_channels(&mut self) {
        self.posed.clear();
        self.editor.forget_channels();
    }
}

pub fn guides(cx: &Context<Animator>) -> Guides {
    let rig = cx.document.rig();
    let limits = rig.controls.iter().map(|control| control.limits.clone().into_inner().into()).collect();
    let groups = rig.model.joints.iter().map(|joint| (joint.name.clone(), joint.controls().collect())).collect();
    Guides { fps: cx.params.fps, limits, groups }
}
