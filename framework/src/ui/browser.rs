//! The sheet that asks for a path, with the folder's files to click on.

use authoring::Color;
use imgui::{ListClipper, MouseButton, SelectableFlags, StyleColor};

use super::Pen;
use crate::app::{App, PathRequest};
use crate::paths;

/// Returns whether the request is over.
pub fn show(pen: &Pen, app: &mut App, request: &mut PathRequest) -> bool {
    let screen = pen.ui.io().display_size;
    let width = pen.px(520.0).min(0.85 * screen[0]);
    if pen.ui.is_window_appearing() {
        pen.ui.set_keyboard_focus_here();
    }
    let field = |name: &str, text: &mut String| {
        pen.ui.set_next_item_width(width);
        let field = pen.ui.input_text(format!("##{name}"), text).hint(name);
        let entered = field.enter_returns_true(true).auto_select_all(true).build();
        pen.name(name);
        entered
    };
    let mut is_accepted =
        request.caption.as_mut().is_some_and(|caption| field("caption", caption)) | field("path", &mut request.path);

    let folder = request.parts().0;
    let places = [
        ("Up", "The folder above.", Some(paths::above(&folder))),
        ("Start", "The folder that you started in.", Some(".".into())),
        ("Home", "Your home folder, ~", std::env::home_dir()),
    ];
    for (label, tip, place) in places {
        if let Some(place) = place {
            if pen.button(label, tip) {
                request.go_to(&place);
            }
            pen.ui.same_line();
        }
    }
    pen.ui.checkbox("All files", &mut request.lists_all_files);
    pen.name("All files");
    request.refresh();
    is_accepted |= listing(pen, request, [width, pen.px(230.0).min(0.33 * screen[1])]);
    let (whole, faint) = (paths::whole(&folder), pen.ui.style_color(StyleColor::TextDisabled));
    pen.wrapped_to(width, &format!("In {}", whole.display()), faint);
    if let Some(error) = &request.error {
        pen.wrapped_to(width, error, pen.color(Color::RED));
    }

    is_accepted |= pen.button("OK", "");
    pen.ui.same_line();
    pen.button("Cancel", "") || is_accepted && request.accept(app)
}

/// Returns whether a file was clicked twice.
fn listing(pen: &Pen, request: &mut PathRequest, size: [f32; 2]) -> bool {
    let mut picked = None;
    // Each folder has a list of its own, so that a new one starts at its top.
    pen.ui.child_window(request.parts().0.to_string_lossy()).size(size).border(true).build(|| {
        if let Some(remark) = &request.listing.remark {
            pen.note(remark);
        }
        let names = &request.listing.names;
        for name in ListClipper::new(names.len() as i32).begin(pen.ui).iter().map(|index| &names[index as usize]) {
            let is_folder = name.ends_with('/');
            // The name is drawn apart from the row, since imgui would cut it at any `##`.
            let (corner, row) = (pen.ui.cursor_screen_pos(), pen.ui.selectable_config(format!("##{name}")));
            let flags = if is_folder { SelectableFlags::empty() } else { SelectableFlags::ALLOW_DOUBLE_CLICK };
            if row.selected(name == request.parts().1).flags(flags).build() {
                picked = Some((name.clone(), !is_folder && pen.ui.is_mouse_double_clicked(MouseButton::Left)));
            }
            pen.name(name);
            let color = pen.color(if is_folder { Color::SKY } else { Color::INK });
            pen.ui.get_window_draw_list().add_text(corner, color, name);
        }
    });
    let Some((name, is_double)) = picked else { return false };
    // The first click of two may have entered a folder, and the second then lands on a file that nobody chose.
    let was_chosen = name == request.parts().1;
    request.pick(&name);
    is_double && was_chosen
}
