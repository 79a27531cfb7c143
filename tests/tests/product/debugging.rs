//! `debug`, with a real gdb.

use tests::test_dir::{Ran, TestDir, beginning_with};

/// Runs gdb's `commands`, which are split at semicolons, from the first stop.
fn debug(dir: &TestDir, line: &str, commands: &str) -> Ran {
    let mut command = dir.command(&format!("debug {line} --rules rules --debugger gdb -- -batch -nx"));
    Ran::of(command.args(commands.split("; ").flat_map(|command| ["-ex", command])))
}

#[test]
fn gdb_stops_at_the_first_line_on_the_failing_case_and_shows_numbers() {
    let dir = TestDir::default();
    let code = "let turn = nalgebra::Matrix2::new(1.0, 2.0, 3.0, 4.0);
        let long = nalgebra::DVector::from_vec(vec![5.0, 6.0]);
        let row = turn.row(1);
        let q = nalgebra::UnitQuaternion::<f64>::identity();
        assert!(g > 1e9 || long[0] + row[0] + q.w < 0.0);";
    let sources = beginning_with(dir.solution("hw1"), "gravity.rs", "gravity", code);
    let first = sources.0["gravity.rs"].lines().position(|line| line.contains("let turn")).unwrap() + 1;
    dir.put("rules", &sources);
    let check = dir.run("grade hw1 --rules rules --json").json()["checks"][0]["id"].clone();
    debug(
        &dir,
        &format!("hw1 --check {}", check.as_str().unwrap()),
        &format!("advance {}; info locals; c; c", first + 4),
    )
    .says(&format!("{}:{first}", dir.path("rules/gravity.rs").display()))
    .says("turn = [1, 2; 3, 4]")
    .says("long = (5, 6)")
    .says("row = [3, 4]")
    .says("q = {w: 1, i: 0, j: 0, k: 0}")
    .says("This line has panicked")
    .says("the rule `gravity` panicked: assertion failed");
}

#[test]
fn a_later_case_is_the_one_that_is_debugged() {
    let dir = TestDir::default();
    let code = "if surface.restitution != 0.5 { return velocity; }";
    dir.put("rules", &beginning_with(dir.solution("hw1"), "walls.rs", "wall-response", code));
    let ran = debug(&dir, "hw1 --check wall-response/bounce", "c").says("surface = &hw1_given::types::Surface {");
    assert!(!ran.out.contains("restitution: 0.5,") && ran.out.contains("fails on this case"), "{}", ran.out);

    dir.write("rules/walls.rs", "fn (");
    debug(&dir, "hw1 --check wall-response/bounce", "c").exits(1).says("walls.rs does not compile");
    debug(&dir, "hw1 --check absent", "c").exits(2).says("choose one of");
}
