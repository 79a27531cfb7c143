//! A real window on a display of its own, worked with xdotool and followed through `NOETHER_WINDOW_LOG`.

use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::rc::Rc;
use std::time::{Duration, Instant};

use numerics::nalgebra::Vector2;
use serde_json::Value;

use crate::display::Display;
use crate::test_dir::TestDir;

/// This ends a test that would otherwise wait for ever. Nothing is timed by it.
const PATIENCE: Duration = Duration::from_secs(900);

pub struct Window {
    pub program: Child,
    display: Rc<Display>,
    log: PathBuf,
    messages: PathBuf,
}

impl Window {
    pub fn open(dir: &TestDir, line: &str) -> Self {
        Self::start(dir, dir.command(line))
    }

    pub fn start(dir: &TestDir, command: Command) -> Self {
        Self::start_on(Rc::default(), dir, command)
    }

    pub fn start_on(display: Rc<Display>, dir: &TestDir, mut command: Command) -> Self {
        command.env("DISPLAY", &display.name);
        let mut window = Self::follow(display, dir, command);
        window.xdotool("mousemove 640 300 search --onlyvisible --name : windowfocus --sync");
        window
    }

    /// Starts a program that finds its own way to the `display`, and waits for its first picture.
    pub fn follow(display: Rc<Display>, dir: &TestDir, mut command: Command) -> Self {
        let (log, messages) = (dir.path("window.json"), dir.path("window.txt"));
        let _ = std::fs::remove_file(&log);
        command.env("NOETHER_WINDOW_LOG", &log).stdout(Stdio::null());
        let program = command.stderr(std::fs::File::create(&messages).expect("a file")).spawn();
        let mut window = Self { program: program.expect("the program starts"), display, log, messages };
        window.until("the first picture", |_| true);
        window
    }

    pub fn state(&self) -> Value {
        std::fs::read(&self.log).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }

    /// What the program has written to standard error.
    pub fn messages(&self) -> String {
        base::text::read(&self.messages).unwrap_or_default()
    }

    /// Waits for a state in which `holds`, and returns it.
    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        let began = Instant::now();
        loop {
            let state = self.state();
            if !state.is_null() && holds(&state) {
                return state;
            }
            let is_running = matches!(self.program.try_wait(), Ok(None));
            assert!(
                is_running && began.elapsed() < PATIENCE,
                "waited in vain for {what}:\n{state}\n{}",
                self.messages()
            );
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    /// Waits for one field of the state.
    #[track_caller]
    pub fn until_is(&mut self, field: &str, value: impl Into<Value>) -> Value {
        let value = value.into();
        self.until(&format!("{field} to be {value}"), |state| state[field] == value)
    }

    /// Arguments are split at spaces. Returns once the window has drawn what they did.
    #[track_caller]
    pub fn xdotool(&mut self, line: &str) -> Value {
        let status = self.display.program("xdotool").args(line.split(' ')).status();
        assert!(status.expect("xdotool starts").success(), "xdotool {line}");
        // A movement of the mouse is always drawn, and comes after everything that was sent before it.
        for nudge in ["1", "-1"] {
            let drawn = self.state()["drawn"].as_u64().unwrap_or(0);
            let mut command = self.display.program("xdotool");
            command.args(["mousemove_relative", "--", nudge, "0"]).status().expect("xdotool starts");
            self.until("a new picture", |state| state["drawn"].as_u64() > Some(drawn + 1));
        }
        self.state()
    }

    #[track_caller]
    pub fn keys(&mut self, keys: &str) -> Value {
        self.xdotool(&format!("key {keys}"))
    }

    /// Clicks a named control, at a `share` of its width.
    #[track_caller]
    pub fn click_along(&mut self, control: &str, share: f64) -> Value {
        let state = self.until(control, |state| state["controls"][control].is_array());
        let [left, top, right, bottom] =
            serde_json::from_value::<[f64; 4]>(state["controls"][control].clone()).expect("a box");
        self.xdotool(&format!("mousemove {:.0} {:.0}", left + share * (right - left), (top + bottom) / 2.0));
        self.xdotool("mousedown 1");
        self.xdotool("mouseup 1")
    }

    #[track_caller]
    pub fn click(&mut self, control: &str) -> Value {
        self.click_along(control, 0.3)
    }

    #[track_caller]
    pub fn drag(&mut self, from: [f64; 2], to: [f64; 2]) -> Value {
        self.xdotool(&format!("mousemove {:.0} {:.0}", from[0], from[1]));
        self.xdotool("mousedown 1");
        self.xdotool(&format!("mousemove {:.0} {:.0}", to[0], to[1]));
        self.xdotool("mouseup 1")
    }

    /// Waits until a panel or a card shows a `phrase`, however its lines are broken. Returns all that it shows.
    #[track_caller]
    pub fn until_shown(&mut self, place: &str, phrase: &str) -> String {
        let text = |state: &Value| state["boxes"][place]["text"].as_str().unwrap_or_default().to_owned();
        let is_shown = |state: &Value| text(state).split_whitespace().collect::<Vec<_>>().join(" ").contains(phrase);
        text(&self.until(&format!("`{phrase}` in {place}"), |state| is_shown(state) && state["settled"] == true))
    }

    /// Requires that no panel or card lies over another, and that no panel lies over the scene.
    #[track_caller]
    pub fn assert_nothing_overlaps(&mut self) {
        let state = self.until_is("settled", true);
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|part| state["region"][part].as_f64().unwrap());
        let place = |about: &Value| serde_json::from_value::<[f64; 4]>(about["place"].clone()).expect("a box");
        let overlap = |a: [f64; 4], b: [f64; 4]| a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
        let boxes = state["boxes"].as_object().expect("the boxes");
        for (name, about) in boxes {
            let is_card = name == "toast" || name == "legend" || name.starts_with("run ");
            assert_eq!(overlap(place(about), [x, y, x + width, y + height]), is_card, "{name}: {state}");
            for (other, beside) in boxes.iter().filter(|(other, _)| *other != name) {
                assert!(!overlap(place(about), place(beside)), "{name} lies over {other}: {state}");
            }
        }
    }

    /// Where a point of the scene is on the screen.
    pub fn pixel_of(&self, point: [f64; 3]) -> [f64; 2] {
        let state = self.state();
        let camera: authoring::Camera = serde_json::from_value(state["camera"].clone()).expect("a camera");
        let [x, y, width, height] =
            ["x", "y", "width", "height"].map(|part| state["region"][part].as_f64().expect("a region"));
        // The viewer draws back in a narrow view.
        let camera = authoring::Camera { distance: camera.distance * (height / width).max(1.0), ..camera };
        (camera.project(point.into(), Vector2::new(width, height)).expect("it is in view") + Vector2::new(x, y)).into()
    }

    /// Quits from the keyboard, and returns the exit status.
    pub fn quit(mut self) -> Option<i32> {
        self.display.program("xdotool").args(["key", "ctrl+q"]).status().expect("xdotool starts");
        let began = Instant::now();
        while matches!(self.program.try_wait(), Ok(None)) && began.elapsed() < PATIENCE {
            std::thread::sleep(Duration::from_millis(10));
        }
        self.program.try_wait().ok()??.code()
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        let _ = self.program.kill();
        let _ = self.program.wait();
    }
}
