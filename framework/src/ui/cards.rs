//! Short boxes over the scene: each run's name, why the ghost has gone, and passing messages.
//!
//! A run's box keeps to the top half of its cell, and the message to the bottom half of a cell, so none overlap.

use authoring::Color;
use imgui::StyleColor;

use super::Pen;
use super::theme::Font;
use crate::app::{App, Chrome, Forks};
use crate::gl::Rect;

/// Some text, with its colour and font.
type Paragraph = (String, [f32; 4], Font);

/// The note on the ghost stays to the left of `legend_edge`.
pub fn show(pen: &Pen, app: &App, legend_edge: f32) {
    let cells = app.cells();
    let is_live = app.capture.is_none() && !matches!(app.chrome, Chrome::Film | Chrome::Slide);
    for (index, &cell) in cells.iter().enumerate() {
        let runs = match (app.forks.runs.len(), cells.len()) {
            (0, _) => 0..0,
            (forks, 1) => 0..forks + 1,
            _ => index..index + 1,
        };
        let mut paragraphs: Vec<_> = runs.flat_map(|run| run_label(pen, app, run, cell)).collect();
        let mut room = Rect { height: cell.height / 2, ..cell };
        if let Some(absence) = app.ghost.absence(&app.session).filter(|_| index == 0 && is_live) {
            paragraphs.push((absence, pen.ui.style_color(StyleColor::TextDisabled), Font::Normal));
            room.width = (legend_edge as u32).saturating_sub(cell.x).clamp(cell.width / 3, cell.width);
        }
        if cells.len() > 1 {
            let ([left, top], [width, height], half) = (cell.corner(), cell.size(), pen.px(1.0));
            let (list, color) = (pen.ui.get_background_draw_list(), pen.color(Forks::color(index)));
            let frame = list.add_rect([left + half, top + half], [left + width - half, top + height - half], color);
            frame.thickness(2.0 * half).build();
        }
        card(pen, &format!("run {index}"), room, 0.0, &paragraphs);
    }

    let replay = app.playback.target.filter(|_| !app.mouse.is_down());
    let progress = replay.filter(|&target| target > app.session.status().frame + 1).map(|target| {
        format!("Replaying to frame {target}: {}%. Esc stops here.", 100 * app.session.status().frame / target)
    });
    let message =
        progress.or(app.rules.building.then(|| "Building…".into())).or(app.toast().map(|(message, _)| message.into()));
    if let Some(message) = message.filter(|_| is_live) {
        let (scene, half) = (app.region.0, cells[0].height / 2);
        // It stands clear of the axis labels and the tool bars that scenes put along their lower edge.
        let lift = (pen.px(56.0) as u32).min(half / 3);
        let room = Rect { y: scene.y + scene.height - half, height: half - lift, ..scene };
        card(pen, "toast", room, 1.0, &[(message, pen.color(Color::INK), Font::Normal)]);
    }
}

/// The main run is 0. Its fault is in the banner.
fn run_label(pen: &Pen, app: &App, run: usize, cell: Rect) -> Vec<Paragraph> {
    let (name, _large) = (format!("■ {}", app.run_name(run)), pen.font(Font::Large));
    let fits = |run| pen.ui.calc_text_size(format!("■ {}", app.run_name(run)))[0] < cell.size()[0] - pen.px(32.0);
    let is_large = app.lecture && (0..=app.forks.runs.len()).all(fits);
    let fork = run.checked_sub(1).map(|index| &app.forks.runs[index]);
    let fault = fork.and_then(|fork| fork.fork.session.fault().or(fork.picture.fault.as_ref()));
    let stopped = fault.map(|fault| (format!("Stopped: {}", fault.summary()), pen.color(Color::INK), Font::Normal));
    let name = (name, pen.color(Forks::color(run)), if is_large { Font::Large } else { Font::Normal });
    [name].into_iter().chain(stopped).collect()
}

/// A box that fits its text, at the top of `room` if `pivot` is 0 and at its bottom if 1. What does not fit is left out.
fn card(pen: &Pen, name: &str, room: Rect, pivot: f32, paragraphs: &[Paragraph]) {
    let ([left, top], [room_width, room_height], gap) = (room.corner(), room.size(), pen.px(7.0));
    let (mut lines, [mut width, mut height]) = (Vec::<(Paragraph, f32)>::new(), [0.0_f32; 2]);
    'fill: for (text, color, font) in paragraphs {
        let _font = pen.font(*font);
        for line in pen.lines(room_width - 4.0 * gap, text) {
            let size = pen.ui.calc_text_size(&line);
            if height + size[1] > room_height - 3.0 * gap {
                lines.last_mut().into_iter().for_each(|((line, ..), _)| line.push('…'));
                break 'fill;
            }
            lines.push(((line, *color, *font), height));
            (width, height) = (width.max(size[0]), height + size[1]);
        }
    }
    if lines.is_empty() {
        return;
    }
    let size = [width + 2.0 * gap, height + 1.4 * gap];
    let [x, y] = [left + (room_width - size[0]) / 2.0, top + gap + pivot * (room_height - size[1] - 1.6 * gap)];
    let (corner, far) = ([x.round(), y.round()], [(x + size[0]).round(), (y + size[1]).round()]);
    let (list, [red, green, blue, _]) = (pen.ui.get_background_draw_list(), pen.ui.style_color(StyleColor::PopupBg));
    list.add_rect(corner, far, [red, green, blue, 0.94]).filled(true).rounding(pen.px(5.0)).build();
    list.add_rect(corner, far, pen.ui.style_color(StyleColor::Border)).rounding(pen.px(5.0)).build();
    pen.note_box(name, corner, far);
    for ((line, color, font), down) in &lines {
        let _font = pen.font(*font);
        list.add_text([corner[0] + gap, corner[1] + (0.7 * gap).round() + down], *color, line);
        pen.note_text(line);
    }
}
