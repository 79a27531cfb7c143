//! The Windows build of the whole kit, `xtask` included, under Wine.

mod machine;
#[allow(dead_code, reason = "it is a program of its own, and is listed here so that it is linted")]
mod stand_in;

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use machine::{Machine, TARGET};
use tests::test_dir::{Ran, beginning_with, edited};

const PENDULUM: &str = "single_pendulum.rs";

#[test]
fn every_solution_scores_full_marks_as_a_students_work() {
    let machine = Machine::start();
    for homework in machine.dir.kit.homeworks().unwrap() {
        machine.dir.put(&homework.id, &machine.dir.solution(&homework.id));
        let report = machine.run(&format!("grade {0} --rules {0} --json", homework.id)).exits(0).json();
        assert_eq!((&report["score"], &report["extra_credit"]), (&report["max_score"], &report["max_extra_credit"]));
    }
}

#[test]
fn a_rule_that_panics_loops_or_overflows_costs_only_its_own_points() {
    let machine = Machine::start();
    let mut sources = machine.dir.solution("hw6");
    for (file, rule, code) in [
        ("keyframe.rs", "keyframe-segment", "std::hint::black_box(key_frames[99]);"),
        ("keyframe.rs", "model-matrix", "while std::hint::black_box(true) {}"),
        ("keyframe.rs", "catmull-rom", "fn f(n: u64) -> u64 { std::hint::black_box(f(n + 1)) + 1 } f(0);"),
        ("elastic.rs", "elastic", "let _ = 2 * dt;"),
    ] {
        sources = beginning_with(sources, file, rule, code);
    }
    machine.dir.put("rules", &sources);
    let ran = machine.run("grade hw6 --rules rules --json").exits(1);
    let report =
        ran.says("index out of bounds").says("endless loop").says("overflowed the stack").says("2.0 * x").json();
    let failed = report["checks"].as_array().unwrap().iter().filter(|check| check["status"] != "pass");
    let mut rules: Vec<_> = failed.map(|check| check["rule"].as_str().unwrap()).collect();
    rules.dedup();
    assert_eq!(rules, ["elastic", "keyframe-segment", "catmull-rom", "model-matrix"]);
}

#[test]
fn the_window_plays_swaps_its_worker_and_saves_a_run() {
    let machine = Machine::start();
    let (dir, solution) = (&machine.dir, machine.dir.solution("hw6"));
    dir.put("rules", &solution);
    let mut window = machine.open(machine.xtask("run hw6 --rules rules --size 1000x600"));
    window.until("the motion", |state| state["score"] == 100.0 && state["frame"].as_u64() > Some(20));
    dir.put("rules", &edited(solution, PENDULUM, "dt * momentum /", "dt * bob.momentum /"));
    window.until("the new worker", |state| state["score"].as_f64() < Some(100.0) && state["fault"].is_null());
    window.keys("space");
    let paused = window.until("a pause", |state| state["playing"] == false && state["seeking"] == false);
    window.keys("ctrl+r");
    window.until_is("dialog", true);
    window.keys("Return");
    window.until_is("dialog", false);
    assert_eq!(window.quit(), Some(0));

    let replay =
        format!("trace hw6 --rules rules --replay captures/hw6-single-pendulum-1.run --steps {}", paused["frame"]);
    assert_eq!(machine.run(&replay).exits(0).column("x").last().copied(), paused["readouts"]["x"].as_f64());
    machine.run("render hw6 --rules rules --size 160x90 --out a.gif").exits(0);
    machine.run("doctor --fix").exits(0).says("✓ OpenGL").says("winget install");
}

#[test]
fn work_is_handed_in_and_marked_while_a_spreadsheet_is_open() {
    let machine = Machine::start();
    machine.dir.put("rules", &machine.dir.solution("hw6"));
    machine.run("submit hw6 --name Zoë --rules rules").exits(0).says("hw6: 100 / 100");
    machine.run("grade hw6 zoë_hw6.zip --out marks").exits(2).says("cannot be confined here");
    let grade = "grade hw6 zoë_hw6.zip --out marks --unconfined";
    machine.run(grade).exits(0);
    assert_eq!(tests::class::rows(&machine.dir.read("marks/grades.csv"))[0]["score"], "100");

    let hold = |file: &str, milliseconds: &str| {
        let mut holder = machine.program("hold.exe").args([file, milliseconds]).stdout(Stdio::piped()).spawn().unwrap();
        BufReader::new(holder.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        holder
    };
    machine.run("solutions on hw6").exits(0);
    let mut scanner = hold("state/settings.json", "1000");
    machine.run("solutions off").exits(0);
    scanner.wait().unwrap();

    let mut excel = hold("marks/grades.csv", "600000");
    machine.run(grade).exits(2).says("grades.csv: it is read-only, or open in another program such as Excel");
    excel.kill().and_then(|()| excel.wait()).unwrap();
}

#[test]
fn a_bundle_made_on_linux_runs_on_a_lectern() {
    let machine = Machine::start();
    machine.dir.run(&format!("bundle demos --only hw6 --target {TARGET}")).exits(0).says("noether.exe");
    Ran::of(machine.program("demos/noether.exe").args(["hw6", "bunny", "--out", "a.png", "--size", "160x90"])).exits(0);
    let mut noether = machine.program("demos/noether.exe");
    noether.args(["--size", "1000x600"]);
    let mut window = machine.open(noether);
    window.keys("Next Next");
    window.until("a bookmark", |state| state["caption"] != "" && state["frame"].as_u64() > Some(5));
}
