//! What a student is told about a wrong answer, and what it costs.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::Value;
use tests::test_dir::{TestDir, beginning_with, edited};
use xtask::compile::Sources;

const PENDULUM: &str = "single_pendulum.rs";

/// `rule:status` for each check that does not pass.
fn failures(dir: &TestDir, sources: &Sources) -> (BTreeSet<String>, String) {
    dir.put("rules", sources);
    let report = dir.run("grade hw6 --rules rules --json").json();
    let failed: Vec<_> =
        report["checks"].as_array().unwrap().iter().filter(|check| check["status"] != "pass").collect();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    (
        failed.iter().map(|check| format!("{}:{}", text(&check["rule"]), text(&check["status"]))).collect(),
        failed.iter().map(|check| text(&check["message"])).collect(),
    )
}

#[test]
fn explicit_euler_is_named_with_numbers_a_place_and_a_command() {
    let dir = TestDir::default();
    dir.put("rules", &edited(dir.solution("hw6"), PENDULUM, "dt * momentum /", "dt * bob.momentum /"));
    dir.run("grade hw6 --rules rules")
        .exits(1)
        .says("Your numbers match a known mistake: explicit Euler.")
        .says("First bad input (case 1 of")
        .says("; expected 0 ± 0.005.")
        .says(
            "assignments/hw6/src/rules/single_pendulum.rs:9 See it: cargo xtask run hw6 --check single-pendulum/symplectic",
        );
}

#[test]
fn each_way_of_failing_costs_only_its_own_rule() {
    let (dir, mut expected) = (TestDir::default(), BTreeSet::new());
    let mut sources = dir.solution("hw6");
    for (file, rule, code, status) in [
        ("keyframe.rs", "model-matrix", "while std::hint::black_box(true) {}", "timeout"),
        ("keyframe.rs", "quaternion", "if degrees.is_finite() { std::process::exit(0) }", "crash"),
        ("keyframe.rs", "catmull-rom", "fn f(n: u64) -> u64 { std::hint::black_box(f(n + 1)) + 1 } f(0);", "crash"),
        ("keyframe.rs", "shortest-signs", "std::hint::black_box(vec![1u8; 1 << 40]);", "crash"),
        ("keyframe.rs", "keyframe-segment", "std::hint::black_box(key_frames[99]);", "crash"),
        ("bunny.rs", "bunny-blend", "let u = u * f64::NAN;", "fail"),
    ] {
        sources = beginning_with(sources, file, rule, code);
        expected.insert(format!("{rule}:{status}"));
    }
    let (failed, messages) = failures(&dir, &sources);
    assert_eq!(failed, expected);
    for phrase in
        ["endless loop", "ended the program", "overflowed the stack", "out of memory", "index out of bounds", "NaN"]
    {
        assert!(messages.contains(phrase), "{phrase}: {messages}");
    }
}

#[test]
fn a_compile_error_costs_one_file_and_gets_a_hint() {
    let dir = TestDir::default();
    let slips = [
        (PENDULUM, "single-pendulum", "let _ = 2 * dt;", "Write `2.0 * x`"),
        ("double_pendulum.rs", "double-pendulum", "let _ = dt ^ 2;", "`^` is not a power"),
        ("elastic.rs", "elastic", "let v = Vector2::new(dt, dt); v.dot(v);", "Put `&` before it"),
        ("extra_pendulum.rs", "double-pendulum-3d", "let a = 1.0; a += dt;", "`let mut x"),
    ];
    let sources = slips
        .iter()
        .fold(dir.solution("hw6"), |sources, (file, rule, code, _)| beginning_with(sources, file, rule, code));
    let (failed, messages) = failures(&dir, &sources);
    assert_eq!(failed, slips.map(|(_, rule, ..)| format!("{rule}:build-error")).into());
    slips.iter().for_each(|(.., hint)| assert!(messages.contains(hint), "{hint}: {messages}"));
}

#[test]
fn one_check_prints_from_one_case() {
    let dir = TestDir::default();
    dir.put("rules", &beginning_with(dir.solution("hw6"), "keyframe.rs", "model-matrix", "dbg!(scale.x);"));
    let list = dir.run("list hw6 --json").json();
    let rule = list[0]["rules"].as_array().unwrap().iter().find(|rule| rule["id"] == "model-matrix").unwrap();
    let ran = dir.run(&format!("grade hw6 --rules rules --check {}", rule["checks"][0].as_str().unwrap())).exits(0);
    assert_eq!(ran.err.matches("scale.x = ").count(), 1);
    assert!(ran.err.contains("Printed while the rules were graded:\n["), "{}", ran.err);
}

#[test]
fn watching_passes_over_a_verdict_on_code_that_was_saved_over() {
    let dir = TestDir::default();
    dir.put("rules", &dir.skeleton("hw6"));
    dir.write("solved.rs", &dir.solution("hw6").0[PENDULUM]);
    // The rule makes the save itself, so that it falls within the grading.
    let (solved, own) = (dir.path("solved.rs"), dir.path("rules").join(PENDULUM));
    let saving = format!("let _ = std::fs::rename({solved:?}, {own:?});\ntodo!(");
    dir.write("rules/single_pendulum.rs", dir.skeleton("hw6").0[PENDULUM].replace("todo!(", &saving));
    let mut watch = dir.command("grade hw6 --rules rules --watch --json").stdout(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(watch.stdout.take().unwrap()).lines().next();
    watch.kill().and_then(|()| watch.wait()).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&first.unwrap().unwrap()).unwrap()["score"].as_f64(), Some(20.0));
}

#[test]
fn watching_grades_each_save() {
    let dir = TestDir::default();
    dir.put("rules", &dir.skeleton("hw6"));
    let mut watch = dir
        .command("grade hw6 --rules rules --watch --json")
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut reports = BufReader::new(watch.stdout.take().unwrap()).lines();
    let mut score = || serde_json::from_str::<Value>(&reports.next()?.ok()?).ok()?["score"].as_f64();
    let before = score();
    #[cfg(unix)]
    {
        // A link that leads nowhere is a change like any other, and the saves after it still count.
        std::os::unix::fs::symlink("nowhere", dir.path("rules/old.rs")).unwrap();
        assert_eq!(score(), Some(0.0));
    }
    dir.write("rules/single_pendulum.rs", &dir.solution("hw6").0[PENDULUM]);
    let after = score();
    watch.kill().and_then(|()| watch.wait()).unwrap();
    assert_eq!((before, after), (Some(0.0), Some(20.0)));
}
