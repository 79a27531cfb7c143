//! The controls for a scene's parameters and for its own values.

use authoring::Words;
use authoring::params::{Domain, ParamInfo, Value};
use imgui::{SliderFlags, StyleColor};

use super::Pen;
use super::widgets::shown;

impl Pen<'_> {
    /// The control for a parameter, under its `words`. `scope` tells it from another run's. Returns any new value.
    pub fn parameter(&self, param: &ParamInfo, words: &Words, value: &Value, scope: &str) -> Option<Value> {
        let id = if scope.is_empty() { param.name.clone() } else { format!("{}##{scope}", param.name) };
        let typing = if matches!(value, Value::Number(_) | Value::Whole(_)) { " Ctrl+click to type." } else { "" };
        let help = format!("{}\n--set {}={value}\nDefault: {}.{typing}", param.help, param.name, param.default);
        self.control(&id, words, &help, &param.domain, value)
    }

    /// The control for one of a scene's own values. Returns any new value.
    pub fn edit(&self, label: &str, help: &str, domain: &Domain, value: &Value) -> Option<Value> {
        let words = Words::parse(shown(label));
        self.control(label, &Words { unit: words.unit, ..Words::of_name(&words.text) }, help, domain, value)
    }

    fn control(&self, name: &str, words: &Words, help: &str, domain: &Domain, value: &Value) -> Option<Value> {
        let (ui, id) = (self.ui, format!("##{name}"));
        let changed = match (domain, value.clone()) {
            (&Domain::Number(least, most), Value::Number(mut number)) => {
                // imgui takes a logarithmic slider's resolution from its format, so tiny values need their decimals.
                let decimals = if least > 0.0 { (2.0 - least.log10().floor()).max(4.0) } else { 4.0 };
                // The same format fills the field for typing, where their trailing zeros would show.
                let is_dragging = ui.is_mouse_down(imgui::MouseButton::Left) && !ui.io().key_ctrl;
                let format = match (least > 0.0 && least < 1e-4, is_dragging) {
                    (true, true) => format!("##%.{decimals}f"),
                    (true, false) => "##%.9g".into(),
                    (false, _) => "##%.4g".into(),
                };
                let track = Track { least, most, finest: 0.1f64.powf(decimals) };
                let moved = self.slider(words, &track, number, &base::number(number, 4), |flags| {
                    ui.slider_config(id, least, most).display_format(format).flags(flags).build(&mut number)
                });
                (moved && number.is_finite()).then_some(Value::Number(number))
            }
            (&Domain::Whole(least, most), Value::Whole(mut number)) => {
                let most = most.min(u64::MAX / 2);
                let track = Track { least: least as f64, most: most as f64, finest: 0.1 };
                let moved = self.slider(words, &track, number as f64, &number.to_string(), |flags| {
                    ui.slider_config(id, least, most).display_format("##%llu").flags(flags).build(&mut number)
                });
                moved.then_some(Value::Whole(number))
            }
            (Domain::Flag, Value::Flag(mut flag)) => {
                ui.checkbox(format!("{words}{id}"), &mut flag).then_some(Value::Flag(flag))
            }
            (Domain::Choice(options), Value::Text(current)) => {
                self.row(&words.to_string(), help);
                return self.menu(name, &current, options).map(|index| Value::Text(options[index].clone()));
            }
            (Domain::Text, Value::Text(mut text)) => {
                self.row(&words.to_string(), help);
                ui.input_text(id, &mut text).build().then_some(Value::Text(text))
            }
            _ => None,
        };
        self.name(name);
        self.tooltip(help);
        changed.filter(|changed| changed != value)
    }

    /// A bar that fills as far as its value, with the words at one end and the number at the other.
    ///
    /// `build` makes imgui's own slider, which takes the mouse and the keys. Its handle is made clear, and a format
    /// that begins with `##` hides its number.
    fn slider(
        &self,
        words: &Words,
        track: &Track,
        value: f64,
        number: &str,
        build: impl FnOnce(SliderFlags) -> bool,
    ) -> bool {
        let ui = self.ui;
        let scale = if track.is_logarithmic() { SliderFlags::LOGARITHMIC } else { SliderFlags::empty() };
        ui.set_next_item_width(-1.0);
        let moved = {
            // A software renderer pays for each pixel, so the empty part of the bar is only a line.
            let _frame = ui.push_style_color(StyleColor::FrameBg, [0.0; 4]);
            let _handle = ui.push_style_color(StyleColor::SliderGrab, [0.0; 4]);
            let _held_handle = ui.push_style_color(StyleColor::SliderGrabActive, [0.0; 4]);
            build(SliderFlags::ALWAYS_CLAMP | scale)
        };
        let is_being_typed = ui.is_item_active() && (ui.io().want_text_input || ui.io().key_ctrl);
        if is_being_typed {
            return moved;
        }
        let ([left, top], [right, bottom]) = (ui.item_rect_min(), ui.item_rect_max());
        let (list, edge) = (ui.get_window_draw_list(), (left + (right - left) * track.share(value) as f32).round());
        let ([red, green, blue, _], rail) = (ui.style_color(StyleColor::SliderGrab), bottom - self.px(2.0));
        list.add_rect([left, top], [edge, rail], [red, green, blue, 0.45]).filled(true).build();
        list.add_rect([left, rail], [edge, bottom], ui.style_color(StyleColor::CheckMark)).filled(true).build();
        list.add_rect([edge, rail], [right, bottom], ui.style_color(StyleColor::Border)).filled(true).build();

        let (number, padding, ink) = (words.with_unit(number), self.px(7.0), ui.style_color(StyleColor::Text));
        let [width, height] = ui.calc_text_size(&number);
        let (number_left, line) = (right - padding - width, ((top + bottom - height) / 2.0).floor());
        list.add_text([left + padding, line], ink, self.shortened(&words.text, number_left - left - 2.0 * padding));
        list.add_text([number_left, line], ink, number);
        moved
    }

    /// As much of `text` as fits in a `width`, with an ellipsis for the rest.
    pub fn shortened(&self, text: &str, width: f32) -> String {
        let cuts = text.char_indices().rev().map(|(end, _)| format!("{}…", text[..end].trim_end()));
        [text.into()].into_iter().chain(cuts).find(|cut| self.ui.calc_text_size(cut)[0] <= width).unwrap_or_default()
    }
}

/// How a slider spreads its values.
struct Track {
    least: f64,
    most: f64,
    /// The value that stands in for zero on a logarithmic scale.
    finest: f64,
}

impl Track {
    fn is_logarithmic(&self) -> bool {
        let Self { least, most, .. } = *self;
        least > 0.0 && most / least >= 100.0 || least == 0.0 && most >= 200.0 && most != 360.0
    }

    /// How far along the slider a value lies, from 0 to 1.
    fn share(&self, value: f64) -> f64 {
        let scaled = |value: f64| if self.is_logarithmic() { value.max(self.finest).ln() } else { value };
        let span = scaled(self.most) - scaled(self.least);
        if span > 0.0 { ((scaled(value) - scaled(self.least)) / span).clamp(0.0, 1.0) } else { 0.0 }
    }
}
