//! The real window, under real clicks, drags and keys.

use serde_json::Value;
use tests::test_dir::{Ran, TestDir, beginning_with, edited};
use tests::window::Window;

const PENDULUM: &str = "single_pendulum.rs";

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(f64::NAN)
}

fn bob(state: &Value) -> [f64; 3] {
    [number(&state["readouts"]["x"]), number(&state["readouts"]["y"]), 0.0]
}

fn pause_at_start(window: &mut Window) -> Value {
    window.keys("space");
    window.until_is("playing", false);
    window.keys("r");
    window.until_is("frame", 0)
}

#[test]
fn the_timeline_the_camera_and_the_panels_answer() {
    let dir = TestDir::default();
    let mut window = Window::open(&dir, "run hw6 keyframe --solution --size 1000x600");
    let first = window.until_is("playing", false);
    assert_eq!(first["frame"], 0);
    window.keys("Right Right Right Left");
    window.until_is("frame", 2);
    window.click("End");
    window.click("Record");
    window.click("Numbered pictures");
    window.until("the recording", |state| state["toast"].as_str().is_some_and(|toast| toast.starts_with("Recorded")));
    assert_eq!(std::fs::read_dir(dir.path("captures/hw6-keyframe-1")).unwrap().count(), 3);
    window.click("End");
    let scrubbed = window.click_along("scrub", 0.5);
    assert!((number(&scrubbed["frame"]) / number(&scrubbed["end"]) - 0.5).abs() < 0.02);

    let camera = |state: &Value, part: &str| state["camera"][part].clone();
    let turned = window.drag([450.0, 100.0], [520.0, 130.0]);
    assert!(number(&camera(&turned, "azimuth")) < -0.3 && camera(&turned, "target") == camera(&first, "target"));
    window.xdotool("keydown shift+ctrl");
    assert_ne!(camera(&window.drag([450.0, 100.0], [500.0, 100.0]), "target"), camera(&first, "target"));
    let zoomed = window.xdotool("keyup shift+ctrl click 4");
    assert!(number(&camera(&zoomed, "distance")) < 40.0);
    assert_eq!(window.click("Reset")["camera"], zoomed["camera"]);

    window.click("signs");
    assert_eq!(window.click("as-written")["params"]["signs"], "as-written");
    assert_eq!((&window.keys("F1")["help"], &window.keys("Escape")["help"]), (&true.into(), &false.into()));
    window.click("Screenshot");
    let (shot, region) = (image::open(dir.path("captures/hw6-keyframe-1.png")).unwrap(), &window.state()["region"]);
    assert_eq!(region["width"], shot.width());
    window.click("scene");
    assert_eq!(window.click("Elastic figure")["scene"], "elastic");
    assert_eq!(window.quit(), Some(0));
}

#[test]
fn a_dragged_run_is_saved_and_replays_exactly() {
    let dir = TestDir::default();
    let mut window = Window::open(&dir, "run hw6 --solution --size 1000x600");
    let start = pause_at_start(&mut window);
    window.keys("Right Right");
    window.drag(window.pixel_of(bob(&start)), window.pixel_of([-2.0, 1.0, 0.0]));
    window.keys("Right Right Right");
    let end = window.until_is("frame", 5);
    assert!((bob(&end)[0] + 2.0).abs() < 0.2 && (bob(&end)[1] - 1.0).abs() < 0.2, "{end}");
    window.keys("ctrl+r");
    window.until_is("dialog", true);
    window.keys("Return");
    window.until_is("dialog", false);
    drop(window);
    let replay = "hw6 --replay captures/hw6-single-pendulum-1.run";
    assert_eq!(dir.run(&format!("trace {replay} --steps 5")).exits(0).column("x")[5], bob(&end)[0]);
    dir.run(&format!("render {replay} --size 160x90 --out frames")).exits(0);
    assert_eq!(std::fs::read_dir(dir.path("frames")).unwrap().count(), 6);
}

#[test]
#[ignore = "slow"]
fn slow_saves_swap_the_rules_and_no_fault_closes_the_window() {
    let (dir, solution) = (TestDir::default(), TestDir::default().solution("hw6"));
    dir.put("rules", &dir.skeleton("hw6"));
    let mut window = Window::open(&dir, "run hw6 --rules rules --set mass=2 --size 800x500");
    let fault_says = |window: &mut Window, phrase: &str| {
        window.until(phrase, |state| {
            state["fault"].as_str().is_some_and(|fault| fault.contains(phrase) && fault.contains("single_pendulum.rs:"))
        })
    };
    fault_says(&mut window, "`single-pendulum` is not written yet");
    dir.write("rules/single_pendulum.rs", &solution.0[PENDULUM]);
    window.until("the motion", |state| state["score"] == 20.0 && number(&state["frame"]) > 20.0);
    window.keys("space");
    let correct = window.until_is("playing", false);
    let moved = window.drag([420.0, 60.0], [400.0, 80.0]);

    let save = |sources: xtask::compile::Sources| dir.write("rules/single_pendulum.rs", &sources.0[PENDULUM]);
    save(edited(solution.clone(), PENDULUM, "dt * momentum /", "dt * bob.momentum /"));
    let wrong =
        window.until("the same frame", |state| number(&state["score"]) < 20.0 && state["frame"] == correct["frame"]);
    assert!(bob(&wrong) != bob(&correct) && wrong["camera"] == moved["camera"] && wrong["params"]["mass"] == "2");
    window.until_is("can_switch", true);
    window.keys("s");
    window.until("the solution's numbers", |state| state["solution"] == true && bob(state) == bob(&correct));
    window.keys("s");

    save(beginning_with(solution.clone(), PENDULUM, "single-pendulum", "let _ = 2 * dt;"));
    window.until("the error", |state| {
        state["errors"].as_str().is_some_and(|errors| errors.contains("2.0 * x")) && bob(state) == bob(&wrong)
    });
    assert!(window.messages().contains("2.0 * x"));
    for (code, phrase) in [
        ("assert!(dt < 0.0, \"oh dear\");", "oh dear"),
        ("let dt = dt * f64::NAN;", "NaN"),
        ("fn f(n: u64) -> u64 { std::hint::black_box(f(n + 1)) + 1 } f(0);", "overflowed the stack"),
        ("while std::hint::black_box(pendulum.mass == 2.0) {}", "endless loop"),
    ] {
        save(beginning_with(solution.clone(), PENDULUM, "single-pendulum", code));
        fault_says(&mut window, phrase);
    }
    save(solution);
    window.until("the first numbers again", |state| state["fault"].is_null() && bob(state) == bob(&correct));
    assert_eq!(window.quit(), Some(0));
}

#[test]
fn a_failed_check_opens_at_its_bad_step_beside_the_reference() {
    let dir = TestDir::default();
    dir.put("rules", &edited(dir.solution("hw6"), PENDULUM, "-pendulum.mass * pendulum.gravity", "-pendulum.gravity"));
    let report = dir.run("grade hw6 --rules rules --json").json();
    let failed = report["checks"].as_array().unwrap().iter().find(|check| check["status"] == "fail").unwrap();
    let mut window =
        Window::open(&dir, &format!("run hw6 --rules rules --size 800x500 --check {}", failed["id"].as_str().unwrap()));
    let state = window.until_is("seeking", false);
    assert!(state["scene"] == "check" && state["playing"] == false);
    let name = state["columns"][0].as_str().unwrap();
    assert!((number(&state["readouts"][name]) - number(&state["readouts"][format!("reference {name}")])).abs() > 1e-6);
}

#[test]
fn a_playlist_steps_forks_and_takes_a_new_bookmark() {
    let dir = TestDir::default();
    dir.write(
        "talk.playlist",
        "noether playlist 1\nbookmark Nothing yet\nrule single-pendulum=unwritten\n\
         bookmark Euler gains\nframe 300\npaused\nfork 100\n rule single-pendulum=explicit Euler\nfork\n set dt=0.005\n",
    );
    let mut window = Window::open(&dir, "run hw6 --playlist talk.playlist --size 1000x600");
    window.until("the unwritten rule", |state| state["caption"] == "Nothing yet" && state["fault"].is_string());
    window.keys("Next");
    let are_abreast = |state: &Value| (0..2).all(|fork| (number(&state["forks"][fork][0]) - 3.0).abs() < 1e-9);
    let forked = window.until("both forks", |state| state["frame"] == 300 && are_abreast(state));
    let total = forked["columns"].as_array().unwrap().iter().position(|name| name == "total").unwrap();
    let [euler, finer] = [0, 1].map(|fork| number(&forked["forks"][fork][1][total]));
    assert!(euler > 120.0 && (96.0..104.0).contains(&finer), "{forked}");

    window.keys("ctrl+b");
    window.until_is("dialog", true);
    window.xdotool("type Again");
    // The word goes to the system's clipboard, and comes back twice.
    window.keys("ctrl+a ctrl+x");
    window.keys("ctrl+v");
    window.keys("ctrl+v");
    window.keys("Return");
    window.until_is("dialog", false);
    let bookmarks = session::playlist::load(&dir.path("talk.playlist")).unwrap();
    assert_eq!(
        (bookmarks[2].caption.as_str(), bookmarks[2].frame, &bookmarks[2].forks),
        ("AgainAgain", 300, &bookmarks[1].forks)
    );
    window.keys("Prior Prior");
    window.until_is("caption", "Nothing yet");
    let bare = window.keys("F11 h");
    assert!(bare["lecture"] == true && bare["controls"]["Play"].is_null());
    assert_eq!(window.keys("ctrl+l")["lecture"], false);
}

#[test]
fn a_bundle_runs_after_it_is_moved_with_nothing_on_the_path() {
    let dir = TestDir::default();
    dir.run("bundle made --only hw5,hw6").exits(0);
    std::fs::rename(dir.path("made"), dir.path("démos here")).unwrap();
    let noether = |line: &str| {
        let mut command = dir.program(dir.path("démos here/noether"));
        command.args(line.split(' ')).env_clear();
        command
    };
    Ran::of(&mut noether("hw6 bunny --out a.png --size 160x90")).exits(0);
    dir.run("render hw6 bunny --solution --out b.png --size 160x90").exits(0);
    assert!(std::fs::read(dir.path("a.png")).unwrap() == std::fs::read(dir.path("b.png")).unwrap());
    assert!(!dir.read("démos here/hw6.playlist").contains(dir.kit.root.to_str().unwrap()));

    let mut window = Window::start(&dir, noether("hw5 --size 800x500"));
    window.click("homework");
    assert_eq!(window.click("hw6")["homework"], "hw6");
    window.keys("Next");
    window.until("a caption", |state| state["caption"] != "");
}
