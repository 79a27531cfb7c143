//! The imgui overlays. Lengths here are physical pixels; [`Pen::px`] converts a logical one.

mod controls;
mod dialogs;
mod layout;
mod lecture;
mod legends;
mod notices;
mod parameters;
mod plots;
mod readouts;
mod results;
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
pub use layout::Layout;
pub use theme::Theme;

#[derive(Default)]
pub struct Overlays {
    pub cursor: CursorIcon,
    /// Whether a control was in use during the last frame.
    pub acted: bool,
    /// Where each named control was drawn.
    controls: BTreeMap<String, [f32; 4]>,
    frames: u64,
}

impl Overlays {
    pub fn show(&mut self, ui: &Ui, app: &mut App, layout: &Layout, theme: Theme) {
        let pen = Pen { ui, theme, controls: RefCell::default() };
        notices::labels(&pen, app);
        legends::show(&pen, app);
        notices::show(&pen, app, layout.scene);
        pen.panel("caption", layout.caption, || notices::caption(&pen, app));
        pen.panel("controls", layout.left, || controls::show(&pen, app));
        pen.panel("results", layout.right, || results::show(&pen, app));
        pen.panel("timeline", layout.bottom, || timeline::show(&pen, app));
        dialogs::show(&pen, app);

        app.mouse.covered =
            app.help_open || app.dialog.is_some() || pen.controls.borrow().contains_key(widgets::OPEN_MENU);
        self.cursor =
            if app.picture_in(app.mouse.cell).hovered.is_some() { CursorIcon::Pointer } else { CursorIcon::Default };
        self.acted = ui.is_mouse_released(imgui::MouseButton::Left);
        self.controls = pen.controls.into_inner();
    }

    /// With `NOETHER_WINDOW_LOG` set, keeps the window's state in that file, for tests and benchmarks to follow.
    pub fn log(&mut self, app: &App) {
        let Some(path) = std::env::var_os("NOETHER_WINDOW_LOG") else { return };
        self.frames += 1;
        let (status, info) = (app.session.status(), app.session.info());
        let state = serde_json::json!({
            "drawn": self.frames, "scene": info.id, "frame": status.frame, "end": app.session.end(),
            "playing": app.playback.playing, "seeking": app.playback.target.is_some(), "speed": app.playback.speed,
            "readouts": status.columns.iter().zip(&status.readouts).collect::<BTreeMap<_, _>>(),
            "params": info.params.iter().map(|param| &param.name).zip(app.session.params().iter().map(ToString::to_string)).collect::<BTreeMap<_, _>>(),
            "camera": app.camera, "region": app.region.0, "controls": self.controls, "help": app.help_open,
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
    controls: RefCell<BTreeMap<String, [f32; 4]>>,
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
        self.controls.borrow_mut().insert(name.into(), [left, top, right, bottom]);
    }

    fn panel(&self, name: &str, rect: Rect, contents: impl FnOnce()) {
        if rect.width > 0 && rect.height > 0 {
            // The frame was cleared to the panels' colour, which costs a software renderer far less than painting them.
            let flags = WindowFlags::NO_BACKGROUND
                | WindowFlags::NO_TITLE_BAR
                | WindowFlags::NO_RESIZE
                | WindowFlags::NO_MOVE
                | WindowFlags::NO_BRING_TO_FRONT_ON_FOCUS;
            self.ui
                .window(name)
                .position(rect.corner(), Condition::Always)
                .size(rect.size(), Condition::Always)
                .flags(flags)
                .build(contents);
        }
    }
}
