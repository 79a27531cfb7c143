//! The panel's controls for what surrounds the model: particles, emitters, light and ground.

use authoring::Command;
use authoring::params::Value;
use authoring::prelude::*;

use super::Animator;
use crate::model::text::{color_text, parse_color};
use crate::model::{Emitter, MAX_EMITTERS, is_same_name};
use crate::project::{Floor, Setup};
use crate::sparks::Bake;

/// Settings to start from: a name, the background, the ground, and the sun's elevation and strength.
const TIMES_OF_DAY: [(&str, u32, u32, f64, f64); 3] = [
    ("Day", 0xa9cfee, 0x86a86a, 60.0, 1.4),
    ("Dusk", 0x2f2547, 0x54436b, 25.0, 1.1),
    ("Night", 0x070a16, 0x1a2233, 45.0, 0.4),
];

pub fn controls(setup: &mut Setup, panel: &mut Panel) {
    for (name, background, ground, elevation, strength) in TIMES_OF_DAY {
        if panel.button(name) {
            (setup.background, setup.ground_color, setup.ground) =
                (Color::hex(background), Color::hex(ground), Floor::Plain);
            (setup.sun_elevation, setup.sun_strength) = (elevation, strength);
        }
        panel.same_line();
    }
    for (name, value, range) in setup.numbers().into_iter().filter(|(name, ..)| name.starts_with("sun")) {
        panel.slider(&name.replace('-', " "), value, range);
    }
    panel.edit("ground", &mut setup.ground);
    if edit_color(panel, "ground colour", &mut setup.ground_color) {
        setup.ground = Floor::Plain;
    }
    edit_color(panel, "background", &mut setup.background);
    panel.text("Type a colour as six digits, or as a name such as blue.");
}

/// Returns whether it changed. What is not yet a colour is ignored, since each letter arrives as it is typed.
fn edit_color(panel: &mut Panel, label: &str, color: &mut Color) -> bool {
    let mut text = color_text(*color);
    let is_typed = panel.edit(label, &mut text);
    let Some(typed) = parse_color(text.trim().trim_start_matches('#')).ok().filter(|_| is_typed) else { return false };
    *color = typed;
    true
}

impl Animator {
    pub(super) fn particle_controls(&mut self, cx: &mut Context<Self>, panel: &mut Panel) {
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
        for (name, value, range) in cx.document.0.settings.numbers().into_iter().filter(|(name, ..)| *name != "reach") {
            panel.slider(name, value, range);
        }
        for (name, value, range) in cx.document.1.numbers().into_iter().filter(|(name, ..)| *name == "glow") {
            panel.slider(name, value, range);
        }
        edit_color(panel, "spark colour", &mut cx.document.1.spark_color);
        panel.edit("collide (extra credit)", &mut cx.document.0.settings.collide);
    }

    pub(super) fn emitter_controls(&mut self, cx: &mut Context<Self>, panel: &mut Panel) {
        if panel.button("Add at the last click") {
            self.add_emitter(cx);
        }
        let mounted = cx.document.rig().emitters.iter().map(|mounted| (mounted.emitter.clone(), mounted.control));
        for (mut emitter, control) in mounted.collect::<Vec<_>>() {
            let name = emitter.name.clone();
            if panel.item(
                &format!("{name}, on {}##emitter", emitter.joint),
                self.editor.shown().contains(&control),
                Color::nth(control),
            ) {
                self.editor.show([control]);
            }
            self.pose_slider(cx, panel, &format!("rate##{name}"), control);
            let is_edited = panel.slider(&format!("speed##{name}"), &mut emitter.speed, Emitter::SPEEDS)
                | panel.slider(&format!("spread##{name}"), &mut emitter.spread, Emitter::SPREADS);
            let is_the_films = control >= cx.document.rig().model.controls.len();
            let is_removed = is_the_films && panel.button(&format!("Remove##{name}"));
            if is_edited || is_removed {
                let own = &mut cx.document.1.emitters;
                match own.iter().position(|own| is_same_name(&own.name, &name)) {
                    Some(index) if is_removed => drop(own.remove(index)),
                    Some(index) => own[index] = emitter,
                    None => own.push(emitter),
                }
                if is_removed {
                    cx.document.0.curves.remove(control);
                    self.forget_channels();
                }
                return cx.document.rebind();
            }
        }
    }

    fn add_emitter(&mut self, cx: &mut Context<Self>) {
        let Some(joint) = self.picked.and_then(|joint| cx.document.rig().model.joints.get(joint)) else {
            return self.editor.refuse("First click the place on the model that the particles should leave from.");
        };
        if cx.document.1.emitters.len() >= MAX_EMITTERS {
            return self.editor.refuse(format!("A project may add at most {MAX_EMITTERS} emitters."));
        }
        let curves = cx.document.0.curves.iter().map(|curve| &curve.name);
        let taken: Vec<_> = curves.chain(cx.document.1.emitters.iter().map(|emitter| &emitter.name)).collect();
        let mut names = (1..).map(|number| format!("emitter {number}"));
        let name = names.find(|name| !taken.iter().any(|taken| is_same_name(taken, name))).unwrap_or_default();
        let emitter = Emitter::new(name, joint.name.clone(), self.spot.at, self.spot.outward);
        cx.document.1.emitters.push(emitter);
        cx.document.rebind();
        self.editor.forget_channels();
        self.editor.show([cx.document.rig().controls.len() - 1]);
    }
}
