//! The pieces that the panels are made of.

use authoring::Color;
use authoring::panel::Widget;
use authoring::params::{Domain, Value};
use imgui::{StyleColor, TreeNodeFlags};

use super::Pen;
use super::theme::Font;

/// The name under which an open menu is noted, so that clicks on it do not reach the scene.
pub const OPEN_MENU: &str = "open menu";

/// The share of a row that its label takes.
const LABEL_SHARE: f32 = 0.42;

/// A label without the `##` part that only tells it from others.
pub fn shown(label: &str) -> &str {
    label.split("##").next().unwrap_or_default()
}

impl Pen<'_> {
    pub fn font(&self, font: Font) -> imgui::FontStackToken<'_> {
        self.ui.push_font(self.ui.fonts().fonts()[font as usize])
    }

    pub fn wrapped(&self, text: &str, color: [f32; 4]) {
        let _color = self.ui.push_style_color(StyleColor::Text, color);
        let _wrap = self.ui.push_text_wrap_pos();
        self.ui.text(text);
    }

    pub fn note(&self, text: &str) {
        self.wrapped(text, self.ui.style_color(StyleColor::TextDisabled));
    }

    pub fn tooltip(&self, text: &str) {
        if self.ui.is_item_hovered() && !self.ui.is_item_active() && !text.is_empty() {
            self.ui.tooltip(|| {
                let _wrap = self.ui.push_text_wrap_pos_with_pos(self.px(420.0));
                self.ui.text(text);
            });
        }
    }

    pub fn button(&self, label: &str, tip: &str) -> bool {
        let clicked = self.ui.button(label);
        self.name(shown(label));
        self.tooltip(tip);
        clicked
    }

    /// Puts the next control beside the last if one with this label would fit.
    pub fn beside(&self, label: &str) {
        let edge = self.ui.window_pos()[0] + self.ui.content_region_max()[0];
        if self.ui.item_rect_max()[0] + self.ui.calc_text_size(shown(label))[0] + self.px(22.0) <= edge {
            self.ui.same_line();
        }
    }

    /// Returns whether the section is open.
    pub fn section(&self, title: &str, open: bool) -> bool {
        let is_open =
            self.ui.collapsing_header(title, if open { TreeNodeFlags::DEFAULT_OPEN } else { TreeNodeFlags::empty() });
        self.name(title.rsplit('#').next().unwrap_or(title));
        is_open
    }

    /// Returns the option that was clicked.
    pub fn menu<S: AsRef<str>>(&self, name: &str, current: &str, options: &[S]) -> Option<usize> {
        let Some(_menu) =
            self.ui.begin_combo_with_flags(format!("##{name}"), current, imgui::ComboBoxFlags::HEIGHT_LARGE)
        else {
            self.name(name);
            return None;
        };
        self.name(OPEN_MENU);
        let mut chosen = None;
        for (index, option) in options.iter().map(AsRef::as_ref).enumerate() {
            if self.ui.selectable_config(format!("{option}##{index}")).selected(option == current).build() {
                chosen = Some(index);
            }
            self.name(option);
        }
        chosen
    }

    /// Writes a row's label, and leaves the rest of the row to its control.
    pub fn row(&self, label: &str, help: &str) {
        self.ui.align_text_to_frame_padding();
        self.ui.text(shown(label));
        self.tooltip(help);
        let width = self.ui.content_region_max()[0];
        let start = (LABEL_SHARE * width).max(self.ui.item_rect_size()[0] + self.px(18.0));
        if start < 0.75 * width {
            self.ui.same_line_with_pos(start);
        }
        self.ui.set_next_item_width(-1.0);
    }

    /// Draws a scene's own controls, and collects those that were used.
    pub fn scene_widgets(&self, widgets: &[Widget], used: &mut Vec<(String, Value)>) {
        let clicked = |label: &String| (label.clone(), Value::Flag(true));
        for (index, widget) in widgets.iter().enumerate() {
            match widget {
                Widget::Text(text, None) => self.note(text),
                Widget::Text(text, Some(color)) => self.wrapped(text, self.color(*color)),
                Widget::Button(label) => used.extend(self.button(label, "").then(|| clicked(label))),
                Widget::Edit { label, domain, value } => {
                    used.extend(self.edit(label, "", domain, value).map(|value| (label.clone(), value)))
                }
                Widget::Item { label, selected, swatch } => {
                    self.ui.text_colored(self.color(*swatch), "■");
                    self.ui.same_line();
                    let _shade =
                        self.ui.push_style_color(StyleColor::Header, self.ui.style_color(StyleColor::HeaderHovered));
                    used.extend(self.ui.selectable_config(label).selected(*selected).build().then(|| clicked(label)));
                    self.name(label);
                }
                Widget::Pattern { rows, columns, cells } => self.pattern(*rows, *columns, cells),
                Widget::SameLine => match widgets.get(index + 1) {
                    Some(Widget::Button(label) | Widget::Text(label, _)) => self.beside(label),
                    Some(Widget::Edit { label, domain: Domain::Flag, .. }) => self.beside(&format!("    {label}")),
                    _ => {}
                },
                Widget::Section { title, open, widgets } if self.section(title, *open) => {
                    self.scene_widgets(widgets, used)
                }
                Widget::Section { .. } => {}
            }
        }
    }

    fn pattern(&self, rows: usize, columns: usize, cells: &[(usize, usize, Color)]) {
        let ([left, top], room) = (self.ui.cursor_screen_pos(), self.ui.content_region_avail()[0]);
        let side = (room / columns.max(1) as f32).min(self.px(160.0) / rows.max(1) as f32).min(self.px(14.0));
        let size = [side * columns as f32, side * rows as f32];
        let (list, filled) = (self.ui.get_window_draw_list(), if side > 4.0 { side - 1.0 } else { side.max(1.0) });
        list.add_rect([left, top], [left + size[0], top + size[1]], self.ui.style_color(StyleColor::FrameBg))
            .filled(true)
            .build();
        // More would overflow imgui's 16-bit indices, and could not be told apart.
        for &(row, column, color) in cells.iter().step_by(cells.len().div_ceil(4000).max(1)) {
            let [x, y] = [left + side * column as f32, top + side * row as f32];
            list.add_rect([x, y], [x + filled, y + filled], self.color(color)).filled(true).build();
        }
        self.ui.dummy(size);
    }
}
