//! A student's own modules, and their lints, earn the same at home, through `submit` and for staff.

use tests::class::{TRUST, rows};
use tests::test_dir::{TestDir, beginning_with, edited};
use xtask::compile::Sources;

const SAME: &str = "pub fn same(x: f64) -> f64 { x }";

/// One student's way with modules.
struct Habit {
    student: &'static str,
    /// What follows `use given::*;` in `gravity.rs`.
    items: &'static str,
    /// The first statement of the rule.
    statement: &'static str,
    files: &'static [(&'static str, &'static str)],
    /// What they add to `mod rules` in `main.rs`.
    declared: &'static str,
    score: f64,
}

const PLAIN: Habit = Habit {
    student: "",
    items: "",
    statement: "let g = mine::same(g);",
    files: &[("mine.rs", SAME)],
    declared: "",
    score: 100.0,
};

const HABITS: [Habit; 9] = [
    Habit { student: "braces", items: "use super::{helpers, mine};", ..PLAIN },
    Habit { student: "glob", items: "use super::*;", ..PLAIN },
    Habit { student: "declared", items: "use super::*;", declared: "pub mod mine; pub mod lost;", ..PLAIN },
    Habit { student: "path", items: "#[path = \"my-utils.rs\"] mod mine;", files: &[("my-utils.rs", SAME)], ..PLAIN },
    Habit {
        student: "renamed",
        items: "use super::mine;",
        files: &[("my-utils.rs", SAME)],
        declared: "#[path = \"my-utils.rs\"] pub mod mine;",
        ..PLAIN
    },
    Habit {
        student: "folder",
        items: "use crate::rules::maths::mine;",
        files: &[("maths/mod.rs", "pub mod mine;"), ("maths/mine.rs", SAME)],
        ..PLAIN
    },
    Habit { student: "unused", items: "use super::helpers;", statement: "", files: &[("helper.rs", "fn (")], ..PLAIN },
    Habit { student: "strict", statement: "#![deny(warnings)] let unused = 1; 1 + 1;", files: &[], ..PLAIN },
    Habit { student: "broken", items: "use super::mine;", files: &[("mine.rs", "pub fn same(")], score: 90.0, ..PLAIN },
];

fn sources_of(dir: &TestDir, habit: &Habit) -> Sources {
    let sources =
        edited(dir.solution("hw1"), "gravity.rs", "use given::*;", &format!("use given::*;\n{}", habit.items));
    let mut sources = beginning_with(sources, "gravity.rs", "gravity", habit.statement);
    sources.0.extend(habit.files.iter().map(|&(name, text)| (name.into(), text.into())));
    sources
}

#[test]
#[ignore = "slow"]
fn slow_home_and_staff_build_the_same_modules() {
    let dir = TestDir::default();
    let main = base::text::read(&dir.kit.root.join("assignments/hw1/src/main.rs")).unwrap();
    for habit in &HABITS {
        let source = format!("class/{}/src", habit.student);
        dir.put(&format!("{source}/rules"), &sources_of(&dir, habit));
        dir.write(
            &format!("{source}/main.rs"),
            main.replace("mod rules {", &format!("mod rules {{ {}", habit.declared)),
        );
        let at_home = dir.run(&format!("grade hw1 --rules {source}/rules --json")).json();
        assert_eq!(at_home["score"], habit.score, "{}: {at_home}", habit.student);
    }
    // This is the one habit that depends on a file which `submit` leaves behind.
    dir.run("submit hw1 --name Packed~Renamed --rules class/renamed/src/rules --out class").exits(0);
    dir.run(&format!("grade hw1 class --out marks {TRUST}")).exits(0);
    let grades = rows(&dir.read("marks/grades.csv"));
    assert_eq!(grades.len(), HABITS.len() + 1);
    for row in grades {
        let habit = HABITS.iter().find(|habit| row["student"].starts_with(habit.student)).unwrap();
        assert_eq!(row["score"], habit.score.to_string(), "{row:?}");
    }
}

#[test]
fn a_module_in_the_wrong_place_gets_a_hint() {
    let dir = TestDir::default();
    let in_a_folder = Habit { items: "use super::util::mine;", files: &[("util/mine.rs", SAME)], ..PLAIN };
    for (folder, habit) in [("declared", Habit { items: "mod mine;", ..PLAIN }), ("unlisted", in_a_folder)] {
        dir.put(folder, &sources_of(&dir, &habit));
        let ran = dir.run(&format!("grade hw1 --rules {folder}")).exits(1).says("hw1: 90 / 100");
        let ran = ran.says("call it as `super::mine::name(…)`").says("needs a `mod.rs`");
        assert_eq!((ran.out.clone() + &ran.err).matches("Hint: ").count(), 1, "{}", ran.out);
    }
}
