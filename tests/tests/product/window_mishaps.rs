//! What the real window does and says when code hangs, forks multiply, and two windows share a file.

use tests::test_dir::{TestDir, edited};
use tests::window::Window;

#[test]
#[ignore = "slow"]
fn slow_a_project_that_hangs_while_drawing_is_paused_until_something_changes() {
    let dir = TestDir::default();
    let drawing = |statement: &str| {
        let named = edited(dir.skeleton("project"), "string.rs", "draw(&self, _:", "draw(&self, cx:");
        dir.put("mine/src", &edited(named, "string.rs", "canvas.grid();", statement));
    };
    drawing("let _ = tension;");
    let mut window = Window::open(&dir, "run project --rules mine/src --size 800x500");
    window.until_shown("banner", "Your code does not compile: The example runs");

    drawing("while cx.frame > 25 && cx.params.damping == 0.0 { std::hint::black_box(1); }");
    let hung = window.until("the loop", |state| !state["fault"].is_null());
    window.until_shown("banner", &format!("after 3 s in `draw`, at frame {}; is there an endless", hung["frame"]));
    let later = window.keys("F1 Escape");
    assert!(later["playing"] == false && later["frame"] == hung["frame"], "{later}");
    assert!(window.click("damping")["fault"].is_null());

    drawing("let _ = tension;");
    window.until_shown("banner", "The last good build is still running");
    assert_eq!(window.quit(), Some(0));
}

#[test]
fn a_folder_that_goes_missing_is_not_called_a_compile_error() {
    let dir = TestDir::default();
    dir.put("rules", &dir.skeleton("hw0"));
    let mut window = Window::open(&dir, "run hw0 --rules rules --size 800x500");
    window.until("the first marks", |state| !state["score"].is_null());
    std::fs::rename(dir.path("rules"), dir.path("moved")).unwrap();
    assert!(!window.until_shown("banner", "Not checked").contains("do not compile"));
    dir.put("rules", &dir.solution("hw0"));
    window.until_is("score", 100.0);
}

#[test]
fn a_new_fork_leaves_the_others_as_they_are_and_a_clip_has_its_caption_and_plots() {
    let dir = TestDir::default();
    let bookmark = "bookmark Euler\nframe 200\npaused\nfork 0\n rule single-pendulum=explicit Euler\n";
    dir.write("talk.playlist", format!("noether playlist 1\n{bookmark}"));
    let mut window = Window::open(&dir, "run hw6 --playlist talk.playlist --size 1000x600");
    let has_arrived =
        |state: &serde_json::Value, fork: usize| state["frame"] == 200 && state["forks"][fork][0] == state["time"];
    let before = window.until("the bookmark", |state| has_arrived(state, 0));
    window.keys("f");
    let after = window.until("the new fork", |state| has_arrived(state, 1));
    assert!(after["forks"][0] == before["forks"][0] && after["forks"][0] != after["forks"][1], "{after}");
    window.until_shown("run 2", "fork 2: correct");

    window.keys("Home Right");
    window.until_is("frame", 1);
    let region = window.click("End")["region"].clone();
    window.click("Record");
    window.click("Numbered pictures");
    window.until_shown("toast", "Recorded");
    let clip = image::open(dir.path("captures/hw6-single-pendulum-1/single-pendulum0001.png")).unwrap();
    let [x, y, height] = ["x", "y", "height"].map(|part| region[part].as_u64().unwrap() as u32);
    assert_eq!((clip.width(), clip.height()), (1000 - x, y + height));
}

#[test]
fn a_save_says_when_the_file_had_changed() {
    let dir = TestDir::default();
    let bridge = base::text::read(&dir.kit.root.join("assets/toys/bridge.toy")).unwrap();
    dir.write("my.toy", &bridge);
    let mut window = Window::open(&dir, "run hw2 tinkertoy my.toy --solution --size 800x500");
    let mut save = || {
        window.keys("ctrl+s");
        window.keys("Return");
        window.until_is("dialog", false)["toast"].as_str().unwrap().to_owned()
    };
    assert_eq!(save(), "Saved my.toy.");
    let theirs = bridge + "\n\n";
    dir.write("my.toy", &theirs);
    assert!(save().contains("had changed it, and that version is in .replaced"));
    assert_eq!(dir.read(".replaced/my-2.toy"), theirs);
    assert_eq!(save(), "Saved my.toy.");
}

#[test]
fn the_note_on_the_ghost_leaves_a_legend_clear() {
    let dir = TestDir::default();
    let mut window = Window::open(&dir, "run fluids cavity --solution --set reynolds=400 --size 1100x650");
    window.click("Ghost");
    window.until_shown("run 0", "No ghost");
    assert!(window.keys("space")["boxes"]["legend"].is_object());
    window.assert_nothing_overlaps();
}
