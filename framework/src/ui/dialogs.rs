//! The help sheet, and the request for a path.

use std::path::Path;

use authoring::Color;
use imgui::{Condition, StyleColor, StyleVar, WindowFlags};

use super::Pen;
use super::theme::Font;
use crate::app::{App, KEYS};

pub fn show(pen: &Pen, app: &mut App) {
    if app.help_open {
        sheet(pen, "Keys", || help(pen, app));
    }
    if let Some(title) = app.dialog.as_ref().map(|dialog| dialog.title) {
        sheet(pen, title, || path_request(pen, app));
    }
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
            let font = pen.font(Font::Large);
            pen.ui.text(title);
            font.pop();
            contents();
        });
}

fn help(pen: &Pen, app: &mut App) {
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

fn path_request(pen: &Pen, app: &mut App) {
    let Some(mut dialog) = app.dialog.take() else { return };
    if pen.ui.is_window_appearing() {
        pen.ui.set_keyboard_focus_here();
    }
    let field = |name: &str, text: &mut String| {
        pen.ui.set_next_item_width(pen.px(440.0));
        let entered = pen
            .ui
            .input_text(format!("##{name}"), text)
            .hint(name)
            .enter_returns_true(true)
            .auto_select_all(true)
            .build();
        pen.name(name);
        entered
    };
    let entered =
        dialog.caption.as_mut().is_some_and(|caption| field("caption", caption)) | field("path", &mut dialog.path);
    if let Some(error) = &dialog.error {
        pen.wrapped(error, pen.color(Color::RED));
    }
    if (pen.button("OK", "") || entered) && !dialog.path.trim().is_empty() {
        match (dialog.action)(app, Path::new(dialog.path.trim()), dialog.caption.as_deref().unwrap_or_default().trim())
        {
            Ok(()) => return,
            Err(error) => dialog.error = Some(format!("{error:#}")),
        }
    }
    pen.ui.same_line();
    if !pen.button("Cancel", "") {
        app.dialog = Some(dialog);
    }
}
