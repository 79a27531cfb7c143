//! The sheets that lie over everything else: the keys, a request for a path, and the warning of edits at risk.

use authoring::Color;
use imgui::{Condition, StyleColor, StyleVar, WindowFlags};

use super::theme::Font;
use super::{Pen, browser};
use crate::app::{App, Continuation, Dialog, KEYS};

pub fn show(pen: &Pen, app: &mut App) {
    let title = match &app.dialog {
        Some(Dialog::Path(request)) => request.title,
        Some(Dialog::Unsaved { .. }) => "Your edits are not saved",
        None if app.help_open => "Keys",
        None => return,
    };
    sheet(pen, title, || {
        let kept = match app.dialog.take() {
            Some(Dialog::Path(mut request)) => {
                (!browser::show(pen, app, &mut request)).then_some(Dialog::Path(request))
            }
            Some(Dialog::Unsaved { cause, then }) => warning(pen, app, cause, then),
            None => return help(pen, app),
        };
        // An answer may have raised another question.
        app.dialog = app.dialog.take().or(kept);
    });
}

fn sheet(pen: &Pen, title: &str, contents: impl FnOnce()) {
    let size = pen.ui.io().display_size;
    let _border = pen.ui.push_style_var(StyleVar::WindowBorderSize(1.0));
    let _padding = pen.ui.push_style_var(StyleVar::WindowPadding([pen.px(18.0), pen.px(14.0)]));
    let _background = pen.ui.push_style_color(StyleColor::WindowBg, pen.ui.style_color(StyleColor::PopupBg));
    let window = pen.ui.window(title).position(size.map(|side| side / 2.0), Condition::Always).position_pivot([0.5; 2]);
    window
        .size_constraints([0.0; 2], size)
        .flags(WindowFlags::NO_TITLE_BAR | WindowFlags::ALWAYS_AUTO_RESIZE | WindowFlags::NO_MOVE)
        .build(|| {
            let ([left, top], [width, height]) = (pen.ui.window_pos(), pen.ui.window_size());
            pen.note_box("sheet", [left, top], [left + width, top + height]);
            let font = pen.font(Font::Large);
            pen.ui.text(title);
            font.pop();
            contents();
        });
}

fn help(pen: &Pen, app: &mut App) {
    let _font = app.lecture.then(|| pen.font(Font::Small));
    let own =
        app.session.info().help.iter().map(|(gesture, effect)| (gesture.as_str(), effect.as_str(), Color::ORANGE));
    if let Some(_table) = pen.ui.begin_table_with_flags("keys", 2, imgui::TableFlags::SIZING_FIXED_FIT) {
        for (gesture, effect, color) in own.chain(KEYS.iter().map(|&(keys, effect)| (keys, effect, Color::SKY))) {
            pen.ui.table_next_column();
            pen.ui.text_colored(pen.color(color), format!("{gesture}   "));
            pen.ui.table_next_column();
            pen.ui.text(effect);
        }
    }
    app.help_open &= !pen.button("Close", "");
}

/// Returns the dialog if it is to stay.
fn warning(pen: &Pen, app: &mut App, cause: String, then: Continuation) -> Option<Dialog> {
    let width = pen.px(480.0).min(0.85 * pen.ui.io().display_size[0]);
    pen.wrapped_to(
        width,
        &format!("They would be lost, since they are not autosaved: {cause}."),
        pen.color(Color::INK),
    );
    if pen.button("Save them…", "") {
        app.ask_to_save();
        return None;
    }
    pen.ui.same_line();
    if pen.button("Discard them", "") {
        let done = then(app);
        app.report(done);
        return None;
    }
    pen.ui.same_line();
    (!pen.button("Cancel", "")).then_some(Dialog::Unsaved { cause, then })
}
