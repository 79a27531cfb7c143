//! The editor's controls in the panel.

use authoring::{Color, Panel};

use super::Editor;
use crate::project::{Curve, Kind, LENGTHS, MAX_CURVES, Project, parse_mask};

/// Where the flatness starts when adaptive sampling is switched on.
const FIRST_FLATNESS: f64 = 0.01;

impl Editor {
    pub fn notices(&self, panel: &mut Panel, project: &Project) {
        for notice in project.notices.iter().take(3).chain(&self.refusal) {
            panel.colored_text(notice, Color::ORANGE);
        }
    }

    /// The active curve's options.
    pub fn curve_section(&mut self, panel: &mut Panel, project: &mut Project) {
        panel.section("Curve", true, |panel| {
            let Some(curve) = project.channel_mut(self.active) else { return };
            let count = curve.keys.len();
            panel.colored_text(
                format!("{}: {count} key{}", curve.name, if count == 1 { "" } else { "s" }),
                Color::nth(self.active),
            );
            panel.edit("type", &mut curve.kind);
            panel.edit("wrap", &mut curve.wrap);
            panel.same_line();
            if panel.button("Fit") {
                self.window = None;
            }
            panel.same_line();
            let (kind, wrap) = (curve.kind, curve.wrap);
            if panel.button("Use for all") {
                project.curves.iter_mut().for_each(|curve| (curve.kind, curve.wrap) = (kind, wrap));
            }
        });
        panel.section("Extra credit", false, |panel| {
            panel.edit("double-click adds", &mut self.tool);
            if let Some(curve) = project.channel_mut(self.active) {
                self.extra_options(panel, curve);
            }
            for (name, value, range) in project.settings.numbers().into_iter().filter(|(name, ..)| *name == "reach") {
                panel.slider(&format!("{name} of a pin"), value, range);
            }
        });
    }

    /// A click shows a channel and makes it the active one. A click on the active one hides it.
    pub fn channel_section(&mut self, panel: &mut Panel, project: &mut Project, open: bool) {
        panel.section("Channels", open, |panel| {
            if panel.button("All") {
                self.show(0..project.curves.len());
            }
            panel.same_line();
            if panel.button("Only active") {
                self.show([self.active]);
            }
            panel.same_line();
            let count = project.curves.len();
            if panel.button("New") && count < MAX_CURVES {
                project.curves.push(Curve::new(format!("c{count}"), 0.0));
                self.show([count]);
            }
            for (channel, curve) in project.channels().enumerate() {
                let is_shown = self.shown.contains(&channel);
                if panel.item(&format!("{}##{channel}", curve.name), is_shown, Color::nth(channel)) {
                    if is_shown && channel == self.active {
                        self.shown.remove(&channel);
                        self.selected.retain(|key| key.0 != channel);
                        self.active = self.shown.first().copied().unwrap_or(channel);
                    } else {
                        self.shown.insert(channel);
                        self.active = channel;
                    }
                    self.window = None;
                }
            }
        });
        panel.section("Length", false, |panel| {
            let mut length = project.length;
            if panel.slider("seconds", &mut length, LENGTHS) {
                project.set_length(length, !self.keeps_times);
                self.window = None;
            }
            panel.edit("keys keep their times", &mut self.keeps_times);
        });
    }

    fn extra_options(&mut self, panel: &mut Panel, curve: &mut Curve) {
        match curve.kind {
            Kind::CatmullRom => {
                panel.slider("tension", &mut curve.tension, Curve::TENSIONS);
            }
            Kind::Bezier => {
                panel.slider("degree", &mut curve.degree, Curve::DEGREES);
                panel.edit("smooth joints (C1)", &mut curve.smooth);
                let mut is_adaptive = curve.flatness.is_some();
                if panel.edit("adaptive samples", &mut is_adaptive) {
                    curve.flatness = is_adaptive.then_some(FIRST_FLATNESS);
                }
                if let Some(flatness) = &mut curve.flatness {
                    panel.slider("flatness", flatness, Curve::FLATNESSES);
                }
            }
            Kind::FourPoint | Kind::Mask => {
                panel.slider("level", &mut curve.level, Curve::LEVELS);
            }
            Kind::Linear | Kind::BSpline | Kind::C2 => {}
        }
        let mut text = curve.mask_text();
        if curve.kind == Kind::Mask && panel.edit("mask", &mut text) {
            match parse_mask(&text) {
                Ok(mask) => {
                    curve.mask = mask;
                    self.refusal = None;
                }
                Err(cause) => self.refusal = Some(cause),
            }
        }
    }
}
