//! The real window as a lecturer uses it, on a projector's small screen.

use std::rc::Rc;

use serde_json::Value;
use tests::display::Display;
use tests::test_dir::TestDir;
use tests::window::Window;

fn width(state: &Value) -> f64 {
    state["region"]["width"].as_f64().unwrap()
}

fn middle_of(state: &Value, control: &str) -> [f64; 2] {
    let [left, top, right, bottom]: [f64; 4] = serde_json::from_value(state["controls"][control].clone()).unwrap();
    [left.midpoint(right), top.midpoint(bottom)]
}

#[test]
fn the_window_fits_folds_blanks_and_records() {
    let dir = TestDir::default();
    dir.write(
        "talk.playlist",
        "noether playlist 1\nbookmark Faults\nframe 4\npaused\nfork 2\n rule single-pendulum=unwritten\nfork\nfork\n \
         rule single-pendulum=unwritten\n",
    );
    let display = Rc::new(Display::of_size("900x600"));
    let mut window = Window::start_on(display, &dir, dir.command("run hw6 --playlist talk.playlist"));
    window.until_shown("run 3", "Stopped:");
    let first = window.keys("Next");
    assert!(first["boxes"]["timeline"]["place"][3].as_f64() < Some(570.0), "{first}");
    window.until_shown("toast", "last bookmark");
    window.assert_nothing_overlaps();

    window.click("fork 1 change");
    let menu = window.until_is("searching", false);
    let offered = menu["controls"].as_object().unwrap().keys().filter(|name| name.starts_with("rule: "));
    assert_eq!(Vec::from_iter(offered), ["rule: single-pendulum"]);
    assert!(window.keys("Escape")["controls"]["open menu"].is_null());
    assert_eq!((&window.keys("b")["blank"], &window.keys("period")["blank"]), (&true.into(), &false.into()));

    let [x, y] = middle_of(&first, "right handle");
    let resized = window.drag([x, y], [x + 60.0, y]);
    assert!((width(&resized) - width(&first) - 60.0).abs() < 3.0, "{resized}");
    assert!(width(&window.click("left handle")) > width(&resized) + 200.0);

    window.click("Record");
    window.click("GIF");
    window.until_shown("toast", "Recorded");
    assert!(std::fs::read(dir.path("captures/hw6-single-pendulum-1.gif")).unwrap().ends_with(b";"));
    window.keys("ctrl+r");
    window.keys("Return");
    window.until_is("dialog", false);
    let run = session::Recording::load(&dir.path("captures/hw6-single-pendulum-1.run")).unwrap();
    assert_eq!(run.forks().map(|forks| (forks.frame, forks.variations.len())), Some((2, 3)));

    let asked = window.keys("space ctrl+b");
    window.xdotool("type Here");
    assert!(window.state()["frame"] == asked["frame"] && asked["playing"] == true);
    window.keys("Return");
    window.until_is("dialog", false);
    assert_eq!(asked["frame"], session::playlist::load(&dir.path("talk.playlist")).unwrap()[1].frame);
    let lecture = window.keys("ctrl+l");
    assert!(width(&lecture) > 0.7 * lecture["boxes"]["timeline"]["place"][2].as_f64().unwrap(), "{lecture}");
}

#[test]
fn a_bookmark_opens_as_prepared_and_no_edit_is_lost_unasked() {
    let dir = TestDir::default();
    let bridge = base::text::read(&dir.kit.root.join("assets/toys/bridge.toy")).unwrap();
    dir.write("state/autosave/hw2-tinkertoy.toy", &bridge);
    dir.write("toys/bridge.toy", &bridge);
    dir.write("talk.playlist", "noether playlist 1\nbookmark Toy\nscene tinkertoy\npaused\nbookmark Bead\npaused\n");
    let mut command = dir.command("run hw2 --playlist talk.playlist --size 800x500");
    // The kit's own tools are found from the real home folder.
    for (variable, folder) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
        command.env(variable, std::env::var_os(variable).unwrap_or(std::env::home_dir().unwrap().join(folder).into()));
    }
    command.env("HOME", dir.path("home"));
    let mut window = Window::start(&dir, command);
    assert!(window.until_is("caption", "Toy")["unsaved"] == false);
    assert_eq!(dir.read("state/autosave/hw2-tinkertoy.toy"), bridge);

    std::fs::remove_dir_all(dir.path("state/autosave")).unwrap();
    dir.write("state/autosave", "a file where the folder should be");
    window.click("preset");
    window.click("engine");
    window.until_shown("banner", "Not autosaved");
    for key in ["Next", "ctrl+q"] {
        window.keys(key);
        window.until_shown("sheet", "They would be lost");
        assert_eq!(window.keys("Escape")["caption"], "Toy");
    }
    window.keys("ctrl+s");
    window.xdotool("type ~/t");
    window.keys("Return");
    window.until_is("unsaved", false);
    assert!(dir.path("home/t.toy").exists() && !dir.path("~").exists());

    // The bead takes no files, so the toy opens in the scene that does.
    window.keys("Next ctrl+o");
    for control in ["toys/", "bridge.toy", "OK"] {
        window.click(control);
    }
    window.until("the toy", |state| state["scene"] == "tinkertoy" && state["dialog"] == false);
    assert_eq!(window.quit(), Some(0));
}
