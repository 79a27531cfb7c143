//! The keyboard. Keys that the window has no use for go to the scene.

use authoring::{Input, Key};

use super::{App, Chrome};

/// The help sheet.
pub const KEYS: &[(&str, &str)] = &[
    ("space", "play or pause"),
    ("← →", "step back or forward"),
    ("Home, End", "go to the beginning or the end"),
    ("r", "reset"),
    ("l", "loop"),
    ("+ −", "faster, slower"),
    ("s", "switch between your rules and the solution"),
    ("g", "show or hide the ghost of the correct run"),
    ("drag, shift+drag", "turn the view (in 2D, move it)"),
    ("right drag, shift+ctrl+drag", "move the view"),
    ("wheel, shift+alt+drag", "zoom"),
    ("c", "return the camera"),
    ("h, Tab", "hide or show all panels, or all but the plots"),
    ("F11, ctrl+l", "lecture mode"),
    ("f", "fork the run"),
    ("PageDown, PageUp", "next and previous bookmark"),
    ("b .", "blank the screen, until any key"),
    ("Esc", "close a menu, stop a recording, leave a case"),
    ("ctrl+b, ctrl+r", "add a bookmark, save the run"),
    ("ctrl+z, ctrl+y", "undo, redo"),
    ("ctrl+o, ctrl+s", "open, save"),
    ("F12", "screenshot"),
    ("F1, ?", "this sheet"),
    ("ctrl+q", "quit"),
];

impl App {
    fn toggle_chrome(&mut self, chrome: Chrome) {
        self.chrome = if self.chrome == chrome { Chrome::Panels } else { chrome };
    }

    /// `name` is as in [`Key::name`].
    pub fn key(&mut self, name: &str) {
        let modifiers = self.mouse.modifiers;
        if self.blank {
            self.blank = matches!(name, "shift" | "control" | "alt" | "super");
            return;
        }
        match (name, modifiers.ctrl) {
            // The menu sees the key too, and closes itself.
            ("escape", _) if self.mouse.has_open_menu => {}
            ("escape", _) if self.help_open || self.dialog.is_some() => (self.help_open, self.dialog) = (false, None),
            ("escape", _) if self.capture.is_some() || self.playback.target.is_some() => {
                self.stop_recording();
                (self.playback.target, self.playback.playing) = (None, false);
            }
            ("escape", _) if self.shows_a_case() => self.go_back(),
            ("space", _) => self.toggle_play(),
            ("arrowleft", _) => self.step(false),
            ("arrowright", _) => self.step(true),
            ("home", _) => self.seek(self.playback.begin),
            ("end", _) => self.seek(self.playback.end.unwrap_or(self.session.end())),
            ("r", false) => self.reset(),
            ("l", false) => self.playback.looping ^= true,
            ("+" | "=", false) => self.change_speed(1),
            ("-", false) => self.change_speed(-1),
            ("s", false) => self.switch_rules(),
            ("g", false) => self.ghost.visible ^= true,
            ("c", false) => self.camera = self.session.status().camera,
            ("h", false) => self.toggle_chrome(Chrome::Hidden),
            ("tab", false) if !modifiers.alt => self.toggle_chrome(Chrome::Plots),
            // macOS keeps F11 for itself.
            ("f11", _) | ("l", true) => self.lecture ^= true,
            ("f", false) => self.add_fork(),
            ("pagedown", _) => self.turn_page(true),
            ("pageup", _) => self.turn_page(false),
            ("b", true) => self.ask_to_bookmark(),
            ("r", true) => self.ask_to_save_run(),
            ("z", true) => self.undo(modifiers.shift),
            ("y", true) => self.undo(true),
            ("o", true) => self.ask_to_open(),
            ("s", true) => self.ask_to_save(),
            ("f12", _) => self.screenshot(),
            ("f1" | "?", _) => self.help_open ^= true,
            _ => {
                // A scene that has its own use for these keys keeps them.
                let is_used = self.input(Input::Key(Key { name: name.into(), modifiers }));
                self.blank = !is_used && matches!(name, "b" | ".");
            }
        }
    }
}
