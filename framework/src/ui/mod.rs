//! The imgui overlays. Lengths here are physical pixels; [`Pen::px`] converts a logical one.

mod banner;
mod browser;
mod cards;
mod checks;
mod controls;
mod dialogs;
mod fonts;
mod labels;
mod layout;
mod lecture;
mod legends;
mod message;
mod parameters;
mod plots;
mod polyline;
mod readouts;
mod results;
mod text;
mod theme;
mod timeline;
mod widgets;

use std::cell::RefCell;
use std::collections::BTreeMap;

use authoring::Color;
use imgui::{Condition, Ui, WindowFlags};
use winit::window::CursorIcon;

use crate::app::App;
use crate::gl::Rect;
use layout::{Layout, Panels};
pub use theme::{PROJECTOR, Theme};

#[derive(Default)]
pub struct Overlays {
    pub cursor: CursorIcon,
    /// Whether a control was in use during the last frame.
    pub acted: bool,
    /// Whether everything lies where it did in the frame before, so that another frame would look the same.
    pub is_settled: bool,
    pub panels: Panels,
    drawn: Drawn,
    frames: u64,
}

/// What a frame showed, and where. A place is its left, top, right and bottom.
#[derive(Default)]
struct Drawn {
    controls: BTreeMap<String, [f32; 4]>,
    /// Each panel and card, with its place and the messages in it.
    boxes: Vec<(String, [f32; 4], String)>,
}

impl Overlays {
    pub fn show(&mut self, ui: &Ui, app: &mut App, layout: &Layout, theme: Theme) {
        let (pen, panels) = (Pen { ui, theme, drawn: RefCell::default() }, &mut self.panels);
        labels::labels(&pen, app);
        let legend_edge = legends::show(&pen, app);
        cards::show(&pen, app, legend_edge);
        // A dialog is about the scene as it stands, so nothing behind it may change that.
        let disabled = ui.begin_disabled(app.dialog.is_some());
        // Some lines must not be wrapped, and so may have to be scrolled sideways. Nothing scrolls in a film.
        let (tall, wide) = if app.is_filming() {
            (WindowFlags::NO_SCROLLBAR, WindowFlags::NO_SCROLLBAR)
        } else {
            (WindowFlags::empty(), WindowFlags::HORIZONTAL_SCROLLBAR)
        };
        pen.panel_with(tall, "caption", layout.caption, || labels::caption(&pen, app));
        panels.banner_height = pen.panel_with(wide, "banner", layout.banner, || banner::show(&pen, app));
        panels.message_height = pen.panel_with(wide, "message", layout.message, || message::show(&pen, app));
        pen.panel("controls", layout.sides[0], || controls::show(&pen, app));
        pen.panel_with(tall, "results", layout.sides[1], || results::show(&pen, app));
        panels.bottom_height = pen.panel("timeline", layout.bottom, || timeline::show(&pen, app));
        let is_on_handle = [0, 1].map(|index| panels.handle(&pen, index, layout.handles[index])).contains(&true);
        if std::mem::take(&mut app.forks.is_new) {
            panels.unfold_controls(theme);
        }
        disabled.end();
        dialogs::show(&pen, app);

        let drawn = pen.drawn.into_inner();
        app.mouse.has_open_menu = drawn.controls.contains_key(widgets::OPEN_MENU);
        app.mouse.covered = app.help_open || app.dialog.is_some() || app.mouse.has_open_menu;
        self.cursor = match app.picture_in(app.mouse.cell).hovered {
            _ if is_on_handle => CursorIcon::ColResize,
            Some(_) => CursorIcon::Pointer,
            None => CursorIcon::Default,
        };
        self.acted = ui.is_mouse_released(imgui::MouseButton::Left);
        let places = |drawn: &Drawn| drawn.boxes.iter().map(|(_, place, _)| *place).collect::<Vec<_>>();
        self.is_settled = drawn.controls == self.drawn.controls && places(&drawn) == places(&self.drawn);
        self.drawn = drawn;
    }

    pub fn show_nothing(&mut self) {
        (self.acted, self.is_settled, self.drawn) = (false, true, Drawn::default());
    }

    /// With `NOETHER_WINDOW_LOG` set, keeps the window's state in that file, for tests and benchmarks to follow.
    pub fn log(&mut self, app: &App) {
        let Some(path) = std::env::var_os("NOETHER_WINDOW_LOG") else { return };
        self.frames += 1;
        let (status, info) = (app.session.status(), app.session.info());
        let boxes = self.drawn.boxes.iter();
        let boxes = boxes.map(|(name, place, text)| (name, serde_json::json!({"place": place, "text": text})));
        let state = serde_json::json!({
            "drawn": self.frames, "scene": info.id, "frame": status.frame, "end": app.session.end(),
            "playing": app.playback.playing, "seeking": app.playback.target.is_some(), "speed": app.playback.speed,
            "readouts": status.columns.iter().zip(&status.readouts).collect::<BTreeMap<_, _>>(),
            "params": info.params.iter().map(|param| &param.name).zip(app.session.params().iter().map(ToString::to_string)).collect::<BTreeMap<_, _>>(),
            "camera": app.camera, "region": app.region.0, "controls": self.drawn.controls, "help": app.help_open,
            "boxes": boxes.collect::<BTreeMap<_, _>>(), "blank": app.blank, "settled": self.is_settled,
            "searching": app.forks.is_searching(),
            "fault": app.fault().map(ToString::to_string), "toast": app.toast().map(|(message, _)| message),
            "solution": app.rules.is_solution, "can_switch": app.rules.can_switch(), "reloads": app.rules.reloads,
            "errors": app.rules.errors, "score": app.rules.report.as_ref().map(|report| report.score),
            "ghost": app.ghost.pose(&app.session), "unsaved": app.session.has_unsaved_edits(),
            "homework": app.name, "lecture": app.lecture, "caption": app.caption, "dialog": app.dialog.is_some(),
            "swaps": app.session.swaps().iter().map(ToString::to_string).collect::<Vec<_>>(),
            "forks": app.forks.runs.iter().map(|run| run.fork.session.status()).map(|status| (status.time, &status.readouts)).collect::<Vec<_>>(),
            "columns": status.columns, "time": status.time, "pace": (!status.timing.is_animation).then_some(status.timing.pace),
        });
        let _ = base::file::write_whole(path.as_ref(), state.to_string());
    }
}

/// imgui, with the theme at hand.
struct Pen<'a> {
    ui: &'a Ui,
    theme: Theme,
    drawn: RefCell<Drawn>,
}

impl Pen<'_> {
    fn px(&self, logical: f32) -> f32 {
        self.theme.px(logical)
    }

    fn color(&self, color: Color) -> [f32; 4] {
        self.theme.color(color)
    }

    /// Notes where the last control was drawn.
    fn name(&self, name: &str) {
        let ([left, top], [right, bottom]) = (self.ui.item_rect_min(), self.ui.item_rect_max());
        self.drawn.borrow_mut().controls.insert(name.into(), [left, top, right, bottom]);
    }

    fn note_box(&self, name: &str, [left, top]: [f32; 2], [right, bottom]: [f32; 2]) {
        self.drawn.borrow_mut().boxes.push((name.into(), [left, top, right, bottom], String::new()));
    }

    /// Notes a message as part of the last box.
    fn note_text(&self, text: &str) {
        if let Some((.., messages)) = self.drawn.borrow_mut().boxes.last_mut() {
            messages.extend([text, "\n"]);
        }
    }

    /// Returns the height that the contents need.
    fn panel(&self, name: &str, rect: Rect, contents: impl FnOnce()) -> u32 {
        self.panel_with(WindowFlags::empty(), name, rect, contents)
    }

    fn panel_with(&self, flags: WindowFlags, name: &str, rect: Rect, contents: impl FnOnce()) -> u32 {
        if rect.width == 0 || rect.height == 0 {
            return 0;
        }
        // The frame was cleared to the panels' colour, which costs a software renderer far less than painting them.
        let flags = flags
            | WindowFlags::NO_BACKGROUND
            | WindowFlags::NO_TITLE_BAR
            | WindowFlags::NO_RESIZE
            | WindowFlags::NO_MOVE
            | WindowFlags::NO_FOCUS_ON_APPEARING
            | WindowFlags::NO_BRING_TO_FRONT_ON_FOCUS;
        let (ui, [left, top], [width, height]) = (self.ui, rect.corner(), rect.size());
        self.note_box(name, [left, top], [left + width, top + height]);
        let window = ui.window(name).position([left, top], Condition::Always).size([width, height], Condition::Always);
        let needed = window.flags(flags).build(|| {
            contents();
            let style = ui.clone_style();
            let scrollbar = if ui.scroll_max_x() > 0.0 { style.scrollbar_size } else { 0.0 };
            ui.cursor_pos()[1] - style.item_spacing[1] + style.window_padding[1] + scrollbar
        });
        needed.map_or(0, |needed| needed.ceil() as u32)
    }
}
