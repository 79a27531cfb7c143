//! What a rule draws, plots and prints.

use authoring::draw::picture::{Batch, Picture, View};
use numerics::nalgebra::Vector2;
use session::{OpenOptions, Session};
use tests::test_dir::{TestDir, beginning_with};
use xtask::compile;

/// One line of each kind. Its arguments would end the program if grading evaluated them.
const IN_MIDPOINT: &str = r#"
    let n = 2;
    draw_arrow!("fall {n}", motion.position, -motion.velocity);
    draw_point!(&motion.position);
    draw_line!([0.0, 0.0], motion.position.xy());
    plot!("height", if motion.position.y > 1e9 { std::process::abort() } else { motion.position.y });
    if motion.position.y < 79.0 { plot!(n); }"#;

fn open(dir: &TestDir, homework: &str, opening: OpenOptions) -> Session {
    let build = compile::build(&dir.kit.homework(homework).unwrap(), &dir.path("rules")).unwrap();
    assert_eq!((build.findings.errors(), build.findings.warnings.as_str()), (None, ""));
    Session::open(&build.program, &opening, Default::default()).unwrap()
}

fn hw1(scene: &str, settings: &[&str]) -> (TestDir, Session) {
    let dir = TestDir::default();
    dir.put("rules", &beginning_with(dir.solution("hw1"), "integrators.rs", "midpoint", IN_MIDPOINT));
    let settings = settings.iter().map(ToString::to_string).collect();
    let session = open(&dir, "hw1", OpenOptions { scene: Some(scene.into()), settings, ..Default::default() });
    (dir, session)
}

fn picture(session: &mut Session) -> Picture {
    session.draw(&View::new(session.status().camera, Vector2::new(1000.0, 700.0)))
}

/// The line of the key for the figure or plot called `name`.
fn key(session: &mut Session, name: &str) -> Option<String> {
    let labels = picture(session).layers.into_iter().flat_map(|layer| layer.labels);
    labels.filter_map(|label| Some(label.text.strip_prefix(name)?.strip_prefix(": ")?.to_owned())).next()
}

fn plotted(session: &Session, name: &str, frame: u64) -> Option<f64> {
    let column = session.status().columns.iter().position(|column| column == name)?;
    session.history().between(frame, frame).next()?.values.get(column).copied()
}

#[test]
fn figures_and_plots_follow_the_timeline() {
    let (_dir, mut session) = hw1("galileo", &[]);
    session.checkpoint_every(11);
    // The step to frame 11 begins after one second. Coming back, that frame is restored rather than computed.
    for frame in [11, 30, 11] {
        session.seek(frame).unwrap();
    }
    assert_eq!(key(&mut session, "fall 2").unwrap(), "(0, 9.8, 0) from (0, 75.1, 0)");
    assert!((plotted(&session, "your height", 21).unwrap() - 60.4).abs() < 1e-9);
    assert_eq!([2, 11].map(|frame| plotted(&session, "your n", frame)), [None, Some(2.0)]);
    assert!(session.status().plots.iter().any(|plot| plot.series == ["your height"]));
    session.seek(0).unwrap();
    assert_eq!(key(&mut session, "fall 2"), None);
}

#[test]
fn a_crowd_is_sampled_and_its_plot_misses_nothing() {
    let (_dir, mut session) = hw1("snow-cube", &["count=100000"]);
    session.seek(1).unwrap();
    assert!(key(&mut session, "fall {n}").unwrap().contains(" of 100000 drawn"));
    assert!(key(&mut session, "height").unwrap().ends_with(" in 100000 calls"));
    assert!(plotted(&session, "least height", 1).unwrap() < plotted(&session, "greatest height", 1).unwrap());
    let layer = picture(&mut session).layers.remove(0);
    let segments = layer.batches.iter().map(|batch| if let Batch::Segments(all) = batch { all.len() } else { 0 });
    assert!((400..1100).contains(&segments.sum::<usize>()) && layer.labels.len() < 20);
}

#[test]
fn marks_and_traces_are_as_without_them() {
    let dir = TestDir::default();
    let trap = "plot!(std::process::abort() as f64); draw_point!([std::process::abort(), 0.0]);";
    dir.put("trapped", &beginning_with(dir.solution("hw1"), "gravity.rs", "gravity", trap));
    dir.run("grade hw1 --rules trapped").exits(0);
    dir.put("rules", &beginning_with(dir.solution("hw1"), "integrators.rs", "midpoint", IN_MIDPOINT));
    dir.put("plain", &dir.solution("hw1"));
    let trace = |rules| dir.run(&format!("trace hw1 galileo --steps 20 --every 3 --rules {rules}")).exits(0).out;
    assert_eq!(trace("rules"), trace("plain"));
}

#[test]
fn a_check_shows_the_figures_of_the_step_in_view() {
    let dir = TestDir::default();
    let line = "draw_arrow!(\"p\", bob.position, bob.momentum);";
    dir.put("rules", &beginning_with(dir.solution("hw6"), "single_pendulum.rs", "single-pendulum", line));
    let homework = dir.kit.homework("hw6").unwrap();
    let (judge, build) = (xtask::judge::Judge::of(&homework), compile::build(&homework, &dir.path("rules")));
    let case = xtask::commands::run::failing_case(&judge.unwrap(), &build.unwrap(), "single-pendulum/energy", &[]);
    let mut session = open(&dir, "hw6", case.as_ref().unwrap().opening.clone());
    session.seek(1).unwrap();
    let shown = key(&mut session, "p").unwrap();
    assert!(shown.starts_with("100 drawn, calls 101 to 200 of 2000"), "{shown}");
}

#[test]
fn a_cached_curve_keeps_its_figures_and_a_rule_that_only_draws_still_plots() {
    let dir = TestDir::default();
    dir.put("rules", &beginning_with(dir.solution("hw3"), "curves.rs", "bezier", "draw_point!(\"first\", keys[0]);"));
    let mut session = open(&dir, "hw3", OpenOptions::default());
    session.seek(9).unwrap();
    assert_eq!(key(&mut session, "first").unwrap(), "(0.5, 0)");

    dir.put("rules", &beginning_with(dir.solution("hw0"), "lists.rs", "nearest-cone", "plot!(\"x\", position.x);"));
    let mut session = open(&dir, "hw0", OpenOptions::default());
    session.seek(50).unwrap();
    picture(&mut session);
    session.seek(60).unwrap();
    assert!(plotted(&session, "your x", 50).is_some_and(|x| Some(x) == plotted(&session, "x", 50)));
}

#[cfg(target_os = "linux")]
#[test]
fn the_window_limits_printing_and_shows_one_step_whole() {
    let dir = TestDir::default();
    let flood = "for line in 0..500 { println!(\"{line} at {:.1}\", motion.position.y); }";
    dir.put("rules", &beginning_with(dir.solution("hw1"), "integrators.rs", "midpoint", flood));
    let mut window = tests::window::Window::open(&dir, "run hw1 galileo --rules rules --size 800x500");
    window.until("some steps", |state| state["frame"].as_u64() > Some(3));
    window.keys("Home");
    window.until_is("frame", 0);
    for (key, frame) in [("Right", 1), ("Right", 2), ("Right", 3), ("Left", 2)] {
        window.keys(key);
        window.until_is("frame", frame);
    }
    window.quit();
    let messages = dir.read("window.txt");
    let (playing, stepping) = messages.split_once("[frame 1]\n").expect(&messages);
    assert!(playing.contains("lines were dropped") && !playing.contains("499 at"), "{playing}");
    let lines = |step: &str| step.lines().filter(|line| line.contains(" at ")).count();
    assert_eq!(stepping.split("[frame ").map(lines).collect::<Vec<_>>(), [500; 4]);
}
