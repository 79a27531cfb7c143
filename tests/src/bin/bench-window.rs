//! Frames a second of every scene at 1280x720, with its panels, and the cost of a paused window.
//!
//! Arguments such as `"solids drape --threads 1"` measure only those views.

use std::time::{Duration, Instant};

use anyhow::Result;
use tests::processes::usage;
use tests::test_dir::TestDir;
use tests::window::Window;
use xtask::judge::Judge;

const WATCHED: Duration = Duration::from_secs(4);

fn main() -> Result<()> {
    let dir = TestDir::default();
    println!("frames a second (target: at least 30; the window draws at most 62), and the share of real time kept");
    if std::env::args().len() > 1 {
        std::env::args().skip(1).for_each(|scene| frame_rate(&dir, &scene));
        return Ok(());
    }
    for homework in dir.kit.assignments()? {
        let outline = match homework.is_open() {
            true => xtask::project::outline(&homework, &homework.rules())?,
            false => Judge::of(&homework)?.outline()?,
        };
        for scene in outline.scenes {
            frame_rate(&dir, &format!("{} {}", homework.id, scene.id));
        }
    }
    frame_rate(&dir, "hw1 snow-cube --set count=10000");
    frame_rate(&dir, "hw4 volcano --set count=10000");

    let window = Window::open(&dir, "run hw6 keyframe --solution");
    std::thread::sleep(WATCHED);
    let before = usage(window.program.id()).processor_seconds;
    std::thread::sleep(5 * WATCHED);
    let share = (usage(window.program.id()).processor_seconds - before) / (5 * WATCHED).as_secs_f64();
    println!("a paused window, with its worker and the watcher: {:.1}% of a core (target: under 2%)", 100.0 * share);
    Ok(())
}

fn frame_rate(dir: &TestDir, scene: &str) {
    let id = scene.split(' ').next().unwrap_or_default();
    // A project has no solution, and no checks that run beside its window at first.
    let is_project = dir.kit.homework(id).is_ok_and(|homework| homework.is_open());
    let mut window = Window::open(dir, &format!("run {scene}{}", if is_project { "" } else { " --solution" }));
    window.until("the checks", |state| is_project || state["score"].is_number());
    if window.state()["playing"] == false {
        window.keys("space");
    }
    std::thread::sleep(WATCHED / 4);
    let (before, began) = (window.state(), Instant::now());
    std::thread::sleep(WATCHED);
    let (after, elapsed) = (window.state(), began.elapsed().as_secs_f64());
    let rate = |field: &str| (after[field].as_f64().unwrap_or(0.0) - before[field].as_f64().unwrap_or(0.0)) / elapsed;
    let kept = after["pace"].as_f64().map_or(String::new(), |pace| format!("{:.2}", rate("time") / pace));
    println!("{scene:<36}{:>5.0}{kept:>8}", rate("drawn"));
}
