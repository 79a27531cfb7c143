//! Text over the scene: its labels, and whatever needs the user's attention.

use authoring::{Align, Color, FaultKind};
use imgui::{Condition, StyleColor, StyleVar, WindowFlags};

use super::Pen;
use super::theme::Font;
use crate::app::{App, Forks};
use crate::gl::Rect;

/// The compiler's first lines matter most, and the terminal has the rest.
const MAX_ERROR_LINES: usize = 24;

pub fn labels(pen: &Pen, app: &App) {
    let (list, scale, gap) = (pen.ui.get_background_draw_list(), app.region.1 as f32, pen.px(7.0));
    for (rect, layer) in app.layers() {
        let ([left, top], [width, height]) = (rect.corner(), rect.size());
        let _font = layer.is_pane.then(|| pen.font(Font::Small));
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

/// A bookmark's caption, as large as will fit.
pub fn caption(pen: &Pen, app: &App) {
    let (ui, room) = (pen.ui, pen.ui.content_region_avail());
    let mut large = Some(pen.font(Font::Large));
    large.take_if(|_| ui.calc_text_size(&app.caption)[0] > room[0]);
    let [width, height] = ui.calc_text_size_with_opts(&app.caption, false, room[0]);
    let [x, y] = ui.cursor_pos();
    ui.set_cursor_pos([x + (room[0] - width).max(0.0) / 2.0, y + (room[1] - height).max(0.0) / 2.0]);
    pen.wrapped(&app.caption, pen.color(Color::INK));
}

/// Names each run at the top of its cell or, when they are overlaid, in a list.
fn run_names(pen: &Pen, app: &App) {
    let cells = app.cells();
    let name = |run: usize| {
        pen.ui.text_colored(pen.color(Forks::color(run)), format!("■ {}", app.run_name(run)));
        let fault = run.checked_sub(1).and_then(|index| app.forks.runs[index].fork.session.fault());
        if let Some(fault) = fault {
            pen.ui.text_disabled(format!("Stopped: {}", fault.summary()));
        }
    };
    for (index, cell) in cells.iter().enumerate() {
        let ([left, top], [width, _]) = (cell.corner(), cell.size());
        let runs = if cells.len() == 1 { 0..=app.forks.runs.len() } else { index..=index };
        let at = [left + width / 2.0, top + pen.px(8.0)];
        card(pen, &format!("run {index}"), at, 0.0, width - pen.px(16.0), || runs.for_each(name));
    }
}

pub fn show(pen: &Pen, app: &App, scene: Rect) {
    if !app.forks.runs.is_empty() {
        run_names(pen, app);
    }
    let ([left, top], [width, height]) = (scene.corner(), scene.size());
    let margin = pen.px(10.0);
    let (widest, centre) = (width - 2.0 * margin, left + width / 2.0);
    let skipped: Vec<_> = app.session.skipped().collect();
    let errors = app.rules.errors.as_ref().filter(|_| !app.rules.is_solution);

    if errors.is_some() || app.fault().is_some() || !skipped.is_empty() {
        card(pen, "notice", [centre, top + margin], 0.0, widest, || {
            if let Some(errors) = errors {
                pen.ui.text_colored(
                    pen.color(Color::RED),
                    "Your rules do not compile. The last good build is still running.",
                );
                let _font = pen.font(Font::Monospace);
                pen.ui.text(errors.lines().take(MAX_ERROR_LINES).collect::<Vec<_>>().join("\n"));
            } else if let Some(fault) = app.fault() {
                let is_todo = fault.kind == FaultKind::Unwritten;
                let heading = if is_todo { "To do" } else { "Paused" };
                pen.ui.text_colored(
                    pen.color(if is_todo { Color::ORANGE } else { Color::RED }),
                    format!("{heading}: {}", fault.summary()),
                );
                if let Some(location) = &fault.location {
                    let _font = pen.font(Font::Monospace);
                    pen.ui.text(location.to_string());
                }
                if is_todo && app.ghost.shown(&app.session).is_some() {
                    pen.ui.text_disabled(
                        "The ghost shows what correct looks like. Save the file, and the scene reloads.",
                    );
                }
            }
            for rule in &skipped {
                pen.ui.text_disabled(format!("Not written yet: {rule}"));
            }
        });
    }

    let replay = app.playback.target.filter(|_| app.capture.is_none() && !app.mouse.is_down());
    let progress = replay.filter(|&target| target > app.session.status().frame + 1).map(|target| {
        format!("Replaying to frame {target}: {}%. Esc stops here.", 100 * app.session.status().frame / target)
    });
    let message =
        progress.or(app.rules.building.then(|| "Building…".into())).or(app.toast().map(|(message, _)| message.into()));
    if let Some(message) = message.filter(|_| app.capture.is_none()) {
        card(pen, "toast", [centre, top + height - 3.5 * margin], 1.0, widest, || pen.ui.text(message));
    }
}

/// A box that fits its text and lets the mouse through. `pivot` is 0 if `at` is its top, and 1 if its bottom.
pub fn card(pen: &Pen, name: &str, at: [f32; 2], pivot: f32, widest: f32, contents: impl FnOnce()) {
    let _rounding = pen.ui.push_style_var(StyleVar::WindowRounding(pen.px(5.0)));
    let _border = pen.ui.push_style_var(StyleVar::WindowBorderSize(1.0));
    let _background = pen.ui.push_style_color(StyleColor::WindowBg, pen.ui.style_color(StyleColor::PopupBg));
    let flags = WindowFlags::NO_DECORATION
        | WindowFlags::ALWAYS_AUTO_RESIZE
        | WindowFlags::NO_INPUTS
        | WindowFlags::NO_FOCUS_ON_APPEARING;
    pen.ui.window(name).position(at, Condition::Always).position_pivot([0.5, pivot]).bg_alpha(0.94).flags(flags).build(
        || {
            let _wrap = pen.ui.push_text_wrap_pos_with_pos(widest - pen.px(10.0));
            contents();
        },
    );
}
