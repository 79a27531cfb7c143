//! The cards that say what a scene's colours mean.

use authoring::draw::picture::Legend;
use authoring::{Color, ColorScale};
use imgui::{DrawListMut, StyleColor};

use super::Pen;
use super::theme::Font;
use crate::app::App;

/// A view that is at least this many logical pixels each way gets large type.
const ROOMY: f32 = 560.0;
/// The colour bar is drawn as this many gradients.
const SHADES: u32 = 32;

/// Stacks each layer's legends down from its top right corner. Returns the left edge of the leftmost, or infinity.
pub fn show(pen: &Pen, app: &App) -> f32 {
    let mut edge = f32::INFINITY;
    let (list, margin) = (pen.ui.get_background_draw_list(), pen.px(10.0));
    for (rect, layer) in app.layers() {
        let ([left, top], [width, height]) = (rect.corner(), rect.size());
        let _font = (width.min(height) >= pen.px(ROOMY)).then(|| pen.font(Font::Large));
        // The names of forks have the top of each view.
        let below_names = if app.forks.runs.is_empty() { 0.0 } else { pen.px(44.0) };
        let mut card = Card { pen, list: &list, right: left + width - margin, top: top + margin + below_names, edge };
        list.with_clip_rect([left, top], [left + width, top + height], || {
            for legend in &layer.legends {
                match legend {
                    Legend::Scale { title, scale } => card.scale(title, *scale, (0.36 * height).min(pen.px(280.0))),
                    Legend::Key(entries) if app.forks.runs.is_empty() => card.key(entries),
                    // With forks, colours tell the runs apart.
                    Legend::Key(_) => {}
                }
            }
        });
        edge = card.edge;
    }
    edge
}

/// Where the next card goes.
struct Card<'a> {
    pen: &'a Pen<'a>,
    list: &'a DrawListMut<'a>,
    right: f32,
    top: f32,
    /// The left edge of the leftmost card so far.
    edge: f32,
}

impl Card<'_> {
    fn key(&mut self, entries: &[(Color, String)]) {
        let line = self.pen.ui.text_line_height();
        let (pitch, indent) = ((1.2 * line).round(), (1.1 * line).round());
        let widest = entries.iter().map(|(_, meaning)| self.width_of(meaning)).fold(0.0, f32::max);
        let [left, mut top] = self.backing([indent + widest, pitch * entries.len() as f32 - (pitch - line)]);
        for (color, meaning) in entries {
            let centre = [left + 0.35 * line, top + 0.5 * line];
            self.list.add_circle(centre, 0.35 * line, self.pen.color(*color)).filled(true).build();
            self.text([left + indent, top], meaning);
            top += pitch;
        }
    }

    fn scale(&mut self, title: &str, scale: ColorScale, height: f32) {
        let line = self.pen.ui.text_line_height();
        let (ticks, indent) = (scale.ticks(f64::from(height / (1.6 * line))), (1.5 * line).round());
        let widest =
            ticks.iter().map(|(_, number)| indent + self.width_of(number)).fold(self.width_of(title), f32::max);
        let [left, top] = self.backing([widest, height + 2.2 * line]);
        self.text([left, top], title);

        let (right, bottom) = (left + line, (top + 1.7 * line + height).round());
        let row = |share: f64| (bottom - height * share as f32).round();
        for shade in 0..SHADES {
            let [low, high] = [shade, shade + 1].map(|edge| f64::from(edge) / f64::from(SHADES));
            // These colours are data, so the theme leaves them alone.
            let [below, above] = [low, high].map(|share| scale.map.at(share).to_floats());
            self.list.add_rect_filled_multicolor([left, row(high)], [right, row(low)], above, above, below, below);
        }
        let rim = self.pen.ui.style_color(StyleColor::TextDisabled);
        self.list.add_rect([left, row(1.0)], [right, bottom], rim).build();
        for (share, number) in &ticks {
            self.list.add_line([right, row(*share)], [right + 0.25 * line, row(*share)], rim).build();
            self.text([left + indent, row(*share) - (line / 2.0).round()], number);
        }
    }

    /// Draws the card for contents of this size, and returns their top left corner.
    fn backing(&mut self, [width, height]: [f32; 2]) -> [f32; 2] {
        let (ui, padding, rounding) = (self.pen.ui, self.pen.px(9.0), self.pen.px(5.0));
        let low = [(self.right - width - 2.0 * padding).round(), self.top];
        let high = [self.right, (self.top + height + 2.0 * padding).round()];
        let [red, green, blue, _] = ui.style_color(StyleColor::PopupBg);
        self.list.add_rect(low, high, [red, green, blue, 0.92]).rounding(rounding).filled(true).build();
        self.list.add_rect(low, high, ui.style_color(StyleColor::Border)).rounding(rounding).build();
        self.pen.note_box("legend", low, high);
        (self.top, self.edge) = (high[1] + padding, self.edge.min(low[0]));
        low.map(|edge| edge + padding)
    }

    fn text(&self, at: [f32; 2], text: &str) {
        self.list.add_text(at, self.pen.ui.style_color(StyleColor::Text), text);
    }

    fn width_of(&self, text: &str) -> f32 {
        self.pen.ui.calc_text_size(text)[0]
    }
}
