//! A student's own tests, a check's case as a test, and `reset`.

use tests::test_dir::{TestDir, copy_tree, edited};
use xtask::compile::Sources;

fn with(mut sources: Sources, file: &str, more: &str) -> Sources {
    *sources.0.entry(file.into()).or_default() += more;
    sources
}

#[test]
fn tests_run_wherever_they_are_and_never_change_a_mark() {
    let dir = TestDir::default();
    dir.put("rules", &dir.solution("hw1"));
    dir.run("test hw1 --rules rules").exits(0).says("There is no `#[test]`");

    let heavy = "#[cfg(test)] mod tests { use super::*; #[test] fn heavy() { assert!(gravity(1.0, 2.0).y < 0.0); } }";
    let sources = with(dir.solution("hw1"), "gravity.rs", heavy);
    let sources =
        with(sources, "mine.rs", "#[test] fn light() { assert!(super::gravity::gravity(1.0, 2.0).y > 0.0); }");
    dir.put("rules", &sources);
    dir.run("test hw1 --rules rules").exits(1).says("heavy ... ok").says("light ... FAILED");
    dir.run("test hw1 heavy --rules rules").exits(0);
    dir.run("test hw1 absent --rules rules").exits(2).says("in its name");

    dir.put("rules", &with(sources, "walls.rs", "#[test] fn ill_typed() { let _: f64 = \"one\"; }"));
    dir.write("rules/my-tests.rs", "#[test] fn lost() {}");
    dir.run("test hw1 heavy --rules rules")
        .exits(1)
        .says("heavy ... ok")
        .says("walls.rs")
        .says("my-tests.rs cannot run");
    dir.run("grade hw1 --rules rules").exits(0);
}

#[test]
fn a_failed_case_is_a_test_that_fails_until_the_rule_is_mended() {
    let dir = TestDir::default();
    let wrong =
        edited(dir.solution("hw1"), "integrators.rs", "dt * acceleration(motion)", "dt * dt * acceleration(motion)");
    dir.put("rules", &wrong);
    let message = dir.run("grade hw1 --rules rules --check euler/step --json").json()["checks"][0]["message"].clone();
    let test = dir.run("grade hw1 --rules rules --check euler/step --as-test").exits(0).out;
    dir.put("rules", &with(wrong, "integrators.rs", &test));
    dir.run("test hw1 --rules rules").exits(1).says(message.as_str().unwrap().lines().next().unwrap());

    let spoilt = test.replace("fn check_", "fn spoilt_").replace("\"dt\"", "\"step\"");
    dir.put("rules", &with(dir.solution("hw1"), "integrators.rs", &(test + &spoilt)));
    dir.run("test hw1 --rules rules").exits(1).says("1 passed; 1 failed").says("missing field `dt`");
}

#[test]
#[ignore = "slow"]
fn slow_every_check_gives_a_test_that_only_a_written_rule_passes() {
    let dir = TestDir::default();
    for homework in dir.kit.homeworks().unwrap() {
        let (id, outline) = (&homework.id, xtask::judge::Judge::of(&homework).unwrap().outline().unwrap());
        let checks: Vec<_> = outline.tasks.iter().flat_map(|task| &task.checks).collect();
        dir.put(id, &dir.skeleton(id));
        let test = |check| dir.run(&format!("grade {id} --rules {id} --check {check} --as-test")).exits(0).out;
        let tests: String = checks.iter().map(test).collect();
        for (sources, passed) in [(dir.skeleton(id), 0), (dir.solution(id), checks.len())] {
            dir.put(id, &with(sources, "tests.rs", &tests));
            dir.run(&format!("test {id} --rules {id}"))
                .says(&format!(" {passed} passed; {} failed", checks.len() - passed));
        }
    }
}

/// Resets `wall-contact` in a checkout that holds nothing but hw1's skeleton and these `walls`, and returns the file.
fn after_reset(walls: &str) -> String {
    let dir = TestDir::default();
    let kit = xtask::kit::Kit { root: dir.path("kit"), state: dir.path("state"), ..dir.kit.clone() };
    copy_tree(&dir.kit.root.join("assignments/hw1/skeleton"), &dir.path("kit/assignments/hw1/skeleton"));
    dir.write("kit/assignments/hw1/src/rules/walls.rs", walls);
    let outline = xtask::judge::Judge::of(&dir.kit.homework("hw1").unwrap()).unwrap().outline().unwrap();
    xtask::commands::reset::restore(&xtask::kit::Homework { kit, id: "hw1".into() }, Some((&outline, "wall-contact")))
        .unwrap();
    assert_eq!(std::fs::read_to_string(dir.path("state/backups/hw1-1/walls.rs")).unwrap(), walls);
    std::fs::read_to_string(dir.path("kit/assignments/hw1/src/rules/walls.rs")).unwrap()
}

fn assert_only_the_contact_is_reset(walls: &str) {
    let blank = TestDir::default().skeleton("hw1").0["walls.rs"].clone();
    let function = |text: &str| xtask::markers::function_lines(text, "contact").unwrap();
    let mut expected: Vec<_> = walls.lines().collect();
    expected.splice(function(walls), blank.lines().collect::<Vec<_>>()[function(&blank)].to_vec());
    assert!(expected.concat().contains("pub fn response(") && !expected.concat().contains("let depth"));
    for ending in ["\n", "\r\n"] {
        assert_eq!(after_reset(&walls.replace('\n', ending)), expected.join(ending) + ending);
    }
}

#[test]
fn reset_needs_no_indentation() {
    let walls = TestDir::default().solution("hw1").0["walls.rs"].clone();
    assert_only_the_contact_is_reset(&walls.lines().map(|line| format!("{}\n", line.trim())).collect::<String>());
}

#[test]
#[ignore = "needs NOETHER_REAL_DATA"]
fn real_data_the_unindented_walls_lose_only_one_rule() {
    assert_only_the_contact_is_reset(&base::text::read(&testing::real_data("reported/unindented-walls.rs")).unwrap());
}
