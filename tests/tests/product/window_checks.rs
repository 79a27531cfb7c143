//! A student's checks, hints and to-do list in the real window.

use std::os::unix::fs::PermissionsExt;

use tests::test_dir::{TestDir, beginning_with, edited};
use tests::window::Window;

#[test]
fn a_failed_check_explains_itself_opens_its_case_and_leads_to_the_source() {
    let dir = TestDir::default();
    let wrong = edited(dir.solution("hw2"), "system.rs", "row.j_dot[k][axis]", "1.5 * row.j_dot[k][axis]");
    // The toy never calls the bead's `multiplier`, but the handout has it before `right-side`.
    let unfinished = beginning_with(wrong.clone(), "bead.rs", "multiplier", "if true { todo!() }");
    dir.put("rules", &beginning_with(unfinished, "system.rs", "right-side", "if true { todo!() }"));
    dir.write("bin/code", "#!/bin/sh\necho \"$@\" > opened.txt\n");
    std::fs::set_permissions(dir.path("bin/code"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = dir.command("run hw2 tinkertoy --rules rules --size 1000x600");
    command.env("PATH", format!("{}:{}", dir.path("bin").display(), std::env::var("PATH").unwrap()));
    let mut window = Window::start(&dir, command);
    window.keys("space");

    window.until_shown("banner", "To do: the rule `multiplier`");
    window.until_shown("banner", "This scene is waiting for `right-side`");
    let message = window.until_shown("message", "Clue:");
    let rows: Vec<_> = message.lines().filter(|line| line.starts_with("[ ")).collect();
    assert!(rows.len() >= 2 && rows.iter().all(|row| row.len() == rows[0].len()), "{message}");
    window.assert_nothing_overlaps();

    dir.put("rules", &wrong);
    window.until("the new rules", |state| state["fault"].is_null() && state["score"].as_f64() > Some(90.0));
    window.keys("Right Right");
    let before = window.until("a pause", |state| state["playing"] == false && state["seeking"] == false);
    window.click("assemble/j-dot");
    window.until_is("scene", "check");
    window.click("Hint");
    window.until_shown("message", "hint 1 of");
    dir.run("hint hw2 assemble").says("hint 2 of");
    window.click("Open");
    window.until("the editor", |_| std::fs::read(dir.path("opened.txt")).is_ok_and(|text| text.ends_with(b"\n")));
    let line = 1 + wrong.0["system.rs"].lines().position(|line| line.starts_with("pub fn assemble")).unwrap();
    let place = format!("{}:{line}", dir.path("rules/system.rs").display());
    assert_eq!(dir.read("opened.txt").trim(), format!("--goto {place}"));
    assert_eq!(window.click("Copy")["toast"], format!("Copied {place}"));
    let after = window.click("Back to the scene");
    assert!(["scene", "frame", "readouts", "camera"].iter().all(|part| after[part] == before[part]), "{after}");

    window.click("Close");
    assert!(window.state()["ghost"].is_array() && window.state()["boxes"]["message"].is_null());
    window.click("gravity_on");
    window.until_shown("run 0", "No ghost: it was recorded with gravity_on = true");
}
