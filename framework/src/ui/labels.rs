//! The scene's own labels, and a bookmark's caption.

use authoring::draw::picture::Layer;
use authoring::{Align, Color};

use super::Pen;
use super::theme::Font;
use crate::app::App;

pub fn labels(pen: &Pen, app: &App) {
    let (list, scale, gap) = (pen.ui.get_background_draw_list(), app.region.1 as f32, pen.px(7.0));
    for (rect, layer) in app.layers() {
        let ([left, top], [width, height]) = (rect.corner(), rect.size());
        let _font =
            layer.is_pane.then(|| pen.font(if is_crowded(pen, layer, scale) { Font::Tiny } else { Font::Small }));
        list.with_clip_rect([left, top], [left + width, top + height], || {
            for label in layer.labels.iter().take(600) {
                let [w, h] = pen.ui.calc_text_size(&label.text);
                let [dx, dy] = match label.align {
                    Align::Right => [gap, -h / 2.0],
                    Align::Left => [-w - gap, -h / 2.0],
                    Align::Above => [-w / 2.0, -h - gap],
                    Align::Below => [-w / 2.0, gap],
                    Align::Centre => [-w / 2.0, -h / 2.0],
                };
                list.add_text(
                    [left + label.at[0] * scale + dx, top + label.at[1] * scale + dy],
                    pen.color(label.color),
                    &label.text,
                );
            }
        });
    }
}

/// Whether a pane, which is laid out for a desk's small text, has labels that a lecture's would run together.
fn is_crowded(pen: &Pen, pane: &Layer, scale: f32) -> bool {
    let _font = pen.font(Font::Small);
    let centred = pane.labels.iter().filter(|label| label.align == Align::Centre).take(100);
    let half_width = |text: &str| (pen.ui.calc_text_size(text)[0] + pen.px(8.0)) / 2.0 / scale;
    let spans: Vec<_> = centred.map(|label| (label.at, half_width(&label.text))).collect();
    let is_cramped = |(index, &([x, y], half)): (usize, &([f32; 2], f32))| {
        let touches =
            |&([other_x, other_y], other): &([f32; 2], f32)| other_y == y && (x - other_x).abs() < half + other;
        x < half || x + half > pane.size.x as f32 || spans[..index].iter().any(touches)
    };
    pen.theme.lecture && spans.iter().enumerate().any(is_cramped)
}

/// A bookmark's caption, as large as will fit.
pub fn caption(pen: &Pen, app: &App) {
    let (ui, room) = (pen.ui, pen.ui.content_region_avail());
    let fits = |font: &Font| {
        let _font = pen.font(*font);
        pen.lines(room[0], &app.caption).len() as f32 * ui.text_line_height() <= room[1] + pen.px(6.0)
    };
    let _font = pen.font([Font::Large, Font::Normal].into_iter().find(fits).unwrap_or(Font::Small));
    let (lines, [left, top]) = (pen.lines(room[0], &app.caption), ui.cursor_screen_pos());
    let first = top + (room[1] - lines.len() as f32 * ui.text_line_height()) / 2.0;
    for (index, line) in lines.iter().enumerate() {
        let at = [left + (room[0] - ui.calc_text_size(line)[0]) / 2.0, first + index as f32 * ui.text_line_height()];
        ui.get_window_draw_list().add_text(at.map(f32::round), pen.color(Color::INK), line);
    }
}
